//! `summary.md`, short enough for a job summary or a comment on a pull request.

use std::io::{self, Write};

use super::repository::Repository;
use super::wording::{self, printable, shortened};
use crate::output::explain;
use crate::output::report::{MutantResult, Ratio, Results, files};

/// Marks the file as ours, and lets a bot find its earlier comment.
pub(in crate::output::report) const SIGNATURE: &str = "<!-- opflip -->";

const ROWS_SHOWN: usize = 10;
const DIFF_LINES_SHOWN: usize = 5;
const CONTEXT_SHOWN: usize = 70;
/// In characters. With the above, it keeps the file under the 65,536 that a comment may have.
const PROSE_SHOWN: usize = 1_000;

pub(in crate::output::report) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{SIGNATURE}\n## Mutation testing\n")?;
    scores(results, out)?;
    clusters(results, out)?;
    let (best, repository) = (results.new_first(), Repository::around_here());
    if !best.is_empty() {
        writeln!(out, "\n### Undetected mutants")?;
    }
    for entry in best.iter().take(ROWS_SHOWN) {
        mutant(entry, &repository, out)?;
    }
    rest(best.len(), out)?;
    removable(results, out)
}

fn scores(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let score = &results.score;
    writeln!(
        out,
        "| Mutation score | Test strength | Line coverage | Survived | Not covered |\n\
         |---:|---:|---:|---:|---:|\n| **{}** | {} | {} | {} | {} |",
        score.mutation_score(),
        score.test_strength(),
        Ratio::line_coverage(&results.suite),
        score.survived,
        score.no_coverage,
    )?;
    for caveat in results.caveats().iter().take(ROWS_SHOWN) {
        writeln!(out, "\n{}", prose(caveat))?;
    }
    Ok(())
}

fn clusters(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let methods = &results.findings.clusters.methods;
    if methods.len() > 1 {
        writeln!(out, "\n### Where to start\n")?;
        writeln!(out, "| Method | Line | Survived | Not covered | Detected |")?;
        writeln!(out, "|---|---:|---:|---:|---:|")?;
        for cluster in methods.iter().take(ROWS_SHOWN) {
            // Even in code, a bar ends a cell.
            let name = code(&cluster.name().replace('|', "\u{a6}"));
            let (line, tally) = (cluster.line, cluster.tally);
            let counts = format!(
                "{} | {} | {}",
                tally.survived, tally.no_coverage, tally.detected
            );
            writeln!(out, "| {name} | {line} | {counts} |")?;
        }
    }
    Ok(())
}

fn mutant(entry: &MutantResult, repository: &Repository, out: &mut dyn Write) -> io::Result<()> {
    let place = span(&format!(
        "{}:{}",
        repository.path(entry),
        files::line(entry)
    ));
    let (title, id) = (wording::title(entry), code(&entry.id));
    writeln!(out, "\n**{title}** at {place} (id {id})\n")?;
    let lead = match &entry.change {
        Some(change) => {
            let text = entry.source.as_ref().and_then(|source| source.load().ok());
            let around = text.as_ref().and_then(|text| text.around(change));
            // Only a short line is sure to keep the change in sight.
            let (before, after) = around
                .map(|(before, after)| (before.trim_start(), after))
                .filter(|(before, _)| before.len() < CONTEXT_SHOWN)
                .unwrap_or_default();
            let line = |code: &str| format!("{before}{code}{after}").trim_end().to_owned();
            let diff = side('-', &line(&change.original)) + &side('+', &line(&change.replacement));
            let fence = backticks(&diff, 3);
            writeln!(out, "{fence}diff\n{diff}{fence}\n")?;
            wording::note(entry)
        }
        None => Some(wording::sentence(&entry.mutant.description)),
    };
    let sentences = explain::sentences(entry).into_iter().chain(lead);
    writeln!(out, "{}", prose(&Vec::from_iter(sentences).join(" ")))
}

fn side(sign: char, source: &str) -> String {
    let lines = source.lines().take(DIFF_LINES_SHOWN);
    let more = source.lines().nth(DIFF_LINES_SHOWN).map(|_| "...");
    let row = |line| format!("{sign} {}\n", printable(&shortened(line)));
    lines.chain(more).map(row).collect()
}

fn removable(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let all = &results.findings.removable;
    if !all.is_empty() {
        writeln!(out, "\n### Code that can go without any test noticing\n")?;
    }
    for one in all.iter().take(ROWS_SHOWN) {
        let (name, what) = (code(&one.name()), one.kind.label());
        writeln!(out, "- {name}, line {}: {what}", one.line)?;
    }
    rest(all.len(), out)
}

fn rest(count: usize, out: &mut dyn Write) -> io::Result<()> {
    match count.saturating_sub(ROWS_SHOWN) {
        0 => Ok(()),
        more => writeln!(out, "\nThe full report has {more} more."),
    }
}

fn code(text: &str) -> String {
    span(&shortened(text))
}

/// Nothing in a code span is markup, a link or a mention.
fn span(text: &str) -> String {
    let fence = backticks(text, 1);
    let is_padded = text.is_empty() || text.contains('`');
    let pad = if is_padded { " " } else { "" };
    format!("{fence}{pad}{}{pad}{fence}", printable(text))
}

/// More than `text` has in a row.
pub fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// Sentences in which backticks enclose source text.
fn prose(text: &str) -> String {
    let text: String = printable(text).chars().take(PROSE_SHOWN).collect();
    let mut safe = String::new();
    for (piece, is_code) in text.split('`').zip([false, true].into_iter().cycle()) {
        if is_code {
            // Two spans that touched would join their backticks.
            safe += if safe.ends_with('`') { " " } else { "" };
            safe += &span(piece);
            continue;
        }
        for c in piece.chars() {
            if "\\*_[]<>&~|$#!".contains(c) {
                safe.push('\\');
            }
            safe.push(c);
        }
    }
    unlinked(&safe)
}

/// GitHub makes mentions and links even of escaped text, but not across a word joiner.
fn unlinked(text: &str) -> String {
    let text = text.replace('@', "@\u{2060}").replace("\\#", "\\#\u{2060}");
    (text.replace("://", ":\u{2060}//")).replace("www.", "www\u{2060}.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_in_its_span_its_fence_and_its_sentence() {
        let text = Results::survivor_with("A\n```\n<b>@all").written_by(write);
        for expected in [
            "at ```` A\u{fffd}```\u{fffd}<b>@all:4 ```` (id `feda1e2214`)",
            "\n````diff\n- A\n- ```\n- <b>@all\n+ b\n````\n",
        ] {
            assert!(text.contains(expected), "{text}");
        }
        assert_eq!(
            prose("`a < b` in T[<img>](http://x) @all #1"),
            "`a < b` in T\\[\\<img\\>\\](http:\u{2060}//x) @\u{2060}all \\#\u{2060}1"
        );
    }

    #[test]
    fn a_run_of_any_size_fits_in_a_comment() {
        let long = "*".repeat(9_000);
        let names = Vec::from_iter((0..300).map(|n| format!("A.{n}{long}")));
        let rows = names.iter();
        let mut results = Results::of_methods(
            rows.map(|it| (&**it, crate::verdict::outcome::Finding::Unnoticed)),
        );
        for entry in &mut results.mutants {
            entry.mutant.description = long.as_str().into();
        }
        let text = results.written_by(write);
        assert!(text.len() < 65_536 && text.contains("has 290 more"));
    }
}
