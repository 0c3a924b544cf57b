//! What a mutator consists of.

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;
use crate::mutation::mutant::Edit;

/// What the report name of a mutator that PIT does not have starts with.
pub const OWN_PACKAGE: &str = "dev.opflip.mutators.";

#[derive(Debug)]
pub struct Mutator {
    /// The name that `--mutators` takes.
    pub id: &'static str,
    /// The name in `mutations.xml`, and in [`crate::mutation::mutant::Mutant::mutator`].
    pub report_name: &'static str,
    /// Source before and after.
    pub example: (&'static str, &'static str),
    pub rewrite: Rewrite,
    /// The edit covers the instruction, and may cover its neighbours too.
    pub mutate: fn(&Method, Label) -> Option<DescribedEdit>,
}

pub struct DescribedEdit {
    pub edit: Edit,
    pub description: String,
}

/// How a mutant is written in the source, for its diff.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rewrite {
    /// The new instructions show it: another jump, operator, constant or callee.
    FromEdit,
    NoDiff,
    /// `&&` and `||` change places.
    Connective,
    /// The call goes.
    Removed,
    /// Zero, false or null takes the call's place.
    DefaultValue,
    /// Only this is left of the call.
    Receiver,
    Argument,
    /// `!!` takes the place of what is done for null.
    Asserted,
    /// The unary operator goes.
    Operand,
    /// Only the left (0) or the right (1) operand is left.
    Side(usize),
    /// `++` and `--` change places.
    Reversed,
    /// The increment goes.
    Unchanged,
    /// This text stands before and after the variable.
    Around(&'static str, &'static str),
    Returns(Returned),
    /// The whole body only returns.
    Body(Option<Returned>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Returned {
    Literal(&'static str),
    /// Zero or an empty value, of the method's type.
    Empty,
    One,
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
pub(super) use pit_name;

/// Defines a mutator: `mutator!(ID, "before" => "after", function)`.
///
/// One that PIT has is `ID = "PitsClass"`. One whose diff does not follow from its instructions has
/// `as` and a [`Rewrite`] after the example.
macro_rules! mutator {
    ($id:ident $(= $class:literal)?, $before:literal => $after:literal $(as $rewrite:expr)?, $mutate:expr) => {
        pub static $id: super::Mutator = super::Mutator {
            id: stringify!($id),
            report_name: [$(super::definition::pit_name!($class),)? concat!("dev.opflip.mutators.", stringify!($id))][0],
            example: ($before, $after),
            rewrite: {
                #[allow(unused_imports)]
                use super::{Returned::*, Rewrite::*};
                [$($rewrite,)? FromEdit][0]
            },
            mutate: $mutate,
        };
    };
}
pub(super) use mutator;
