//! Follows a mutant from the text that its run saw to the text in the editor.

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use lsp_types::Range;

use crate::mutation::source::{Position, SourceChange, Text};
use crate::output::report::MutantResult;

pub(super) struct Edits<'a> {
    then: Option<&'a Text>,
    now: &'a Text,
    /// Their lines count from 0.
    hunks: Vec<Hunk>,
}

impl<'a> Edits<'a> {
    /// `then` is `None` if that text is lost.
    pub fn between(then: Option<&'a Text>, now: &'a Text) -> Self {
        let hunks = then.map(|then| {
            let input = InternedInput::new(then.as_str(), now.as_str());
            Diff::compute(Algorithm::Histogram, &input)
                .hunks()
                .collect()
        });
        Self {
            then,
            now,
            hunks: hunks.unwrap_or_default(),
        }
    }

    /// `None` once its code is no longer there.
    pub fn range_of(&self, entry: &MutantResult) -> Option<Range> {
        let bytes = match &entry.change {
            Some(change) => self.of_change(change)?,
            None => self.of_line(entry.mutant.line)?,
        };
        let [start, end] = [bytes.start, bytes.end].map(|it| {
            let Position { line, column } = self.now.position(it);
            lsp_types::Position::new(line - 1, column - 1)
        });
        Some(Range { start, end })
    }

    fn of_change(&self, change: &SourceChange) -> Option<std::ops::Range<usize>> {
        let is_at = |&start: &usize| self.now.as_str()[start..].starts_with(&change.original);
        let start = match (self.moved(change.start.line), self.then) {
            (Ok(line), Some(_)) => self
                .now
                .offset(Position {
                    line,
                    ..change.start
                })
                .filter(is_at),
            (Err(hunk), Some(then)) => {
                // As when a line is indented, or gets a comment. Its like are told apart by their order.
                let (old, new) = (
                    occurrences(then, &hunk.before, change),
                    occurrences(self.now, &hunk.after, change),
                );
                let place = old
                    .iter()
                    .position(|&it| Some(it) == then.offset(change.start))?;
                (old.len() == new.len()).then(|| new[place])
            }
            (_, None) => self.now.offset(change.start).filter(is_at).or_else(|| {
                let all = occurrences(self.now, &(0..u32::MAX - 1), change);
                all.first().copied().filter(|_| all.len() == 1)
            }),
        }?;
        Some(start..start + change.original.len())
    }

    fn of_line(&self, line: u32) -> Option<std::ops::Range<usize>> {
        let line = self.moved(line).ok().filter(|_| self.then.is_some())?;
        let (start, text) = (
            self.now.offset(Position { line, column: 1 })?,
            self.now.line(line)?,
        );
        let start = start + text.len() - text.trim_start().len();
        Some(start..start + text.trim().len())
    }

    /// Its number today, or else the edit that has touched it.
    fn moved(&self, line: u32) -> Result<u32, &Hunk> {
        let mut before = self.hunks.iter().take_while(|it| it.before.start < line);
        match before.by_ref().last() {
            Some(hunk) if hunk.before.end >= line => Err(hunk),
            Some(hunk) => Ok(line - hunk.before.end + hunk.after.end),
            None => Ok(line),
        }
    }
}

/// Where the change's code begins on these lines.
fn occurrences(text: &Text, lines: &std::ops::Range<u32>, change: &SourceChange) -> Vec<usize> {
    let found = text
        .as_str()
        .match_indices(&change.original)
        .map(|(at, _)| at);
    let is_of_word = |it: char| it.is_alphanumeric() || it == '_';
    let splits_word = |at| {
        let (before, after) = text.as_str().split_at(at);
        before.ends_with(is_of_word) && after.starts_with(is_of_word)
    };
    let is_wanted = |&at: &usize| {
        let line = text.position(at).line;
        lines.contains(&(line - 1))
            && !splits_word(at)
            && !splits_word(at + change.original.len())
            && !text
                .line(line)
                .is_some_and(|it| it.trim_start().starts_with("//"))
    };
    found.filter(is_wanted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the second `a + b` of the old text is in the new one.
    fn followed(knows_old: bool, new: &str) -> Option<(u32, u32)> {
        let (old, new) = (Text::new("first\né(a + b, a + b)\nlast\n"), Text::new(new));
        let change = SourceChange {
            start: Position {
                line: 2,
                column: 10,
            },
            end: Position {
                line: 2,
                column: 15,
            },
            original: "a + b".into(),
            replacement: "a - b".into(),
            is_java: true,
            note: None,
            operands: Vec::new(),
        };
        let bytes = Edits::between(knows_old.then_some(&old), &new).of_change(&change)?;
        let Position { line, column } = new.position(bytes.start);
        Some((line, column))
    }

    #[test]
    fn a_mutant_moves_with_its_code_and_goes_with_it() {
        assert_eq!(
            followed(true, "new\nnew\nfirst\né(a + b, a + b)\n"),
            Some((4, 10))
        );
        assert_eq!(followed(true, "é(a + b, a + b)\nlast\n"), Some((1, 10)));
        assert_eq!(
            followed(true, "first\n  é(a + b, a + b) // why\nlast\n"),
            Some((2, 12))
        );
        assert_eq!(followed(true, "first\né(a + b, a * b)\nlast\n"), None);
        assert_eq!(followed(true, "first\né(a + b, a + b2)\nlast\n"), None);
        assert_eq!(followed(true, "first\n// é(a + b, a + b)\nlast\n"), None);
        assert_eq!(followed(true, "first\nlast\n"), None);
        assert_eq!(followed(false, "\n\n\n(a + b)"), Some((4, 2)));
        assert_eq!(followed(false, "\n\né(a + b, a + b)"), None);
    }
}
