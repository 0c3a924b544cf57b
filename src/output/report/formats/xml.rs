//! `mutations.xml`, in PIT's format.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

use crate::output::report::{Description, Results};
use crate::verdict::outcome::{Status, Verdict};

pub(in crate::output::report) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new(out);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    end_line(&mut xml)?;
    // PIT writes this in every ordinary run; it does not mean incomplete.
    let root = BytesStart::new("mutations").with_attributes([("partial", "true")]);
    xml.write_event(Event::Start(root))?;
    end_line(&mut xml)?;
    for (entry, verdict) in results.judged() {
        write_mutation(
            &mut xml,
            &entry.mutant,
            verdict,
            &results.suite.matrix_tests,
        )?;
        end_line(&mut xml)?;
    }
    xml.write_event(Event::End(BytesEnd::new("mutations")))?;
    end_line(&mut xml)
}

type Xml<'a> = Writer<&'a mut dyn Write>;

fn write_mutation(
    xml: &mut Xml,
    mutant: &Description,
    verdict: &Verdict,
    tests: &[String],
) -> io::Result<()> {
    // PIT gives a killer and a count of tests only for tests that ran to their end.
    let (detected, killer, tests_run) = match verdict.finding.status() {
        Status::Killed => (true, verdict.finding.detecting_test(), verdict.tests_run),
        Status::TimedOut | Status::MemoryError => (true, None, 0),
        Status::Survived => (false, None, verdict.tests_run),
        Status::NoCoverage | Status::RunError => (false, None, 0),
    };
    let status = status_name(verdict.finding.status());
    // Spelled out for PIT's single quotes, which people's scripts match on.
    let tag =
        format!("mutation detected='{detected}' status='{status}' numberOfTestsRun='{tests_run}'");
    xml.write_event(Event::Start(BytesStart::from_content(
        tag,
        "mutation".len(),
    )))?;
    let source_file = mutant.source_file.as_deref();
    element(xml, "sourceFile", source_file.unwrap_or("unknown_source"))?;
    element(xml, "mutatedClass", &mutant.class)?;
    element(xml, "mutatedMethod", &mutant.method)?;
    element(xml, "methodDescription", &mutant.descriptor)?;
    element(xml, "lineNumber", &mutant.line.to_string())?;
    element(xml, "mutator", &mutant.pit_mutator)?;
    numbers(xml, "indexes", "index", &mutant.indexes)?;
    numbers(xml, "blocks", "block", &mutant.blocks)?;
    match (&verdict.tests, killer) {
        (Some(row), _) => {
            let succeeding = row.succeeding().collect();
            for (list, places) in [
                ("killingTests", &row.killing),
                ("succeedingTests", &succeeding),
                ("coveringTests", &row.covering),
            ] {
                let names = places.iter().filter_map(|&place| tests.get(place as usize));
                element(
                    xml,
                    list,
                    &Vec::from_iter(names.map(String::as_str)).join("|"),
                )?;
            }
        }
        (None, Some(test)) => element(xml, "killingTest", test)?,
        (None, None) => xml.write_event(Event::Empty(BytesStart::new("killingTest")))?,
    }
    element(xml, "description", &mutant.description)?;
    xml.write_event(Event::End(BytesEnd::new("mutation")))
}

fn numbers(xml: &mut Xml, list: &str, item: &str, values: &[u32]) -> io::Result<()> {
    xml.create_element(list).write_inner_content(|xml| {
        let mut texts = values.iter().map(u32::to_string);
        texts.try_for_each(|text| element(xml, item, &text))
    })?;
    Ok(())
}

fn element(xml: &mut Xml, name: &str, text: &str) -> io::Result<()> {
    xml.create_element(name)
        .write_text_content(BytesText::new(&writable(text)))?;
    Ok(())
}

/// XML 1.0 cannot hold most control characters, even as references.
pub(super) fn writable(text: &str) -> String {
    let unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(unwritable, "\u{fffd}")
}

pub(super) fn status_name(status: Status) -> &'static str {
    match status {
        Status::Killed => "KILLED",
        Status::TimedOut => "TIMED_OUT",
        Status::MemoryError => "MEMORY_ERROR",
        Status::Survived => "SURVIVED",
        Status::NoCoverage => "NO_COVERAGE",
        Status::RunError => "RUN_ERROR",
    }
}

fn end_line(xml: &mut Xml) -> io::Result<()> {
    xml.get_mut().write_all(b"\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding;

    fn xml_of(finding: Finding) -> String {
        Results::sample(finding).written_by(write)
    }

    #[test]
    fn a_kill_is_one_line_in_pits_format_whatever_its_names_hold() {
        let xml = xml_of(Finding::Exited {
            test: "t[<&\"'\0\n\u{ffff}é]".into(),
        });
        let expected = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<mutations partial=\"true\">\n\
            <mutation detected='true' status='KILLED' numberOfTestsRun='3'>\
            <sourceFile>Calc.java</sourceFile><mutatedClass>com.ex.Calc$In</mutatedClass>\
            <mutatedMethod>&lt;init&gt;</mutatedMethod><methodDescription>(I)V</methodDescription>\
            <lineNumber>4</lineNumber>\
            <mutator>org.pitest.mutationtest.engine.gregor.mutators.MathMutator</mutator>\
            <indexes><index>5</index><index>9</index></indexes><blocks><block>0</block></blocks>\
            <killingTest>t[&lt;&amp;&quot;&apos;\u{fffd}\u{fffd}\u{fffd}é]</killingTest>\
            <description>Replaced XOR with AND</description></mutation>\n</mutations>\n";
        assert_eq!(xml, expected);
    }

    #[test]
    fn a_guarded_mutant_is_an_undetected_run_error() {
        let xml = xml_of(Finding::Guarded { path: "p".into() });
        assert!(xml.contains("detected='false' status='RUN_ERROR' numberOfTestsRun='0'"));
        assert!(xml.contains("<killingTest/>"));
    }
}
