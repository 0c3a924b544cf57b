//! What can go wrong in reading or writing a class.

use super::Label;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// `offset` counts bytes from the start of the class file.
    #[error("{cause} at byte {offset}")]
    Malformed { offset: usize, cause: String },
    /// Code that decodes, but that no verifier would accept.
    #[error("{0}")]
    InvalidCode(String),
    /// The named part has outgrown the class-file format.
    #[error("the {0} would pass the JVM's size limit")]
    TooLarge(&'static str),
    /// The conditional jumps at these positions need more than their 16 bits.
    #[error("a conditional jump would span more than 32 KB")]
    JumpsTooFar(Vec<Label>),
}

impl Error {
    pub(super) fn malformed(offset: usize, cause: impl Into<String>) -> Self {
        Self::Malformed {
            offset,
            cause: cause.into(),
        }
    }

    pub fn invalid_code(cause: impl Into<String>) -> Self {
        Self::InvalidCode(cause.into())
    }
}
