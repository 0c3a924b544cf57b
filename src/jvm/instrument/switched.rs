//! The switched form, in which each site is `if (Switch.on(number)) replacement else original`,
//! and the metered form, which is the same with no sites.

use super::emit::{self, PROBES, SWITCH};
use super::marks::{Marks, Placed};
use super::probed::leave_initialiser;
use super::sites::{Numbered, Sites};
use super::splice::{MethodBody, Splice};
use crate::bytecode::analysis::frames;
use crate::bytecode::classfile::{Constant, Error, Instruction, MemberRef, Pool, Result, op};
use crate::mutation::mutant::Step;

const ON: MemberRef = MemberRef {
    owner: SWITCH,
    name: "on",
    descriptor: "(I)Z",
};

/// What a method gets besides its sites and marks. Each includes the one before.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    Nothing,
    /// The calls by which the agent learns what an initialiser leaves.
    Initialiser,
    Meter,
}

/// The new code, or `None` if it needs no change. The meter is given up before the mutants are,
/// but only for a single one: more can be split.
pub(super) fn method(
    method: MethodBody,
    pool: &mut Pool,
    mutants: &[Numbered],
    marks: &Marks,
) -> Result<Option<Vec<u8>>> {
    let state = marks.of_state(method);
    match rewrite(method, pool, mutants, &state, Extra::Meter) {
        Err(Error::TooLarge(_)) if mutants.len() <= 1 => {}
        body => return body,
    }
    marked_on_entry(method, pool, mutants, &state, marks)
}

/// The same for a library's method, whose loops do not count.
pub(super) fn marked(
    method: MethodBody,
    pool: &mut Pool,
    marks: &Marks,
) -> Result<Option<Vec<u8>>> {
    let state = marks.of_state(method);
    match rewrite(method, pool, &[], &state, Extra::Initialiser) {
        Err(Error::TooLarge(_)) => marked_on_entry(method, pool, &[], &state, marks),
        body => body,
    }
}

fn marked_on_entry(
    method: MethodBody,
    pool: &mut Pool,
    mutants: &[Numbered],
    state: &Placed,
    marks: &Marks,
) -> Result<Option<Vec<u8>>> {
    let on_entry = state
        .keys()
        .take(1)
        .map(|_| (0, marks.of_anything_in(method)));
    match rewrite(method, pool, mutants, &on_entry.collect(), Extra::Nothing) {
        Err(Error::TooLarge(_)) if mutants.is_empty() => Ok(None),
        body => body,
    }
}

fn rewrite(
    method: MethodBody,
    pool: &mut Pool,
    mutants: &[Numbered],
    state: &Placed,
    extra: Extra,
) -> Result<Option<Vec<u8>>> {
    let mut sites = Sites::new(mutants, method.code)?;
    let mut splice = Splice::new(method, pool);
    let is_initialiser = extra != Extra::Nothing && method.name() == "<clinit>";
    if is_initialiser {
        splice.call(PROBES, "enterInitialiser", "()V")?;
    }
    for position in 0..method.code.instructions.len() {
        splice.begin();
        while let Some((number, edit)) = sites.next_at(position) {
            splice.push_number(number);
            splice.call(ON.owner, ON.name, ON.descriptor)?;
            splice.note_meter_call();
            splice.if_true(|splice| {
                // The replacement may use the state that the original does.
                for (_, &mark) in state.range(edit.range.clone()) {
                    splice.touch(mark)?;
                }
                splice.steps(&edit.replacement)?;
                if emit::falls_through(&edit.replacement) {
                    splice.emit(Instruction::Jump {
                        opcode: op::GOTO,
                        target: edit.range.end,
                    });
                }
                Ok(())
            })?;
        }
        if let Some(&mark) = state.get(&position) {
            splice.touch(mark)?;
        }
        if is_initialiser && method.code.instructions[position].is_return() {
            leave_initialiser(&mut splice)?;
        }
        if extra == Extra::Meter {
            splice.keep_metered(position)?;
        } else {
            splice.keep();
        }
    }
    splice.finish()
}

/// Adds to `pool` all that switching any of `mutants` would, so that the switched forms can be
/// built later and still share their pool with forms that are already in a JVM.
pub(super) fn reserve(method: MethodBody, pool: &mut Pool, mutants: &[Numbered]) -> Result<()> {
    pool.add(Constant::Method(ON))?;
    for edit in mutants.iter().flat_map(|(_, part)| part.edits) {
        edit.replacement
            .iter()
            .try_for_each(|step| emit::link(step, pool).map(drop))?;
    }
    if frames::uses_frames(method.class, method.code) {
        pool.add_utf8("StackMapTable")?;
        // What else can go wrong here concerns only the switched form, and is reported with it.
        if let Err(full @ Error::TooLarge("constant pool")) =
            frames::simulate(method.class, method.member, method.code, pool, |_| false)
        {
            return Err(full);
        }
    }
    Ok(())
}

/// The batch of each of `mutants`, in a method that has `size` bytes of code when metered.
///
/// Goes by an estimate, since trying each batch would take quadratic time before the first swap.
pub(super) fn batches(mutants: &[Numbered], size: usize) -> Vec<usize> {
    // An eighth of the room is left for jumps that have to be widened.
    let room = usize::from(u16::MAX).saturating_sub(size) / 8 * 7;
    let (mut batch, mut used) = (0, 0);
    let batches = mutants.iter().map(|&(number, part)| {
        let cost: usize = part
            .edits
            .iter()
            .map(|edit| site_size(number, &edit.replacement))
            .sum();
        if used > 0 && used + cost > room {
            (batch, used) = (batch + 1, 0);
        }
        used += cost;
        batch
    });
    batches.collect()
}

/// The number, the call, two jumps and the replacement.
fn site_size(number: usize, replacement: &[Step]) -> usize {
    let step_size = |step: &Step| match step {
        Step::Instruction(Instruction::Simple(_)) => 1,
        Step::Instruction(Instruction::Jump { .. }) | Step::Constant(_) => 3,
        Step::Instruction(Instruction::Switch(switch)) => 16 + 8 * switch.cases.len(),
        _ => 6,
    };
    let number_size = if i16::try_from(number).is_ok() { 3 } else { 10 };
    number_size + 9 + replacement.iter().map(step_size).sum::<usize>()
}
