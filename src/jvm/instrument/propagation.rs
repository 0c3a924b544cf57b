//! Finds where a mutant's difference can die within a few instructions, before anything sees it.
//!
//! A probe can run such instructions early, as long as they have no effect and cannot throw.

use super::emit::INFECTION;
use super::splice::MethodBody;
use crate::bytecode::analysis::liveness::written_slot;
use crate::bytecode::analysis::stack_effect;
use crate::bytecode::classfile::relation::{self, ORDERED, Operands};
use crate::bytecode::classfile::{Instruction, Kind, Label, access, op};
use crate::mutation::mutant::{Step, Symbol};

/// Every hit of the probe pays for these.
const MAX_RUN: usize = 8;
const MAX_CONDITIONS: usize = 2;

/// Instructions that compute with `int`s alone, and have no effect.
struct Computation {
    steps: Vec<Step>,
    /// Of the first instruction that is not part of it.
    end: Label,
    /// How many values it takes from the stack, and how many it leaves.
    takes: usize,
    leaves: usize,
}

/// Steps that turn some `int`s into 1 if a conditional jump is taken, and into 0 if not.
pub(super) struct Decision {
    pub takes: usize,
    pub steps: Vec<Step>,
    jump: Label,
    target: Label,
}

/// Whether the method may be followed at all: `this` must stay in its slot.
pub(super) fn can_follow(method: MethodBody) -> bool {
    let mut written = method.code.instructions.iter().filter_map(written_slot);
    method.member.is(access::STATIC) || written.all(|slot| slot != 0)
}

/// For the conditional jump at `at`: steps that push 1 if both ways lead to the same, and otherwise 0.
pub(super) fn ways_meet(method: MethodBody, at: Label) -> Option<Vec<Step>> {
    let Instruction::Jump { target, .. } = method.code.instructions[at] else {
        return None;
    };
    later_condition_decides(method, at + 1, target).or_else(|| same_value(method, at + 1, target))
}

/// For the `int` operator at `at`: the comparison that alone uses its result. It takes that result last.
pub(super) fn comparison_of_result(method: MethodBody, at: Label) -> Option<Decision> {
    decision(method, at + 1).filter(|decision| decision.takes > 0)
}

/// In `a && b`, `a` does not matter where `b` is false.
fn later_condition_decides(method: MethodBody, mut from: Label, exit: Label) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    for count in 0..MAX_CONDITIONS {
        let Some(next) = decision(method, from).filter(|next| next.takes == 0) else {
            break;
        };
        from = next.jump + 1;
        // The last condition of `a || b` jumps when it is false, and falls through to the body.
        let falls_to_exit = from == exit;
        if falls_to_exit == (next.target == exit) {
            break;
        }
        steps.extend(next.steps);
        if falls_to_exit {
            steps.extend([op::ICONST_1, op::IXOR].map(Step::simple));
        }
        steps.extend((count > 0).then(|| Step::simple(op::IOR)));
        if falls_to_exit {
            break;
        }
    }
    (!steps.is_empty()).then_some(steps)
}

/// In `c ? x : y`, `c` does not matter where `x == y`.
fn same_value(method: MethodBody, one: Label, other: Label) -> Option<Vec<Step>> {
    // `None` stands for a return.
    let arm = |start| {
        let run = run(method, start);
        let next = match *method.code.instructions.get(run.end)? {
            Instruction::Simple(op::IRETURN) => None,
            Instruction::Jump {
                opcode: op::GOTO,
                target,
            } => Some(target),
            _ => Some(run.end),
        };
        let is_return = |&at: &Label| method.code.instructions[at].opcode() == op::IRETURN;
        let is_one_value = (run.takes, run.leaves) == (0, 1);
        is_one_value.then_some((run.steps, next.filter(|at| !is_return(at))))
    };
    let ((one, next), (other, other_next)) = (arm(one)?, arm(other)?);
    let is_constant =
        |steps: &[Step]| matches!(steps, [Step::Instruction(only)] if only.opcode() != op::ILOAD);
    (next == other_next && !(is_constant(&one) && is_constant(&other)))
        .then(|| [one, other, holds(relation::EQUAL)].concat())
}

fn decision(method: MethodBody, start: Label) -> Option<Decision> {
    let mut run = run(method, start);
    let Instruction::Jump { opcode, target } = *method.code.instructions.get(run.end)? else {
        return None;
    };
    let (compared, taken) = match relation::of_jump(opcode)? {
        (Operands::Ints, taken) => (2, taken),
        (Operands::IntAndZero, taken) => {
            run.steps.push(Step::simple(op::ICONST_0));
            (1, taken)
        }
        _ => return None,
    };
    // Nothing that the run has computed may outlive the jump.
    let from_below = usize::checked_sub(compared, run.leaves)?;
    Some(Decision {
        takes: run.takes + from_below,
        steps: [run.steps, holds(taken & ORDERED)].concat(),
        jump: run.end,
        target,
    })
}

fn holds(relations: u8) -> Vec<Step> {
    let call = Step::Invoke {
        opcode: op::INVOKESTATIC,
        member: Symbol::boxed(INFECTION, "holds", "(III)I"),
        interface: false,
    };
    vec![Instruction::int(relations.into()).into(), call]
}

fn run(method: MethodBody, start: Label) -> Computation {
    let instructions = &method.code.instructions;
    let (mut end, mut takes, mut leaves) = (start, 0, 0usize);
    while let Some(instruction) = instructions.get(end).filter(|_| end - start < MAX_RUN) {
        let length = match instruction.opcode() {
            op::ALOAD if reads_own_int_field(method, end) => 2,
            op::ICONST_M1..=op::ICONST_5 | op::BIPUSH | op::SIPUSH | op::ILOAD => 1,
            op::IADD | op::ISUB | op::IMUL | op::IAND | op::IOR | op::IXOR => 1,
            op::ISHL | op::ISHR | op::IUSHR | op::INEG | op::I2B..=op::I2S => 1,
            _ => break,
        };
        let (operands, _) = stack_effect::of(instruction);
        takes += usize::saturating_sub(operands, leaves);
        leaves = leaves.saturating_sub(operands) + 1;
        end += length;
    }
    Computation {
        steps: (instructions[start..end].iter().cloned().map(Step::from)).collect(),
        end,
        takes,
        leaves,
    }
}

/// `this.field`, unless it is volatile: another thread may then change it between probe and use.
fn reads_own_int_field(method: MethodBody, at: Label) -> bool {
    let MethodBody { class, code, .. } = method;
    let Some(
        &[
            Instruction::Local { slot: 0, .. },
            Instruction::Field {
                opcode: op::GETFIELD,
                index,
            },
        ],
    ) = code.instructions.get(at..at + 2)
    else {
        return false;
    };
    let is_plain_int = class.pool.member(index).is_some_and(|field| {
        let mut declared = class.fields.iter().filter(|own| {
            (own.name(&class.pool), own.descriptor(&class.pool)) == (field.name, field.descriptor)
        });
        field.owner == class.name()
            && Kind::of(field.descriptor) == Some(Kind::Int)
            && declared.any(|own| !own.is(access::VOLATILE | access::STATIC))
    });
    is_plain_int && !method.member.is(access::STATIC) && method.name() != "<init>"
}
