//! `mutations.csv`, in PIT's format.

use std::io::{self, Write};

use super::wording::printable;
use super::xml::status_name;
use crate::output::report::Results;
use crate::verdict::outcome::Status;

pub(in crate::output::report) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    for (entry, verdict) in results.judged() {
        let (mutant, status) = (&entry.mutant, verdict.finding.status());
        let killer = verdict.finding.detecting_test();
        let cells = [
            mutant.source_file.as_deref().unwrap_or("unknown_source"),
            &mutant.class,
            &mutant.pit_mutator,
            &mutant.method,
            &mutant.line.to_string(),
            status_name(status),
            killer
                .filter(|_| status == Status::Killed)
                .unwrap_or("none"),
        ];
        writeln!(out, "{}", cells.map(cell).join(","))?;
    }
    Ok(())
}

/// Quoted only where it must be. Where the decimal mark is a comma, a semicolon separates.
fn cell(text: &str) -> String {
    if text.contains([',', ';', '"']) {
        quoted(text)
    } else {
        inert(text)
    }
}

pub(in crate::output::report) fn quoted(text: &str) -> String {
    format!("\"{}\"", inert(text).replace('"', "\"\""))
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        return format!("'{text}");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding;

    #[test]
    fn a_row_has_pits_columns_and_no_formula() {
        let start = "Calc.java,com.ex.Calc$In,\
                     org.pitest.mutationtest.engine.gregor.mutators.MathMutator,<init>,4";
        let exited = |test: &str| Finding::Exited { test: test.into() };
        for (finding, end) in [
            (exited("a.T.adds(a.T)"), "KILLED,a.T.adds(a.T)"),
            (exited("\t@SUM(A1)"), "KILLED,' @SUM(A1)"),
            (
                exited("=f(\"a\",\n1)"),
                "KILLED,\"'=f(\"\"a\"\",\u{fffd}1)\"",
            ),
            (exited("t;=1"), "KILLED,\"t;=1\""),
            (Finding::Hung { test: "t".into() }, "TIMED_OUT,none"),
        ] {
            let row = Results::sample(finding).written_by(write);
            assert_eq!(row, format!("{start},{end}\n"));
        }
    }
}
