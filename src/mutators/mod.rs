//! The mutators: each looks at one instruction and may offer a change to it.

mod boolean_returns;
mod boundary;
mod empty_returns;
mod increments;
mod invert_negs;
mod math;
mod negate_conditionals;
mod null_returns;
mod primitive_returns;
mod returns;
mod selection;
mod void_calls;

pub use boolean_returns::{FALSE_RETURNS, TRUE_RETURNS};
pub use boundary::CONDITIONALS_BOUNDARY;
pub use empty_returns::EMPTY_RETURNS;
pub use increments::INCREMENTS;
pub use invert_negs::INVERT_NEGS;
pub use math::MATH;
pub use negate_conditionals::NEGATE_CONDITIONALS;
pub use null_returns::NULL_RETURNS;
pub use primitive_returns::PRIMITIVE_RETURNS;
pub use selection::{Choice, select};
pub use void_calls::VOID_METHOD_CALLS;

use crate::analysis::Method;
use crate::classfile::Label;
use crate::mutant::Edit;

/// Those that PIT runs when none is configured.
pub static DEFAULT: [&Mutator; 11] = [
    &CONDITIONALS_BOUNDARY,
    &NEGATE_CONDITIONALS,
    &INCREMENTS,
    &INVERT_NEGS,
    &MATH,
    &VOID_METHOD_CALLS,
    &TRUE_RETURNS,
    &FALSE_RETURNS,
    &PRIMITIVE_RETURNS,
    &EMPTY_RETURNS,
    &NULL_RETURNS,
];

#[derive(Debug)]
pub struct Mutator {
    /// The name that `--mutators` takes.
    pub id: &'static str,
    /// The name in `mutations.xml`, and in [`crate::mutant::Mutant::mutator`].
    pub report_name: &'static str,
    pub mutate: fn(&Method, Label) -> Option<Change>,
}

pub struct Change {
    pub edit: Edit,
    pub description: String,
}

impl Mutator {
    pub fn with_report_name(name: &str) -> Option<&'static Self> {
        DEFAULT
            .into_iter()
            .find(|mutator| mutator.report_name == name)
    }
}

impl PartialEq for Mutator {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// PIT names a mutator by the class that implements it.
macro_rules! pit_name {
    ($class:literal) => {
        concat!("org.pitest.mutationtest.engine.gregor.mutators.", $class)
    };
}
use pit_name;
