//! The probed form, which records the sites, blocks and static fields that a test reaches.

use std::collections::BTreeSet;

use super::emit::PROBES;
use super::marks::{Mark, Marks, Placed};
use super::sites::{Numbered, Sites};
use super::splice::{Method, Splice};
use crate::analysis::pit_blocks;
use crate::classfile::{
    ClassFile, Code, Constant, Error, Instruction, Label, Member, Pool, Result,
};
use crate::mutant::Probe;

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
    /// Only the meter and the initialiser's calls.
    NoFields,
}

pub(super) struct Probed {
    /// `None` if the method stays as it is.
    pub body: Option<Vec<u8>>,
    pub records_mutants: bool,
}

pub(super) fn method(
    method: Method,
    pool: &mut Pool,
    mutants: &[Numbered],
    marks: &Marks,
    with_blocks: bool,
) -> Result<Probed> {
    let with_blocks = with_blocks && counts_for_coverage(method.class, method.member);
    let blocks = if with_blocks {
        block_marks(method, marks)
    } else {
        Placed::new()
    };
    let fields = marks.of_fields(method);
    for detail in [
        Detail::Full,
        Detail::NoBlocks,
        Detail::OnEntry,
        Detail::NoMutants,
        Detail::NoFields,
    ] {
        match rewrite(Splice::new(method, pool), mutants, &blocks, &fields, detail) {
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
    !class.is_synthetic(method) || method.name(&class.pool).starts_with("lambda$")
}

fn rewrite(
    mut splice: Splice,
    mutants: &[Numbered],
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
    if matches!(detail, Detail::OnEntry | Detail::NoMutants) {
        let distinct: BTreeSet<_> = fields.values().collect();
        distinct
            .into_iter()
            .try_for_each(|&number| splice.touch(number))?;
    }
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
                    probe => splice.probe(number, probe)?,
                }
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
            splice.probe(number, probe)?;
        }
    }
    splice.finish()
}

fn leave_initialiser(splice: &mut Splice) -> Result<()> {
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

fn block_marks(method: Method, marks: &Marks) -> Placed {
    let lines = method.code.line_of_each_instruction();
    let name = format!(
        "{}{}",
        method.name(),
        method.member.descriptor(&method.class.pool)
    );
    let (mut positions, mut blocks) = (Vec::new(), Vec::new());
    let mut start = 0;
    for block in pit_blocks::block_of_each_instruction(method.code).chunk_by(|a, b| a == b) {
        let end = start + block.len();
        let distinct: BTreeSet<_> = lines[start..end]
            .iter()
            .copied()
            .filter(|&line| line > 0)
            .collect();
        positions.push(past_self_covering_code(method.code, start).min(end - 1));
        blocks.push(Mark::Block {
            class: method.class.name().to_owned(),
            method: name.clone(),
            number: block[0],
            lines: distinct.into_iter().collect(),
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
