//! The probed form, which records the sites, blocks and static fields that a test reaches.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};

use super::discards::{Call, MethodPlan};
use super::emit::{DISCARDS, NUMBER_SLOTS, PROBES};
use super::infection::Surroundings;
use super::marks::{Mark, Marks, Placed};
use super::propagation;
use super::sites::{Numbered, Sites};
use super::splice::{MethodBody, Splice};
use crate::bytecode::analysis::pit_blocks;
use crate::bytecode::classfile::{
    ClassFile, Code, Constant, Error, Instruction, Kind, Label, Member, Pool, Result, descriptor,
    op,
};
use crate::jvm::agent::protocol::DISCARDED;
use crate::mutation::filters::is_lambda;
use crate::mutation::mutant::Probe;

/// Before this version, `ldc` cannot push a class.
const CLASS_CONSTANTS_VERSION: u16 = 49;

/// How much a method records. Each level takes less room than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Full,
    NoBlocks,
    /// On entry, every mutant counts as infected and every static field as reached.
    OnEntry,
    /// As `OnEntry`, without the mutants.
    NoMutants,
    /// Only the meter, the initialiser's calls, and one mark for all state.
    NoFields,
}

pub(super) struct Probed {
    /// `None` if the method stays as it is.
    pub body: Option<Vec<u8>>,
    pub records_mutants: bool,
}

pub(super) fn method(
    method: MethodBody,
    pool: &mut Pool,
    mutants: &[Numbered],
    duties: &MethodPlan,
    marks: &Marks,
    with_blocks: bool,
) -> Result<Probed> {
    let with_blocks = with_blocks && counts_for_coverage(method.class, method.member);
    let blocks = if with_blocks {
        block_marks(method, marks)
    } else {
        Placed::new()
    };
    let fields = marks.of_state(method);
    let anything = Placed::from_iter(
        fields
            .keys()
            .take(1)
            .map(|_| (0, marks.of_anything_in(method))),
    );
    for detail in [
        Detail::Full,
        Detail::NoBlocks,
        Detail::OnEntry,
        Detail::NoMutants,
        Detail::NoFields,
    ] {
        match rewrite(
            Splice::new(method, pool),
            mutants,
            duties,
            &blocks,
            if detail == Detail::NoFields {
                &anything
            } else {
                &fields
            },
            detail,
        ) {
            Err(Error::TooLarge(_)) => {}
            body => {
                return Ok(Probed {
                    body: body?,
                    records_mutants: detail <= Detail::OnEntry,
                });
            }
        }
    }
    Ok(Probed {
        body: None,
        records_mutants: false,
    })
}

/// Whether a person wrote the method's lines.
pub(super) fn counts_for_coverage(class: &ClassFile, method: &Member) -> bool {
    let name = method.name(&class.pool);
    !class.is_synthetic(method) || is_lambda(name) || name.ends_with("$suspendImpl")
}

fn rewrite(
    mut splice: Splice,
    mutants: &[Numbered],
    duties: &MethodPlan,
    blocks: &Placed,
    fields: &Placed,
    detail: Detail,
) -> Result<Option<Vec<u8>>> {
    let code = splice.method.code;
    let is_initialiser = splice.method.name() == "<clinit>";
    if is_initialiser {
        splice.call(PROBES, "enterInitialiser", "()V")?;
    }
    if detail == Detail::OnEntry {
        mutants
            .iter()
            .try_for_each(|&(number, _)| splice.hit(number, true))?;
    }
    if matches!(
        detail,
        Detail::OnEntry | Detail::NoMutants | Detail::NoFields
    ) {
        let distinct: BTreeSet<_> = fields.values().collect();
        distinct
            .into_iter()
            .try_for_each(|&number| splice.touch(number))?;
    }
    let result_ceiling = (duties.takes.filter(|_| detail <= Detail::NoBlocks))
        .map(|number| take_announcement(&mut splice, number))
        .transpose()?;
    let can_follow = !mutants.is_empty() && propagation::can_follow(splice.method);
    let followed: HashSet<_> = (mutants.iter().filter(|_| can_follow))
        .filter_map(|(number, part)| (part.edits.len() == 1).then_some(*number))
        .collect();
    let landings = LazyCell::new(|| landings(code));
    let mut compared = None;
    let mut sites = Sites::new(mutants, code)?;
    for (position, instruction) in code.instructions.iter().enumerate() {
        splice.begin();
        if let (Detail::Full, Some(&number)) = (detail, blocks.get(&position)) {
            splice.push_number(number);
            splice.call(PROBES, "mark", "(I)V")?;
        }
        let mut afterwards = Vec::new();
        if detail <= Detail::NoBlocks {
            while let Some((number, edit)) = sites.next_at(position) {
                match &edit.probe {
                    Probe::After(probe) => afterwards.push((number, probe)),
                    probe => {
                        let is_alone = edit.range.len() == 1 && followed.contains(&number);
                        let around = Surroundings {
                            followed_from: (is_alone && edit.is_probed_exactly())
                                .then_some(position),
                            result_ceiling: result_ceiling
                                .filter(|_| duties.mutants.contains(&number)),
                            compared: compared.as_ref(),
                        };
                        splice.probe(number, probe, &around)?
                    }
                }
            }
            compared = match sites.is_next(position + 1) && !landings.contains(&(position + 1)) {
                true => splice.keep_compared(instruction.opcode())?,
                false => None,
            };
            if let Some(&call) = duties.calls.get(&position) {
                announce(&mut splice, instruction, call, result_ceiling)?;
            }
            if let Some(&number) = fields.get(&position) {
                splice.touch(number)?;
            }
        }
        if is_initialiser && instruction.is_return() {
            leave_initialiser(&mut splice)?;
        }
        splice.keep_metered(position)?;
        for (number, probe) in afterwards {
            splice.probe(number, probe, &Surroundings::default())?;
        }
    }
    splice.finish()
}

/// The positions that can be reached otherwise than from the one before, or that have a frame.
fn landings(code: &Code) -> HashSet<Label> {
    let targets = code.instructions.iter().flat_map(Instruction::targets);
    (targets.chain(code.frames.iter().map(|frame| frame.at))).collect()
}

/// Returns the local that holds the ceiling for this call's result.
fn take_announcement(splice: &mut Splice, method: usize) -> Result<u16> {
    splice.push_number(method);
    splice.call(DISCARDS, "take", "(I)I")?;
    splice.store_lasting_int()
}

fn announce(
    splice: &mut Splice,
    invoke: &Instruction,
    call: Call,
    own_ceiling: Option<u16>,
) -> Result<()> {
    let ceiling = match (call.forwards, own_ceiling) {
        (false, _) => Instruction::int(DISCARDED),
        (true, Some(slot)) => Instruction::Local {
            opcode: op::ILOAD,
            slot,
        },
        (true, None) => return Ok(()),
    };
    let &Instruction::Invoke { index, .. } = invoke else {
        return Err(Error::invalid_code("only a call can be announced"));
    };
    let called = splice
        .method
        .class
        .pool
        .descriptor(index)
        .unwrap_or_default();
    let arguments: Vec<_> = descriptor::parameters(called)
        .filter_map(Kind::of)
        .collect();
    let loads = splice.set_aside(&arguments)?;
    splice.reserve_stack(2 + NUMBER_SLOTS);
    splice.simple(op::DUP);
    splice.emit(ceiling);
    splice.push_number(call.callee);
    splice.call(DISCARDS, "announce", "(Ljava/lang/Object;II)V")?;
    splice.emit_all(&loads);
    Ok(())
}

pub(super) fn leave_initialiser(splice: &mut Splice) -> Result<()> {
    let class = splice.method.class;
    splice.reserve_stack(1);
    if class.major_version >= CLASS_CONSTANTS_VERSION {
        splice.emit(Instruction::Constant(class.this_class));
    } else {
        let name = splice
            .pool
            .add(Constant::String(&class.name().replace('/', ".")))?;
        splice.emit(Instruction::Constant(name));
        splice.call(
            "java/lang/Class",
            "forName",
            "(Ljava/lang/String;)Ljava/lang/Class;",
        )?;
    }
    splice.call(PROBES, "leaveInitialiser", "(Ljava/lang/Class;)V")
}

fn block_marks(method: MethodBody, marks: &Marks) -> Placed {
    let name = format!(
        "{}{}",
        method.name(),
        method.member.descriptor(&method.class.pool)
    );
    let (mut positions, mut blocks) = (Vec::new(), Vec::new());
    let mut start = 0;
    for block in pit_blocks::block_of_each_instruction(method.code).chunk_by(|a, b| a == b) {
        let end = start + block.len();
        positions.push(past_self_covering_code(method.code, start).min(end - 1));
        blocks.push(Mark::Block {
            class: method.class.name().to_owned(),
            method: name.clone(),
            number: block[0],
        });
        start = end;
    }
    positions
        .into_iter()
        .zip(marks.add_blocks(blocks)..)
        .collect()
}

/// javac lets the handlers of `finally` and `synchronized` cover their own first instructions.
/// HotSpot's C1 compiler gives up on a method with a call there, and leaves it to the interpreter.
fn past_self_covering_code(code: &Code, start: Label) -> Label {
    let covering = code
        .handlers
        .iter()
        .filter(|handler| handler.target == start && handler.range.contains(&start));
    covering
        .map(|handler| handler.range.end)
        .max()
        .unwrap_or(start)
}
