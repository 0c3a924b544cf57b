//! `linecoverage.xml`, in PIT's format. Despite its name it lists blocks.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::xml::writable;
use crate::output::report::Results;

/// Spelled out for PIT's single quotes, and so that a name is escaped once, not once for each block.
pub(in crate::output::report) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let attribute = |text: &str| escape(writable(text)).into_owned();
    out.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage>\n")?;
    if let Some(coverage) = &results.suite.block_coverage {
        let tests = Vec::from_iter(coverage.tests.iter().map(|test| attribute(test)));
        for (class, methods) in &coverage.classes {
            for (method, blocks) in methods {
                let (class, method) = (attribute(class), attribute(method));
                for (number, places) in blocks {
                    let block = format!("classname='{class}' method='{method}' number='{number}'");
                    writeln!(out, "<block {block}><tests>")?;
                    let mut reaching = Vec::from_iter(places.of(&tests));
                    reaching.sort();
                    for test in reaching {
                        writeln!(out, "<test name='{test}'/>")?;
                    }
                    out.write_all(b"</tests>\n</block>\n")?;
                }
            }
        }
    }
    out.write_all(b"</coverage>\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding;

    #[test]
    fn a_block_lists_its_tests_sorted_and_escaped() {
        let mut results = Results::sample(Finding::Unnoticed);
        let coverage = r#"{"tests": ["z", "idle", "t'/>\u0000"],
                           "classes": {"a.B": {"<init>()V": {"3": "0,2"}}}}"#;
        results.suite.block_coverage = serde_json::from_str(coverage).unwrap();
        assert!(results.written_by(write).ends_with(
            "<coverage>\n<block classname='a.B' method='&lt;init&gt;()V' number='3'><tests>\n\
             <test name='t&apos;/&gt;\u{fffd}'/>\n<test name='z'/>\n</tests>\n</block>\n</coverage>\n"
        ));
    }
}
