//! Where to start: the methods and classes with the most survivors, and code that could go.

use std::collections::HashMap;
use std::path::PathBuf;

use super::rows::file_of;
use crate::output::report::{Counts, Results};

const METHODS_SHOWN: usize = 5;
const CLASSES_SHOWN: usize = 3;
const REMOVABLE_SHOWN: usize = 5;

/// Each list ends in an empty line.
pub fn lines(results: &Results, sources: &[PathBuf]) -> Vec<String> {
    let by_id: HashMap<_, _> = (results.mutants.iter())
        .map(|entry| ((&entry.id, &entry.mutant.module), entry))
        .collect();
    let place = |id: &String, module: &Option<String>, line: u32| {
        let entry = by_id.get(&(id, module))?;
        let file = file_of(&entry.mutant, entry.source.as_deref(), sources);
        Some(format!("{file}:{line}"))
    };
    let (clusters, removable) = (&results.findings.clusters, &results.findings.removable);
    let mut lines = Vec::new();
    // A ranking of one says nothing.
    if clusters.methods.len() > 1 {
        lines.push("Where to start".to_owned());
        lines.extend(
            clusters
                .methods
                .iter()
                .take(METHODS_SHOWN)
                .filter_map(|method| {
                    let place = place(method.mutants.first()?, &method.module, method.line)?;
                    Some(format!(
                        "  {place}: {}: {}",
                        method.name(),
                        share(method.tally)
                    ))
                }),
        );
        if clusters.classes.len() > 1 {
            let classes = clusters.classes.iter().take(CLASSES_SHOWN);
            lines.extend(
                classes.map(|class| format!("  class {}: {}", class.class, share(class.tally))),
            );
        }
        lines.push(String::new());
    }
    if !removable.is_empty() {
        lines.push(
            "Code that can go without any test noticing, so it is untested or obsolete".to_owned(),
        );
        lines.extend(removable.iter().take(REMOVABLE_SHOWN).filter_map(|code| {
            let place = place(&code.mutant, &code.module, code.line)?;
            Some(format!(
                "  {place}: {}: {} [{}]",
                code.name(),
                code.kind.label(),
                code.mutant
            ))
        }));
        if removable.len() > REMOVABLE_SHOWN {
            lines.push(format!(
                "  and {} more, in the reports",
                removable.len() - REMOVABLE_SHOWN
            ));
        }
        lines.push(String::new());
    }
    lines
}

fn share(tally: Counts) -> String {
    let parts = [
        (tally.survived, "survived"),
        (tally.no_coverage, "not covered"),
    ];
    let parts = parts.iter().filter(|(number, _)| *number > 0);
    let parts: Vec<_> = parts
        .map(|(number, label)| format!("{number} {label}"))
        .collect();
    format!("{} of {}", parts.join(" and "), tally.total())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding;

    #[test]
    fn the_method_with_most_survivors_leads() {
        let results = Results::of_methods([
            ("A.few", Finding::Unreached),
            ("A.many", Finding::Unnoticed),
            ("A.many", Finding::Unreached),
            ("A.many", Finding::Hung { test: "t".into() }),
        ]);
        let lines = lines(&results, &[]);
        assert!(
            lines[1].ends_with(".many: 1 survived and 1 not covered of 3"),
            "{lines:?}"
        );
        assert!(lines[2].ends_with(".few: 1 not covered of 1"), "{lines:?}");
    }
}
