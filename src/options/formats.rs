//! Which reports to write.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub enum Format {
    Html,
    Xml,
    Json,
    Csv,
    LineCoverage,
    Stryker,
    Sarif,
    Markdown,
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct FormatArgs {
    #[arg(help = format!("Reports to write: {}. A run always writes xml and json. Naming either without html leaves out index.html", names()))]
    #[arg(long, value_name = "FORMATS", value_delimiter = ',', value_parser = format)]
    output_formats: Vec<Format>,

    /// PIT's way to ask for linecoverage.xml
    #[arg(long, hide = true)]
    export_line_coverage: bool,
}

fn format(text: &str) -> Result<Format, String> {
    Format::from_str(text.trim(), true).map_err(|_| format!("the formats are {}", names()))
}

pub(super) fn names() -> String {
    let values = Format::value_variants()
        .iter()
        .filter_map(Format::to_possible_value);
    Vec::from_iter(values.map(|value| value.get_name().to_owned())).join(", ")
}

impl FormatArgs {
    pub fn named(&self) -> Vec<Format> {
        let exported = self.export_line_coverage.then_some(Format::LineCoverage);
        let named = self.output_formats.iter().copied();
        named.chain(exported).collect()
    }

    /// A run always writes XML and JSON, so whoever names one is giving the whole list, as in PIT.
    pub fn of_run(&self) -> Vec<Format> {
        let mut formats = self.named();
        if !formats.contains(&Format::Xml) && !formats.contains(&Format::Json) {
            formats.push(Format::Html);
        }
        formats
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::Format::*;
    use crate::options::RunArgs;

    #[test]
    fn html_stays_unless_the_list_is_a_whole_one_without_it() {
        for (option, formats) in [
            ("--threads=1", &[Html][..]),
            ("--output-formats=sarif, Csv", &[Sarif, Csv, Html]),
            ("--output-formats=XML,HTML", &[Xml, Html]),
            ("--output-formats=XML", &[Xml]),
            ("--export-line-coverage", &[LineCoverage, Html]),
        ] {
            let args = RunArgs::parse_from(["run", "src", "--tests", "src", option]);
            assert_eq!(
                args.resolve().unwrap().reporting.formats,
                formats,
                "{option}"
            );
        }
    }

    #[test]
    fn an_unknown_format_is_refused_with_the_known_ones() {
        let refusal = super::format("pdf").unwrap_err();
        assert!(refusal.contains("csv, linecoverage, stryker, sarif, markdown"));
    }
}
