//! Makes a conditional jump always decide one way. Its operands are still evaluated.

use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::conditions::{conditional, jumps_on_true};
use crate::bytecode::classfile::relation::{self, EQUAL, GREATER, LESS};
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(REMOVE_CONDITIONALS_EQUAL_IF = "RemoveConditionalMutator_EQUAL_IF", "if (a == b)" => "if (true)",
    |method, at| remove(method, at, Check::Equality, false));

mutator!(REMOVE_CONDITIONALS_EQUAL_ELSE = "RemoveConditionalMutator_EQUAL_ELSE", "if (a == b)" => "if (false)",
    |method, at| remove(method, at, Check::Equality, true));

mutator!(REMOVE_CONDITIONALS_ORDER_IF = "RemoveConditionalMutator_ORDER_IF", "if (a < b)" => "if (true)",
    |method, at| remove(method, at, Check::Order, false));

mutator!(REMOVE_CONDITIONALS_ORDER_ELSE = "RemoveConditionalMutator_ORDER_ELSE", "if (a < b)" => "if (false)",
    |method, at| remove(method, at, Check::Order, true));

mutator!(CONDITION_TRUE, "a > b" => "true", |method, at| settle(method, at, true));
mutator!(CONDITION_FALSE, "a > b" => "false", |method, at| settle(method, at, false));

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
