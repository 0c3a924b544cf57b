//! Reads `mutations.xml`, with none of the code that wrote it.

use regex::Regex;

#[derive(Debug)]
pub struct Mutation {
    pub file: String,
    pub line: usize,
    /// Without its package.
    pub mutator: String,
    pub index: u32,
    pub status: String,
    pub detected: bool,
}

pub fn parse(xml: &str) -> Vec<Mutation> {
    assert!(
        xml.trim_end().ends_with("</mutations>"),
        "the report is cut short"
    );
    let pattern = Regex::new(concat!(
        r"^<mutation detected='(true|false)' status='(\w+)'.*<sourceFile>(.+)</sourceFile>",
        r".*<lineNumber>(\d+)</lineNumber><mutator>[\w.]+\.(\w+)</mutator><indexes><index>(\d+)</index>",
        r".*</mutation>$",
    ))
    .unwrap();
    let rows = xml.lines().filter(|row| row.contains("<mutation "));
    rows.map(|row| {
        let (_, [detected, status, file, line, mutator, index]) =
            pattern.captures(row).expect(row).extract();
        Mutation {
            file: file.to_owned(),
            line: line.parse().unwrap(),
            mutator: mutator.to_owned(),
            index: index.parse().unwrap(),
            status: status.to_owned(),
            detected: detected == "true",
        }
    })
    .collect()
}
