//! `mutations.csv`, in PIT's format.

use std::io::{self, Write};

use super::wording::printable;
use super::xml::status_name;
use crate::output::report::Results;
use crate::verdict::outcome::Status;

pub(in crate::output::report) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut table = CsvWriter::new(out);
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
        table.row(cells)?;
    }
    table.finish()
}

/// CSV that a spreadsheet can open safely.
pub(in crate::output::report) struct CsvWriter<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> CsvWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        // This has a cell with a semicolon quoted. Where the decimal mark is a comma, that separates.
        Self(
            csv::WriterBuilder::new()
                .comment(Some(b';'))
                .from_writer(out),
        )
    }

    pub fn row<'c>(&mut self, cells: impl IntoIterator<Item = &'c str>) -> io::Result<()> {
        Ok(self.0.write_record(cells.into_iter().map(inert))?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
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
