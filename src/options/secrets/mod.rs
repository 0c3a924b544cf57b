//! Hides the values of JVM arguments, properties and variables, whole or in pieces, in text from outside.

mod letters;
mod piece;
#[cfg(test)]
mod tests;
mod values;

use std::borrow::Cow;
use std::collections::HashMap;
use std::env;
use std::ops::Range;
use std::sync::{LazyLock, Mutex};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use fnv::FnvHashMap;
use letters::Letters;
use piece::{Piece, is_ordinary};
use regex::Regex;
use values::{Kind, SHORTEST_CREDENTIAL, Values};

use super::{RunOptions, arguments_in_effect, jvm};

const HIDDEN: &str = "***";
const CLASS: &str = r"(?:[a-z][a-z0-9_]*\.)+[A-Z][0-9A-Za-z_$.]*";

static CLASSES: LazyLock<Regex> = LazyLock::new(|| Regex::new(CLASS).expect("it is a constant"));
/// Classes and methods, also after the kind of a segment in the Platform's ids.
static CODE_IN_TEST_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(
        r"(?:^|\[[a-z-]+:)[0-9A-Za-z_$.-]*|{CLASS}|\([0-9A-Za-z_$]+\)$"
    ))
    .expect("it is a constant")
});
static PROPERTY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("^[A-Za-z][0-9A-Za-z_.]*$").expect("it is a constant"));
/// The JVM repeats the whole of such a variable.
static PICKED_UP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(Picked up [A-Z_]+: )[^\r\n]+").expect("it is a constant"));

/// One way to write a secret.
struct Spelling {
    letters: Vec<u8>,
    is_opaque: bool,
}

#[derive(Default)]
pub struct Secrets {
    spellings: Vec<Spelling>,
    /// For each run of letters, the spellings that have it, and where.
    runs: FnvHashMap<[u8; SHORTEST_CREDENTIAL], Vec<(usize, usize)>>,
    /// Those too short for `runs` once their noise is gone.
    verbatim: Vec<String>,
    /// By what is left of them, the names of tests that have held a secret.
    test_names: Mutex<HashMap<String, Vec<String>>>,
}

impl Secrets {
    pub fn of(options: &RunOptions) -> Self {
        Self::with_command(options, &[])
    }

    /// Also those in the words of a command that runs the tests.
    pub fn with_command(options: &RunOptions, command: &[String]) -> Self {
        let mut values = Values::default();
        for argument in arguments_in_effect(&[&options.jvm_args, command].concat()) {
            values.add_argument(&argument);
        }
        for (name, value) in options.system_properties.iter().chain(&options.environment) {
            values.add(name, value, Kind::Given);
        }
        for (name, value) in env::vars_os() {
            let [name, value] = [&name, &value].map(|it| it.to_string_lossy());
            values.add(&name, &value, Kind::Incidental);
        }
        Self::new(values)
    }

    /// Those in options that may have been written in the wrong place.
    pub fn among_options(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut values = Values::default();
        for text in texts {
            let mut text = text.as_ref();
            // With a space in the name, it is a sentence.
            if let Some((name, value)) = text.split_once('=').filter(|it| !it.0.contains(' ')) {
                values.add_argument(text);
                text = if name.starts_with("--") { value } else { text };
            }
            for word in jvm::split_line(text) {
                let word = word.trim_end_matches(':');
                match word.split_once('=').filter(|it| PROPERTY.is_match(it.0)) {
                    Some((name, value)) if !value.contains('/') => {
                        values.add(name, value, Kind::Given)
                    }
                    _ => values.add_argument(word),
                }
            }
        }
        Self::new(values)
    }

    fn new(values: Values) -> Self {
        let mut secrets = Self::default();
        for value in values.0 {
            let is_name =
                value.contains("://") || value.contains(['.', '/']) && is_ordinary(&value);
            let is_opaque = !is_name;
            if !secrets.add(&value, is_opaque) {
                secrets.verbatim.push(value.clone());
            }
            if !value.is_ascii() {
                // As it comes out of a JVM whose locale lacks those letters.
                secrets.add(&value.replace(|it: char| !it.is_ascii(), ""), is_opaque);
                secrets.add(&value.replace(|it: char| !it.is_ascii(), "?"), is_opaque);
            }
            if is_opaque && !is_ordinary(&value) {
                secrets.add(&value.to_lowercase(), false);
                secrets.add(&value.to_uppercase(), false);
            }
            // As in a header for basic authentication, after a user's name of any length.
            for skipped in (0..3).filter(|_| is_opaque) {
                let encoded = BASE64_STANDARD_NO_PAD.encode(&value.as_bytes()[skipped..]);
                secrets.add(&encoded, false);
            }
        }
        secrets
    }

    /// Returns whether it is long enough to be found.
    fn add(&mut self, spelling: &str, is_opaque: bool) -> bool {
        let (letters, number) = (Letters::of(spelling).bytes, self.spellings.len());
        for (start, run) in letters.array_windows().enumerate() {
            self.runs.entry(*run).or_default().push((number, start));
        }
        let is_long_enough = letters.len() >= SHORTEST_CREDENTIAL;
        self.spellings.push(Spelling { letters, is_opaque });
        is_long_enough
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.hide(text) != text
    }

    pub fn hide(&self, text: &str) -> String {
        let text = match text.contains("Picked up ") {
            true => PICKED_UP.replace_all(text, format!("${{1}}{HIDDEN}")),
            false => Cow::from(text),
        };
        self.hide_beside(&text, &CLASSES)
    }

    /// A row of a parameterised test may be named for its values. Names that differ still do.
    pub fn hide_in_test_name(&self, name: String) -> String {
        // Its ids only number the rows.
        if self.spellings.is_empty() || name.contains(".[engine:junit-jupiter]") {
            return name;
        }
        let hidden = self.hide_beside(&name, &CODE_IN_TEST_NAME);
        if hidden == name {
            return name;
        }
        let mut names = self.test_names.lock().unwrap();
        let alike = names.entry(hidden.clone()).or_default();
        if !alike.contains(&name) {
            alike.push(name.clone());
        }
        match alike.iter().take_while(|it| **it != name).count() {
            0 => hidden,
            earlier => hidden.replacen(HIDDEN, &format!("{HIDDEN}{}", earlier + 1), 1),
        }
    }

    /// Ordinary words within a match of `code` stay.
    fn hide_beside(&self, text: &str, code: &Regex) -> String {
        let mut code_places = None;
        let mut is_code = |piece: &Piece| {
            let places: &Vec<_> = code_places
                .get_or_insert_with(|| code.find_iter(text).map(|it| it.range()).collect());
            let Range { start, end } = piece.place;
            let holds =
                |it: &Range<usize>| it.start <= start && end <= it.end && *it != piece.place;
            places.iter().any(holds) && is_ordinary(piece.words())
        };
        let mut places = Vec::new();
        self.each_piece(text, |piece| {
            let is_hidden = places
                .last()
                .is_some_and(|it: &Range<_>| it.end >= piece.place.end);
            if !is_hidden && piece.tells() && !is_code(&piece) {
                places.push(piece.place);
            }
        });
        let (mut hidden, mut done) = (String::new(), 0);
        for place in places {
            if place.start > done || done == 0 {
                hidden = hidden + &text[done..place.start] + HIDDEN;
            }
            done = place.end;
        }
        hidden += &text[done..];
        (self.verbatim.iter()).fold(hidden, |text, it| text.replace(it, HIDDEN))
    }

    /// In the order of their starts.
    fn each_piece<'t>(&self, text: &'t str, mut take: impl FnMut(Piece<'t>)) {
        if self.runs.is_empty() {
            return;
        }
        let found = Letters::of(text);
        for (start, run) in found.bytes.array_windows().enumerate() {
            for &(number, within) in self.runs.get(run).into_iter().flatten() {
                let Spelling { letters, is_opaque } = &self.spellings[number];
                if start > 0 && within > 0 && found.bytes[start - 1] == letters[within - 1] {
                    continue;
                }
                let pairs = found.bytes[start..].iter().zip(&letters[within..]);
                let length = pairs.take_while(|(a, b)| a == b).count();
                take(Piece {
                    text,
                    place: found.place(start..start + length),
                    neighbours: found.neighbours(start..start + length),
                    within: within..within + length,
                    secret_length: letters.len(),
                    is_opaque: *is_opaque,
                });
            }
        }
    }
}
