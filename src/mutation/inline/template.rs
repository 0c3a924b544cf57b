//! What is needed to find a mutant's instruction again in a copy of its function.
//!
//! A copy keeps the lines, but kotlinc renumbers its locals, adds and drops loads and stores, and
//! folds tests on constant arguments. So an instruction is known by its line, its kind, and its
//! rank among those of its kind on that line.

use super::returns::Return;
use super::scopes::own_marker;
use super::{LibraryCall, Scopes, SourceMap};
use crate::bytecode::analysis::{Method, pit_indexes};
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators::{self, Mutator};

pub struct Template {
    /// Where a copy's source map says that the line comes from.
    pub(super) class: String,
    pub(super) line: u32,
    pub(super) host: Host,
    pub(super) mutator: &'static Mutator,
    pub(super) anchor: Anchor,
}

pub(super) enum Host {
    /// An inline function, with its marker.
    Function(String),
    /// A method of an anonymous class, which may be one within an inline function.
    AnonymousClass,
}

pub(super) enum Anchor {
    /// `ranks` among the `total` instructions of this kind: several, for the copies of a `finally`.
    Instruction {
        kind: String,
        ranks: Vec<usize>,
        total: usize,
    },
    Return(Return),
}

impl Template {
    /// `None` unless the method may have been copied.
    pub fn of(mutant: &Mutant, method: &Method, sources: &SourceMap) -> Option<Self> {
        let (_, last_name) = method.class.name().rsplit_once('$').unwrap_or_default();
        let host = match own_marker(method) {
            Some(marker) => Host::Function(marker.to_owned()),
            None => last_name
                .parse::<u32>()
                .ok()
                .map(|_| Host::AnonymousClass)?,
        };
        let indexes = pit_indexes::index_of_each_instruction(&method.code);
        let positions = mutant
            .indexes
            .iter()
            .map(|index| indexes.binary_search(index).ok());
        let positions: Vec<_> = positions.collect::<Option<_>>()?;
        let (at, line) = (positions[0], method.lines[positions[0]]);
        if LibraryCall::at(method, at).is_some() {
            return None;
        }
        let returned =
            matches!(host, Host::Function(_)).then(|| Return::of(method, &mutant.edits[0]));
        let anchor = returned.flatten().map(Anchor::Return).unwrap_or_else(|| {
            let kind = kind_of(method, at);
            let on_line = method.positions().filter(|&at| method.lines[at] == line);
            let alike = of_kind(method, &Scopes::of(method), on_line, &kind);
            let ranks = positions
                .iter()
                .filter_map(|at| alike.binary_search(at).ok());
            Anchor::Instruction {
                kind,
                ranks: ranks.collect(),
                total: alike.len(),
            }
        });
        let origin = sources.origin(line).filter(|origin| origin.line != line);
        Some(Self {
            class: origin
                .map_or(method.class.name(), |origin| origin.class)
                .to_owned(),
            line: origin.map_or(line, |origin| origin.line),
            host,
            mutator: mutators::with_report_name(mutant.mutator)?,
            anchor,
        })
    }
}

/// Those of `positions` that are of this kind, apart from the instructions that set markers.
pub(super) fn of_kind(
    method: &Method,
    scopes: &Scopes,
    positions: impl Iterator<Item = Label>,
    kind: &str,
) -> Vec<Label> {
    let alike = positions.filter(|&at| kind_of(method, at) == kind);
    alike
        .filter(|at| !scopes.markers().any(|marker| marker.contains(at)))
        .collect()
}

/// The instruction without what copying changes: slots, targets, pool indexes and reified types.
pub(super) fn kind_of(method: &Method, at: Label) -> String {
    let pool = &method.class.pool;
    let instruction = &method.code.instructions[at];
    let operand = match *instruction {
        Instruction::Push(number) | Instruction::Increment { by: number, .. } => number.to_string(),
        Instruction::Constant(index) => format!("{:?}", pool.constant(index)),
        Instruction::Field { index, .. } | Instruction::Invoke { index, .. }
            if instruction.opcode() != op::INVOKEDYNAMIC =>
        {
            pool.member(index)
                .map_or("", |member| member.name)
                .to_owned()
        }
        _ => String::new(),
    };
    format!("{} {operand}", instruction.opcode())
}
