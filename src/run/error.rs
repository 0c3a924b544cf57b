//! Why a run could not get as far as judging mutants.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Input(String),

    #[error(
        "no tests ran: none of the {0} test classes holds a test that JUnit, TestNG or ScalaTest would run with these options and this class path"
    )]
    NoTests(usize),

    #[error("{failures}\n\nTo see it without opflip, run:\n  {command}{advice}")]
    RedSuite {
        failures: String,
        command: String,
        advice: &'static str,
    },

    #[error("{0:#}")]
    CannotRun(anyhow::Error),
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        if error
            .chain()
            .any(|cause| cause.is::<crate::bytecode::classfile::Error>())
        {
            Self::Input(format!("{error:#}"))
        } else {
            Self::CannotRun(error)
        }
    }
}
