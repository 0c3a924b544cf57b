//! Replaces each relational operator with each other one, named as in the source.

use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::conditions::{conditional, jumps_on_true};
use crate::bytecode::analysis::{Method, values};
use crate::bytecode::classfile::relation::{
    self, EQUAL, GREATER, LESS, ORDERED, Operands, UNORDERED,
};
use crate::bytecode::classfile::{Kind, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(RELATION_TO_LESS, "a > b" => "a < b", |method, at| mutate(method, at, LESS));
mutator!(RELATION_TO_LESS_OR_EQUAL, "a > b" => "a <= b", |method, at| mutate(method, at, LESS | EQUAL));
mutator!(RELATION_TO_GREATER, "a < b" => "a > b", |method, at| mutate(method, at, GREATER));
mutator!(RELATION_TO_GREATER_OR_EQUAL, "a < b" => "a >= b", |method, at| mutate(method, at, GREATER | EQUAL));
mutator!(RELATION_TO_EQUAL, "a < b" => "a == b", |method, at| mutate(method, at, EQUAL));
mutator!(RELATION_TO_NOT_EQUAL, "a < b" => "a != b", |method, at| mutate(method, at, UNEQUAL));

const UNEQUAL: u8 = LESS | GREATER;

fn mutate(method: &Method, at: Label, wanted: u8) -> Option<DescribedEdit> {
    let (original, target) = conditional(method, at)?;
    let (operands, taken) = relation::of_jump(original)?;
    let is_equality = taken == EQUAL || taken == UNEQUAL;
    if operands == Operands::IntAndZero && is_equality && !tests_a_number(method, at) {
        return None;
    }
    let floats = FloatComparison::before(method, at);
    let on_true = match floats {
        // An order never holds for NaN, which gives away how it was written.
        Some(floats) if !is_equality => floats.with_nan(taken) & UNORDERED == 0,
        _ => jumps_on_true(method, at),
    };
    let as_written = |relations: u8| {
        if on_true {
            relations
        } else {
            relations ^ ORDERED
        }
    };
    let (written, now_taken) = (as_written(taken), as_written(wanted));
    let mutated = operands.jump(now_taken).filter(|_| written != wanted)?;
    let jump = Step::jump(mutated, target);
    let nan_jumps = (wanted == UNEQUAL) == on_true;
    let edit = match floats {
        Some(floats) if (floats.with_nan(now_taken) & UNORDERED != 0) != nan_jumps => {
            let other = floats.with_other_nan_rule();
            Edit {
                range: at - 1..at + 1,
                replacement: vec![Step::simple(other.0), jump],
                probe: Probe::FloatComparison {
                    kind: floats.kind(),
                    differing: floats.with_nan(taken) ^ other.with_nan(now_taken),
                },
            }
        }
        _ => Edit::at(at, vec![jump], Probe::Comparison { original, mutated }),
    };
    Some(DescribedEdit {
        edit,
        description: format!("replaced {} with {}", symbol(written), symbol(wanted)),
    })
}

/// Tells `if (n != 0)` from `if (flag)`, which compile alike.
pub(super) fn tests_a_number(method: &Method, jump: Label) -> bool {
    jump > 0 && values::pushes_number(method, jump - 1)
}

fn symbol(relations: u8) -> &'static str {
    ["<", "==", "<=", ">", "!=", ">="][usize::from(relations) - 1]
}

/// `fcmpl` and `dcmpl` count NaN as less; `fcmpg` and `dcmpg` count it as greater.
#[derive(Clone, Copy)]
struct FloatComparison(u8);

impl FloatComparison {
    fn before(method: &Method, jump: Label) -> Option<Self> {
        let opcode = method.opcode(jump.checked_sub(1)?);
        let is_one = matches!(opcode, op::FCMPL..=op::DCMPG)
            && method.entries().is_sealed(jump - 1..jump + 1);
        is_one.then_some(Self(opcode))
    }

    fn kind(self) -> Kind {
        if self.0 <= op::FCMPG {
            Kind::Float
        } else {
            Kind::Double
        }
    }

    /// The relations for which a jump on the result is taken.
    fn with_nan(self, taken: u8) -> u8 {
        let nan = if matches!(self.0, op::FCMPL | op::DCMPL) {
            LESS
        } else {
            GREATER
        };
        if taken & nan == 0 {
            taken
        } else {
            taken | UNORDERED
        }
    }

    fn with_other_nan_rule(self) -> Self {
        Self(op::FCMPL + ((self.0 - op::FCMPL) ^ 1))
    }
}
