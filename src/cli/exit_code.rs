//! The process's exit codes. Scripts and the build plugins rely on them.

use crate::options;
use crate::storage::interrupt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ExitCode {
    /// Finished, and every gate is met.
    Success = 0,
    GateMissed = 1,
    /// Bad usage, unreadable input, or a report that cannot be written.
    Usage = 2,
    /// The tests cannot run, or fail unmutated.
    TestsUnusable = 3,
    /// Some mutants have no verdict; the reports are still written.
    Unjudged = 4,
    Interrupted = interrupt::EXIT_CODE as isize,
}

impl From<ExitCode> for std::process::ExitCode {
    fn from(code: ExitCode) -> Self {
        Self::from(code as u8)
    }
}

impl ExitCode {
    pub(super) fn of_bad_option(error: &options::Error) -> Self {
        use options::Error::{BadJavaHome, NoJava, NotJava};
        match error {
            NotJava(_) | BadJavaHome(_) | NoJava => Self::TestsUnusable,
            _ => Self::Usage,
        }
    }
}
