//! What became of a user's request to silence mutants.

use serde::{Deserialize, Serialize};

/// A comment or an entry that bears on this run's scope.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suppression {
    /// Where it is written.
    pub place: String,
    /// Why it silences nothing, if so.
    pub problem: Option<String>,
}

impl Suppression {
    pub fn warning(&self) -> Option<String> {
        let problem = self.problem.as_ref()?;
        Some(format!("{} silences nothing: {problem}", self.place))
    }

    /// Adds those of another run. One that has silenced a mutant in either is in use.
    pub fn merge(all: &mut Vec<Self>, more: Vec<Self>) {
        all.extend(more);
        all.sort_by(|a, b| (&a.place, &a.problem).cmp(&(&b.place, &b.problem)));
        all.dedup_by(|later, first| later.place == first.place);
    }
}
