//! Where control can enter a method's code other than from the instruction before.

use std::ops::Range;

use crate::bytecode::classfile::{Code, Label};

pub struct Entries {
    /// By position, the first and the last instruction that jumps there.
    jumps: Vec<Option<(Label, Label)>>,
    /// By position, whether a handler starts there, or the code that one covers starts or ends.
    handler_edges: Vec<bool>,
}

impl Entries {
    pub(super) fn of(code: &Code) -> Self {
        let positions = code.instructions.len() + 1;
        let mut jumps = vec![None; positions];
        for (from, instruction) in code.instructions.iter().enumerate() {
            for target in instruction.targets() {
                jumps[target].get_or_insert((from, from)).1 = from;
            }
        }
        let mut handler_edges = vec![false; positions];
        for handler in &code.handlers {
            for edge in [handler.range.start, handler.range.end, handler.target] {
                handler_edges[edge] = true;
            }
        }
        Self {
            jumps,
            handler_edges,
        }
    }

    /// The first and the last instruction that jumps to `target`.
    pub fn jumps_to(&self, target: Label) -> Option<(Label, Label)> {
        self.jumps[target]
    }

    /// Whether the run is entered only at its start, and the same handlers cover all of it.
    pub fn is_sealed(&self, run: Range<Label>) -> bool {
        let is_from_within = |(first, last)| run.contains(&first) && run.contains(&last);
        (run.start + 1..run.end)
            .all(|at| !self.handler_edges[at] && self.jumps[at].is_none_or(is_from_within))
    }
}
