//! The decoded text of a source file, by line and column.

use encoding_rs::Encoding;

use super::{Position, SourceChange};
use crate::storage;

/// Has no byte order mark, and `\n` for every kind of line break.
#[derive(Clone, Debug)]
pub struct Text {
    text: String,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Self {
        let (text, _) = storage::text::decode(bytes, encoding);
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes());
        let line_starts = [0].into_iter().chain(breaks.map(|at| at + 1)).collect();
        Self { text, line_starts }
    }

    #[cfg(test)]
    pub fn new(text: &str) -> Self {
        Self::decode(text.as_bytes(), encoding_rs::UTF_8)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Counts from 1, and leaves out the line break.
    pub fn line(&self, number: u32) -> Option<&str> {
        let start = *self.line_starts.get((number as usize).checked_sub(1)?)?;
        let next = self.line_starts.get(number as usize);
        Some(&self.text[start..next.map_or(self.text.len(), |next| next - 1)])
    }

    /// All up to the line break that ends the line.
    pub fn up_to_end_of(&self, number: u32) -> Option<&str> {
        let length = self.line(number)?.len();
        Some(&self.text[..self.line_starts[number as usize - 1] + length])
    }

    /// `offset` counts the bytes of [`Self::as_str`].
    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.line_starts[line - 1]..offset];
        Position {
            line: line as u32,
            column: before.encode_utf16().count() as u32 + 1,
        }
    }

    pub fn offset(&self, position: Position) -> Option<usize> {
        let line = self.line(position.line)?;
        let mut column = 1;
        let mut offsets = line.char_indices().chain([(line.len(), '\n')]);
        let (offset, _) = offsets.find(|(_, character)| {
            let is_there = column == position.column;
            column += character.len_utf16() as u32;
            is_there
        })?;
        Some(self.line_starts[position.line as usize - 1] + offset)
    }

    /// What stands before the change on its first line, and after it on its last.
    pub fn around(&self, change: &SourceChange) -> Option<(&str, &str)> {
        let (start, end) = (self.offset(change.start)?, self.offset(change.end)?);
        let before = self.text[..start].rsplit('\n').next()?;
        Some((before, self.text[end..].split('\n').next()?))
    }

    /// The whole lines that the change touches: before it, and after it.
    pub fn changed_lines(&self, change: &SourceChange) -> Option<[String; 2]> {
        let (before, after) = self.around(change)?;
        Some([&change.original, &change.replacement].map(|it| format!("{before}{it}{after}")))
    }

    /// The same for checkouts that differ only in their line breaks.
    pub fn digest(&self) -> String {
        format!("{:016x}", storage::fnv([self.text.as_bytes()]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_breaks_and_encodings_leave_the_columns_as_an_editor_shows_them() {
        let clean = Text::new("a\n\té𝒳 = x;\n");
        let utf16: Vec<u8> = "\u{feff}a\r\té𝒳 = x;\r"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in ["\u{feff}a\r\n\té𝒳 = x;\r\n".as_bytes(), &utf16] {
            let text = Text::decode(bytes, encoding_rs::WINDOWS_1252);
            assert_eq!(text.digest(), clean.digest());
            let offset = text.as_str().find('x').unwrap();
            let position = Position { line: 2, column: 8 };
            assert_eq!(text.position(offset), position);
            assert_eq!(text.offset(position), Some(offset));
        }
    }

    #[test]
    fn a_place_outside_the_text_has_no_offset() {
        let text = Text::new("𝒳\nb");
        for (line, column) in [(0, 1), (1, 0), (1, 2), (1, 4), (3, 1)] {
            assert_eq!(text.offset(Position { line, column }), None);
        }
    }
}
