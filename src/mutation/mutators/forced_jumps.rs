//! Makes a conditional jump always decide one way. Its operands are still evaluated.

use super::{DescribedEdit, Mutator, own, pit_name};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::conditions::{conditional, jumps_on_true};
use crate::bytecode::classfile::relation::{self, EQUAL, GREATER, LESS};
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

pub static REMOVE_CONDITIONALS_EQUAL_IF: Mutator = Mutator {
    id: "REMOVE_CONDITIONALS_EQUAL_IF",
    report_name: pit_name!("RemoveConditionalMutator_EQUAL_IF"),
    example: ("if (a == b)", "if (true)"),
    mutate: |method, at| remove(method, at, Check::Equality, false),
};

pub static REMOVE_CONDITIONALS_EQUAL_ELSE: Mutator = Mutator {
    id: "REMOVE_CONDITIONALS_EQUAL_ELSE",
    report_name: pit_name!("RemoveConditionalMutator_EQUAL_ELSE"),
    example: ("if (a == b)", "if (false)"),
    mutate: |method, at| remove(method, at, Check::Equality, true),
};

pub static REMOVE_CONDITIONALS_ORDER_IF: Mutator = Mutator {
    id: "REMOVE_CONDITIONALS_ORDER_IF",
    report_name: pit_name!("RemoveConditionalMutator_ORDER_IF"),
    example: ("if (a < b)", "if (true)"),
    mutate: |method, at| remove(method, at, Check::Order, false),
};

pub static REMOVE_CONDITIONALS_ORDER_ELSE: Mutator = Mutator {
    id: "REMOVE_CONDITIONALS_ORDER_ELSE",
    report_name: pit_name!("RemoveConditionalMutator_ORDER_ELSE"),
    example: ("if (a < b)", "if (false)"),
    mutate: |method, at| remove(method, at, Check::Order, true),
};

own!(CONDITION_TRUE, "a > b" => "true", |method, at| settle(method, at, true));
own!(CONDITION_FALSE, "a > b" => "false", |method, at| settle(method, at, false));

#[derive(PartialEq)]
enum Check {
    Equality,
    Order,
}

/// PIT says "true" for falling through, whatever the source says.
fn remove(method: &Method, at: Label, wanted: Check, taken: bool) -> Option<DescribedEdit> {
    let (_, relations) = relation::of_jump(method.opcode(at))?;
    let (check, name) = match relations == EQUAL || relations == LESS | GREATER {
        true => (Check::Equality, "equality"),
        false => (Check::Order, "comparison"),
    };
    Some(DescribedEdit {
        edit: force(method, at, taken).filter(|_| check == wanted)?,
        description: format!(
            "removed conditional - replaced {name} check with {}",
            !taken
        ),
    })
}

fn settle(method: &Method, at: Label, value: bool) -> Option<DescribedEdit> {
    conditional(method, at)?;
    Some(DescribedEdit {
        edit: force(method, at, value == jumps_on_true(method, at))?,
        description: format!("replaced condition with {value}"),
    })
}

fn force(method: &Method, at: Label, taken: bool) -> Option<Edit> {
    let (original, target) = conditional(method, at)?;
    let (operands, _) = relation::of_jump(original)?;
    let mut replacement = vec![Step::simple(operands.pop_opcode())];
    replacement.extend(taken.then(|| Step::jump(op::GOTO, target)));
    Some(Edit::at(
        at,
        replacement,
        Probe::ForcedJump { original, taken },
    ))
}
