//! A change as lines of source: before, after, and a mark under what differs.

use terminal::measure_text_width;

use super::line::{Line, TextStyle};
use super::text::one_line;
use crate::mutation::source::{SourceChange, Text};

/// Of each side.
const LINES_SHOWN: usize = 6;
/// Characters kept on either side of the difference, in a line that is far too long.
const CONTEXT: usize = 100;

/// A side of the diff, as what both sides start with, what is its own, and what both end with.
type Row = [String; 3];

/// Without the file's text, only the changed code itself is shown.
pub(super) fn lines(change: &SourceChange, text: Option<&Text>) -> Vec<Line> {
    let (before, after) = text
        .and_then(|text| text.around(change))
        .unwrap_or_default();
    let (start, old, new, end) = split(&change.original, &change.replacement);
    let (start, end) = (format!("{before}{start}"), format!("{end}{after}"));
    let first_line = change.start.line as usize + start.matches('\n').count();
    let start = start.rsplit('\n').next().unwrap_or_default();
    let end = end.split('\n').next().unwrap_or_default();
    let indent = start.len() - start.trim_start().len();
    let [old, mut new] = [old, new].map(|own| rows(start, own, end, &start[..indent]));
    // The whole statement goes.
    new.retain(|row| row.iter().any(|part| !part.trim().is_empty()));

    let mut lines = Vec::new();
    for (rows, sign, look) in [
        (&old, '-', TextStyle::Removed),
        (&new, '+', TextStyle::Added),
    ] {
        for (offset, [start, own, end]) in rows.iter().take(LINES_SHOWN).enumerate() {
            let line = margin(Some(first_line + offset)).with(look, &format!("{sign} "));
            lines.push(
                line.with(TextStyle::Plain, start)
                    .with(look, own)
                    .with(TextStyle::Plain, end.trim_end()),
            );
        }
        if rows.len() > LINES_SHOWN {
            let more = format!("{sign} ... and {} more", rows.len() - LINES_SHOWN);
            lines.push(margin(None).with(TextStyle::Margin, &more));
        }
    }
    if let ([_], [[start, own, _]]) = (&old[..], &new[..]) {
        let width = |text: &str| measure_text_width(&one_line(text));
        let marks = "^".repeat(width(own).max(1));
        lines.push(
            margin(None)
                .with(TextStyle::Plain, &" ".repeat(2 + width(start)))
                .with(TextStyle::Added, &marks),
        );
    }
    lines
}

pub(super) fn margin(line: Option<usize>) -> Line {
    let number = line.map_or(String::new(), |line| line.to_string());
    Line::default().with(TextStyle::Margin, &format!("{number:>6} "))
}

/// The shared start, each side's own part, and the shared end, cut between tokens.
fn split<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str, &'a str, &'a str) {
    fn class(c: char) -> Option<bool> {
        let is_of_word = c.is_alphanumeric() || matches!(c, '_' | '$');
        (is_of_word || "<>=!&|+-".contains(c)).then_some(is_of_word)
    }
    fn tokens(text: &str) -> Vec<&str> {
        let characters: Vec<_> = text.char_indices().collect();
        let runs = characters.chunk_by(|a, b| class(a.1).is_some() && class(a.1) == class(b.1));
        let bounds =
            runs.map(|run| run[0].0..run[run.len() - 1].0 + run[run.len() - 1].1.len_utf8());
        bounds.map(|range| &text[range]).collect()
    }
    let (of_old, of_new) = (tokens(old), tokens(new));
    let shared = |pair: (&&str, &&str)| (pair.0 == pair.1).then_some(pair.0.len());
    let start: usize = of_old.iter().zip(&of_new).map_while(shared).sum();
    let (of_old, of_new) = (tokens(&old[start..]), tokens(&new[start..]));
    let end: usize = (of_old.iter().rev().zip(of_new.iter().rev()))
        .map_while(shared)
        .sum();
    let (old_end, new_end) = (old.len() - end, new.len() - end);
    (
        &old[..start],
        &old[start..old_end],
        &new[start..new_end],
        &old[old_end..],
    )
}

fn rows(start: &str, own: &str, end: &str, indent: &str) -> Vec<Row> {
    let mut rows: Vec<Row> = (own.split('\n').enumerate())
        .map(|(number, line)| match number {
            0 => [
                last_characters(start.trim_start()),
                first_characters(line),
                String::new(),
            ],
            _ => [
                String::new(),
                first_characters(line.strip_prefix(indent).unwrap_or(line)),
                String::new(),
            ],
        })
        .collect();
    if let Some(last) = rows.last_mut() {
        last[2] = first_characters(end);
    }
    let without_tabs = |row: Row| row.map(|part| part.replace('\t', "    "));
    rows.into_iter().map(without_tabs).collect()
}

fn first_characters(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

fn last_characters(text: &str) -> String {
    match text.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("...{}", &text[cut..]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diff(source: &str, original: &str, replacement: &str) -> Vec<String> {
        let text = Text::new(source);
        let start = source.find(original).unwrap();
        let change = SourceChange {
            start: text.position(start),
            end: text.position(start + original.len()),
            original: original.into(),
            replacement: replacement.into(),
            is_java: true,
            note: None,
            operands: Vec::new(),
        };
        lines(&change, Some(&text))
            .iter()
            .map(Line::plain)
            .collect()
    }

    #[test]
    fn the_mark_stands_under_the_operator_after_tabs_and_wide_characters() {
        assert_eq!(
            diff("\n\t\tif (名\t>= 1 && b >= 2) {", "b >= 2", "b > 2"),
            [
                "     2 - if (名    >= 1 && b >= 2) {",
                "     2 + if (名    >= 1 && b > 2) {",
                "                             ^",
            ]
        );
    }

    #[test]
    fn only_the_lines_that_differ_are_shown() {
        let sum = "a\n        + b\n        + c";
        assert_eq!(
            diff(&format!("    x = {sum};"), sum, &sum.replace("+ c", "- c")),
            ["     3 - + c;", "     3 + - c;", "         ^"]
        );
    }

    #[test]
    fn a_removed_statement_has_no_new_line() {
        assert_eq!(
            diff("    save(a,\n        b);\n", "save(a,\n        b);", ""),
            ["     1 - save(a,", "     2 -     b);"]
        );
    }

    #[test]
    fn escape_codes_in_the_source_are_shown_and_not_obeyed() {
        let lines = diff("f(\"\u{1b}[2J\", -a);", "-a", "a");
        assert_eq!(lines[1], r#"     1 + f("\u{1b}[2J", a);"#);
    }
}
