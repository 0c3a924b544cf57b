//! A method's edits in the order of its instructions.

use super::emit;
use crate::bytecode::classfile::{Code, Label, Result};
use crate::mutation::mutant::{Edit, Part};

/// A mutant's switch number, and its part in one method.
pub(super) type Numbered<'a> = (usize, Part<'a>);

pub(super) struct Sites<'a> {
    /// Last first, so that the next is popped.
    pending: Vec<(usize, &'a Edit)>,
}

impl<'a> Sites<'a> {
    pub fn new(mutants: &[Numbered<'a>], code: &Code) -> Result<Self> {
        let edits = mutants
            .iter()
            .flat_map(|&(number, part)| part.edits.iter().map(move |edit| (number, edit)));
        let mut pending: Vec<_> = edits.collect();
        pending
            .iter()
            .try_for_each(|(_, edit)| emit::check(edit, code.instructions.len()))?;
        pending.sort_by_key(|&(number, edit)| std::cmp::Reverse((edit.range.start, number)));
        Ok(Self { pending })
    }

    /// The next edit that starts at `position`, with its mutant's number. Ask in rising order.
    pub fn next_at(&mut self, position: Label) -> Option<(usize, &'a Edit)> {
        self.pending
            .pop_if(|(_, edit)| edit.range.start == position)
    }

    pub fn is_next(&self, position: Label) -> bool {
        (self.pending.last()).is_some_and(|(_, edit)| edit.range.start == position)
    }

    pub fn is_done(&self) -> bool {
        self.pending.is_empty()
    }
}
