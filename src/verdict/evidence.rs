//! What a run saw of one mutant, in the shape of `results.json`.

use serde::{Deserialize, Serialize};

use crate::jvm::StackFrame;
use crate::storage::is_default;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// The first few tests in which a survivor changes a value or, if it never does, that reach it.
    /// They are spelled as in `mutations.xml`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<String>,
    /// How many such tests there are.
    #[serde(skip_serializing_if = "is_default")]
    pub test_count: u32,
    /// Where a value changes, one case from the first of `tests`. Otherwise a few of the cases seen.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Values>,
    /// How a comparison's left operand must relate to its right one for the mutant to differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differs_when: Option<Relation>,
    /// Each changed value was thrown away before anything could see it.
    #[serde(skip_serializing_if = "is_default")]
    pub discarded: bool,
    /// The line of the test that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_at: Option<StackFrame>,
}

/// One run of the mutated code. Numbers and booleans are spelled as Java prints them; any other
/// value is only `null` or `non-null`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Values {
    /// Left, then right.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub operands: Vec<String>,
    /// The result without the mutant. A comparison has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    #[serde(rename = "<")]
    Less,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = "==")]
    Equal,
    #[serde(rename = "!=")]
    Unequal,
    #[serde(rename = ">=")]
    AtLeast,
    #[serde(rename = ">")]
    Greater,
}

impl Evidence {
    pub fn of_failure(place: StackFrame) -> Box<Self> {
        Box::new(Self {
            failed_at: Some(place),
            ..Self::default()
        })
    }
}
