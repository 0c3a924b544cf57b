//! Workflow commands, which GitHub Actions shows beside the lines of a pull request.

use super::repository::Repository;
use super::wording;
use crate::output::report::{MutantResult, Results, files};

/// GitHub drops a step's warnings after so many.
const SHOWN: usize = 10;

/// One line for each, the best first.
pub fn lines(results: &Results) -> Vec<String> {
    let repository = Repository::around_here();
    let best = results.new_first().into_iter().take(SHOWN);
    best.map(|entry| command(entry, &repository)).collect()
}

fn command(entry: &MutantResult, repository: &Repository) -> String {
    let span = match entry.change.as_ref().map(|it| (it.start, it.end)) {
        // GitHub takes columns only within one line, and its last column is part of the span.
        Some((start, end)) if start.line == end.line && start.column < end.column => {
            format!(",col={},endColumn={}", start.column, end.column - 1)
        }
        Some((_, end)) => format!(",endLine={}", end.line),
        None => String::new(),
    };
    let message = Vec::from_iter(wording::lines(entry).iter().map(|line| data(line)));
    format!(
        "::warning file={},line={}{span},title={}::{}",
        property(&repository.path(entry)),
        files::line(entry),
        property(&format!("{} [{}]", wording::title(entry), entry.id)),
        message.join("%0A"),
    )
}

fn data(text: &str) -> String {
    // The runner's older syntax, which it obeys anywhere in a line.
    let text = wording::printable(text).replace("##[", "## [");
    text.replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding;

    #[test]
    fn users_text_can_neither_end_a_command_nor_start_one() {
        let results = Results::survivor_with("A,line=1::%0A\n::stop-commands::x ##[error]");
        let [line] = &lines(&results)[..] else {
            panic!("there is one mutant");
        };
        let (properties, message) = line[2..].split_once("::").unwrap();
        assert_eq!(
            properties,
            "warning file=A%2Cline=1%3A%3A%250A\u{fffd}%3A%3Astop-commands%3A%3Ax ## [error],\
             line=4,col=9,endColumn=13,title=Mutant survived [feda1e2214]"
        );
        assert!(
            message.starts_with("`A,line=1::%250A ::stop-commands::x ## [error]` becomes `b`.%0A")
        );
        assert!(!message.contains('\n') && !message.contains("##["));
    }

    #[test]
    fn the_worst_method_leads_and_no_more_are_given_than_github_shows() {
        let rows = std::array::from_fn::<_, 12, _>(|row| match row {
            0 => ("A.lone", Finding::Unnoticed),
            _ => ("A.weak", Finding::Unnoticed),
        });
        let lines = lines(&Results::of_methods(rows));
        assert_eq!(lines.len(), 10);
        assert!(lines[0].contains("[1]::") && lines[1].contains("[0]::"));
    }
}
