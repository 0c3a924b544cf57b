//! The options that say how mutants are judged.

use serde::Serialize;

#[derive(Clone, Debug, clap::Args, Serialize)]
pub struct JudgingOptions {
    /// Start a new JVM for each mutant and skip nothing: slow, but the definition of a verdict
    #[arg(long)]
    pub isolate: bool,

    /// Take true state from copies of a running JVM where the system allows it, not only from new JVMs
    #[arg(long, value_name = "BOOL", default_value = "true", action = clap::ArgAction::Set)]
    #[arg(num_args = 0..=1, default_missing_value = "true", require_equals = true)]
    #[serde(skip)] // Both ways give the same verdicts.
    pub snapshots: bool,

    /// Give each JVM its own view of the files where the system allows it, so that no real file changes
    #[arg(long, value_name = "BOOL", default_value = "true", action = clap::ArgAction::Set)]
    #[arg(num_args = 0..=1, default_missing_value = "true", require_equals = true)]
    pub sandbox: bool,

    /// Find every test that kills each mutant, not just one, and name the tests that add nothing
    #[arg(long)]
    pub full_mutation_matrix: bool,
}
