//! A place in a stack trace.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackFrame {
    /// Dotted, with `$` for nesting.
    pub class: String,
    pub source_file: String,
    pub line: u32,
}
