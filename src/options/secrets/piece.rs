//! Tells a piece of a secret in a text from words that the two share by chance.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::values::SHORTEST_CREDENTIAL;

/// From this length on, chance is no likely cause.
const LONG: usize = 8;
const LONGEST_WORD: usize = 14;
const LONGEST_NAME: usize = 40;

/// Such as `total`, `PSQLException`, `log4j2` or `5432`, perhaps cut at either end.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^[A-Z]*[a-z]*([A-Z]+[a-z]{2,})*([A-Z][a-z]?)?([0-9]{1,6}([a-z][0-9]?)?)?$")
        .expect("it is a constant")
});

/// Whether it is made of words and small numbers, as sentences, paths and the names of classes are.
pub(super) fn is_ordinary(text: &str) -> bool {
    let mut words = text.split(|it: char| !it.is_alphanumeric());
    words.all(|it| it.len() <= LONGEST_NAME && WORD.is_match(it))
}

/// As much as a text and a secret have in common at one place.
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub place: Range<usize>,
    /// The letters that touch it.
    pub neighbours: [Option<u8>; 2],
    /// Where the secret has it.
    pub within: Range<usize>,
    pub secret_length: usize,
    /// The secret is no name, path or address. So even its words tell.
    pub is_opaque: bool,
}

impl Piece<'_> {
    pub fn words(&self) -> &str {
        &self.text[self.place.clone()]
    }

    pub fn tells(&self) -> bool {
        let (length, words) = (self.within.len(), self.words());
        if length == self.secret_length {
            return length >= LONG || !self.is_part_of_a_word();
        }
        let has = |class: fn(char) -> bool| words.contains(class);
        let is_at_an_end = self.within.start == 0 || self.within.end == self.secret_length;
        let is_most = length > SHORTEST_CREDENTIAL + 1 && 4 * length >= 3 * self.secret_length;
        let is_one_word = length <= LONGEST_WORD
            && (words.trim_matches(|it: char| !it.is_alphanumeric()).chars())
                .all(char::is_alphabetic)
            && is_ordinary(words);
        match (length >= LONG, self.is_opaque) {
            (true, true) => is_most || self.is_cut() || !is_one_word,
            (true, false) => self.is_cut() || !is_ordinary(words),
            (false, true) => {
                let is_mixed = has(char::is_alphabetic) && has(char::is_numeric);
                let signs = [is_at_an_end, is_mixed, self.is_cut()];
                is_most || signs.into_iter().filter(|&it| it).count() > 1
            }
            (false, false) => is_at_an_end && self.is_cut() && !is_ordinary(words),
        }
    }

    /// As `test` is of `latest`, and `1234` of `912345`.
    fn is_part_of_a_word(&self) -> bool {
        let goes_on = |class: fn(&u8) -> bool| {
            self.words().as_bytes().iter().all(class) && self.neighbours.iter().flatten().any(class)
        };
        goes_on(u8::is_ascii_alphabetic) || goes_on(u8::is_ascii_digit)
    }

    /// Whether an ellipsis, or a bracket of JUnit's around a difference, stands for more of the secret.
    fn is_cut(&self) -> bool {
        let (before, after) = (&self.text[..self.place.start], &self.text[self.place.end..]);
        let is_comparison = self.text.contains("but was:<");
        let marks = &["...", "…", "[", "]"][..if is_comparison { 4 } else { 2 }];
        marks.iter().any(|mark| {
            self.within.start > 0 && before.trim_end().ends_with(mark)
                || self.within.end < self.secret_length && after.trim_start().starts_with(mark)
        })
    }
}
