//! A mutant as an edit to its source file.

use serde::{Deserialize, Serialize};

/// Both count from 1. A column counts UTF-16 code units, as editors do, so a tab is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceChange {
    pub start: Position,
    /// Just after the last character.
    pub end: Position,
    /// The text between the two, with `\n` for every kind of line break.
    pub original: String,
    /// Empty for code that is removed.
    pub replacement: String,
    /// Whether `replacement`, put in the place of `original`, is Java that makes the mutant. If not,
    /// it is only for reading.
    pub is_java: bool,
    /// What the diff does not show, such as that the original expression still runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The text of the values that the change acts on, each on one line, in the order in which they
    /// are pushed: both sides of an operator, or the one value that is tested, negated or returned.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub operands: Vec<String>,
}
