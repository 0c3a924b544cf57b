//! The names and reasons under which mutants that are proved equivalent are left out.

use super::{Filter, Rule};
use crate::mutation::equivalence::Proof;

/// What the names here start with.
pub const PREFIX: &str = "equivalent-";

pub(super) static IDENTITY: Filter = Filter {
    name: "equivalent-identity",
    reason: "it computes the same for every operand",
    rule: Rule::Elsewhere,
};

pub(super) static UNUSED_VALUE: Filter = Filter {
    name: "equivalent-unused",
    reason: "it only changes a local variable that is never read again",
    rule: Rule::Elsewhere,
};

pub(super) static EQUAL_OPERANDS: Filter = Filter {
    name: "equivalent-tie",
    reason: "it differs only for equal operands, where both branches do the same",
    rule: Rule::Elsewhere,
};

pub(super) static KNOWN_VALUES: Filter = Filter {
    name: "equivalent-range",
    reason: "it does the same for every value that can get there",
    rule: Rule::Elsewhere,
};

pub fn filter(proof: Proof) -> &'static Filter {
    match proof {
        Proof::Identity => &IDENTITY,
        Proof::UnusedValue => &UNUSED_VALUE,
        Proof::EqualOperands => &EQUAL_OPERANDS,
        Proof::KnownValues => &KNOWN_VALUES,
    }
}
