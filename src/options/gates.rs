//! The limits that a finished run must meet.

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Gates")]
pub struct Gates {
    /// Exit 1 when the mutation score is below this
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percentage)]
    pub mutation_threshold: f64,

    /// Exit 1 when the test strength is below this
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percentage)]
    pub test_strength_threshold: f64,

    /// Exit 1 when the line coverage of the mutated classes is below this
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percentage)]
    pub coverage_threshold: f64,

    /// Exit 1 when more mutants than this go undetected, unreached ones included; -1 is no limit
    #[arg(
        long,
        value_name = "N",
        default_value = "-1",
        allow_negative_numbers = true
    )]
    #[arg(value_parser = clap::value_parser!(i64).range(-1..))]
    pub max_surviving: i64,

    /// Undetected mutants that the gates pass over, as `opflip accept` writes them [default: opflip-accepted.txt]
    #[arg(long, value_name = "FILE")]
    pub accepted: Option<std::path::PathBuf>,

    /// Exit 1 when there is nothing to mutate
    #[arg(long, value_name = "BOOL", default_value = "true", action = clap::ArgAction::Set)]
    #[arg(num_args = 0..=1, default_missing_value = "true")]
    pub fail_when_no_mutations: bool,
}

impl Gates {
    pub fn has_limit(&self) -> bool {
        let thresholds =
            self.mutation_threshold + self.test_strength_threshold + self.coverage_threshold;
        thresholds > 0.0 || self.max_surviving >= 0
    }

    /// The stricter of each pair of limits.
    pub(super) fn and(&self, other: &Self) -> Self {
        let limits = [self.max_surviving, other.max_surviving].into_iter();
        Self {
            mutation_threshold: self.mutation_threshold.max(other.mutation_threshold),
            test_strength_threshold: self
                .test_strength_threshold
                .max(other.test_strength_threshold),
            coverage_threshold: self.coverage_threshold.max(other.coverage_threshold),
            max_surviving: limits.filter(|&limit| limit >= 0).min().unwrap_or(-1),
            accepted: self.accepted.clone(),
            fail_when_no_mutations: self.fail_when_no_mutations || other.fail_when_no_mutations,
        }
    }
}

pub(super) fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or("expected a number from 0 to 100")
}
