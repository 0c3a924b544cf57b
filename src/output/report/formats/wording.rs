//! The few lines that tell of an undetected mutant where there is no room for its source.

use crate::output::explain;
use crate::output::report::MutantResult;
use crate::verdict::outcome::Status;

/// Of a piece of source, in characters.
const CODE_SHOWN: usize = 120;

pub fn title(entry: &MutantResult) -> &'static str {
    match entry.status {
        Some(Status::NoCoverage) => "Mutant not covered",
        _ => "Mutant survived",
    }
}

/// The change, then why no test noticed. Each is one line of printable text.
pub(super) fn lines(entry: &MutantResult) -> Vec<String> {
    let mut lines = vec![change(entry)];
    lines.extend(note(entry));
    lines.extend(explain::sentences(entry));
    lines.iter().map(|line| printable(line)).collect()
}

pub fn change(entry: &MutantResult) -> String {
    let Some(change) = &entry.change else {
        return sentence(&entry.mutant.description);
    };
    let [original, replacement] = [&change.original, &change.replacement]
        .map(|code| shortened(&Vec::from_iter(code.lines().map(str::trim)).join(" ")));
    match (original.is_empty(), replacement.is_empty()) {
        (_, true) => format!("`{original}` is removed."),
        (true, _) => format!("`{replacement}` is added."),
        _ => format!("`{original}` becomes `{replacement}`."),
    }
}

pub fn note(entry: &MutantResult) -> Option<String> {
    Some(sentence(entry.change.as_ref()?.note.as_ref()?))
}

pub(super) fn sentence(text: &str) -> String {
    let mut rest = text.trim_end_matches('.').chars();
    let first = rest.next().into_iter().flat_map(char::to_uppercase);
    first.chain(rest).chain(['.']).collect()
}

pub(super) fn shortened(code: &str) -> String {
    match code.char_indices().nth(CODE_SHOWN) {
        Some((cut, _)) => format!("{}...", &code[..cut]),
        None => code.to_owned(),
    }
}

/// Without what would break a line, steer a terminal, or reorder the text around it.
pub fn printable(text: &str) -> String {
    let steers = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (text.replace('\t', " ")).replace(|c: char| c.is_control() || steers(c), "\u{fffd}")
}
