//! The mutators: each looks at one instruction and may offer a change there.

mod accessors;
mod arguments;
mod arithmetic;
mod big_numbers;
mod boolean_returns;
mod boundary;
mod call;
mod call_sites;
mod constants;
mod empty_returns;
mod equality;
mod extreme;
mod fields;
mod forced_jumps;
pub mod groups;
mod increments;
mod inheritance;
mod invert_negs;
mod library_steps;
mod logical;
mod math;
mod negate_conditionals;
mod null_returns;
mod number;
mod primitive_returns;
mod relational;
mod removed_calls;
mod returns;
mod selection;
mod statements;
mod steps;
mod strings;
mod switches;
mod unary;

pub use accessors::*;
pub use arguments::*;
pub use arithmetic::*;
pub use big_numbers::*;
pub use boolean_returns::*;
pub use boundary::*;
pub use constants::*;
pub use empty_returns::*;
pub use equality::*;
pub use extreme::*;
pub use fields::*;
pub use forced_jumps::*;
pub use increments::*;
pub use inheritance::*;
pub use invert_negs::*;
pub use library_steps::*;
pub use logical::*;
pub use math::*;
pub use negate_conditionals::*;
pub use null_returns::*;
pub use number::Number;
pub use primitive_returns::*;
pub use relational::*;
pub use removed_calls::*;
pub use selection::{Choice, select};
pub use statements::*;
pub use strings::*;
pub use switches::*;
pub use unary::*;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;
use crate::mutation::mutant::Edit;

/// What the report name of a mutator that PIT does not have starts with.
pub const OWN_PACKAGE: &str = "dev.opflip.mutators.";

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
    /// The name in `mutations.xml`, and in [`crate::mutation::mutant::Mutant::mutator`].
    pub report_name: &'static str,
    /// Source before and after.
    pub example: (&'static str, &'static str),
    /// The edit covers the instruction, and may cover its neighbours too.
    pub mutate: fn(&Method, Label) -> Option<DescribedEdit>,
}

pub struct DescribedEdit {
    pub edit: Edit,
    pub description: String,
}

impl Mutator {
    pub fn with_report_name(name: &str) -> Option<&'static Self> {
        groups::all().find(|mutator| mutator.report_name == name)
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

/// Defines a mutator that PIT does not have, from its id, its example and its function.
macro_rules! own {
    ($id:ident, $before:literal => $after:literal, $mutate:expr) => {
        pub static $id: $crate::mutation::mutators::Mutator = $crate::mutation::mutators::Mutator {
            id: stringify!($id),
            report_name: concat!("dev.opflip.mutators.", stringify!($id)),
            example: ($before, $after),
            mutate: $mutate,
        };
    };
}
use own;
