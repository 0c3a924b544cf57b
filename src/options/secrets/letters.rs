//! Reduces text to what stays the same when it is escaped, quoted, indented or marked up.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// What libraries put into a value, as JUnit does brackets, and what they write in several ways.
const NOISE: &str = "[]\"'\\,+<>&\u{fffd}";

static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"%(?:25)*(?<byte>[0-9A-Fa-f]{2})",
        r"(?:\\+u|&#x)(?<hex>[0-9A-Fa-f]{2,4});?",
        r"&#(?<decimal>[0-9]{1,5});",
        r"\\+[nrt]|&(?:quot|apos|amp|lt|gt);",
    ];
    Regex::new(&format!("^(?:{})", patterns.join("|"))).expect("the patterns are fixed")
});

#[derive(Default)]
pub(super) struct Letters {
    /// In UTF-8, without noise and escapes.
    pub bytes: Vec<u8>,
    /// Where the text has each.
    places: Vec<Range<usize>>,
}

impl Letters {
    pub fn of(text: &str) -> Self {
        let (mut letters, mut start) = (Self::default(), 0);
        while let Some(letter) = text[start..].chars().next() {
            let may_escape = matches!(letter, '%' | '\\' | '&');
            let escape = may_escape
                .then(|| ESCAPE.captures(&text[start..]))
                .flatten();
            let length = escape.as_ref().map_or(letter.len_utf8(), |it| it[0].len());
            let place = start..start + length;
            start = place.end;
            let Some(escape) = escape else {
                letters.add(letter, place);
                continue;
            };
            let number = |name, radix| u32::from_str_radix(escape.name(name)?.as_str(), radix).ok();
            let code = number("hex", 16).or(number("decimal", 10));
            if let Some(byte @ 0x80..) = number("byte", 16) {
                letters.bytes.push(byte as u8);
                letters.places.push(place);
            } else if let Some(letter) = code.or(number("byte", 16)).and_then(char::from_u32) {
                letters.add(letter, place);
            }
        }
        letters
    }

    fn add(&mut self, letter: char, place: Range<usize>) {
        if !letter.is_whitespace() && !NOISE.contains(letter) {
            self.bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes());
            self.places.resize(self.bytes.len(), place);
        }
    }

    /// The bytes before and after these, unless noise stands between.
    pub fn neighbours(&self, bytes: Range<usize>) -> [Option<u8>; 2] {
        let touches_next = |at: usize| {
            (self.places.get(at + 1)).is_some_and(|next| next.start == self.places[at].end)
        };
        let before = bytes.start.checked_sub(1).filter(|&it| touches_next(it));
        let after = touches_next(bytes.end - 1).then_some(bytes.end);
        [before, after].map(|at| Some(self.bytes[at?]))
    }

    /// Where the text has these bytes, of which there is at least one.
    pub fn place(&self, bytes: Range<usize>) -> Range<usize> {
        self.places[bytes.start].start..self.places[bytes.end - 1].end
    }
}
