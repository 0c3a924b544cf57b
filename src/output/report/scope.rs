//! What a run was asked to mutate. It tells a mutant that is gone from one that was not looked for.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::mutation::lines::UnmetRange;
use crate::mutation::{Glob, Scope, mutators};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JudgedScope {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    target_classes: Vec<Glob>,
    excluded_classes: Vec<Glob>,
    excluded_methods: Vec<Glob>,
    /// Empty where mutants are combined, since those of one mutator are then not all there.
    mutators: Vec<String>,
    /// As `--lines` has them.
    pub lines: Vec<String>,
    /// Those of them that may be meant for another module.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unmet_ranges: Vec<UnmetRange>,
}

impl JudgedScope {
    pub fn of(scope: &Scope, is_first_order: bool, unmet_ranges: &[UnmetRange]) -> Self {
        let chosen = mutators::select(&scope.mutators)
            .into_iter()
            .filter(|_| is_first_order);
        Self {
            module: None,
            target_classes: scope.target_classes.clone(),
            excluded_classes: scope.excluded_classes.clone(),
            excluded_methods: scope.excluded_methods.clone(),
            mutators: chosen.map(|it| it.id.to_owned()).collect(),
            lines: scope.lines.iter().map(ToString::to_string).collect(),
            unmet_ranges: unmet_ranges.to_vec(),
        }
    }

    /// A range of `--lines` that none of the scopes has met, and that no other code under `root` explains.
    pub fn mistyped_range<'s>(scopes: &'s [Self], root: &Path) -> Option<&'s UnmetRange> {
        let is_met_in = |scope: &Self, range: &String| {
            scope.lines.contains(range) && scope.unmet_ranges.iter().all(|it| it.range != *range)
        };
        // Every module lists such a range, and each question about it searches the folders.
        let mut seen = HashSet::new();
        let unmet = scopes.iter().flat_map(|it| &it.unmet_ranges);
        unmet
            .filter(|it| seen.insert(*it))
            .filter(|it| !scopes.iter().any(|scope| is_met_in(scope, &it.range)))
            .filter(|it| it.is_mistyped(root))
            .max_by_key(|it| it.cause)
    }

    pub fn includes(&self, class: &str, method: &str, mutator: &str) -> bool {
        Glob::admit(&self.target_classes, &self.excluded_classes, class)
            && !Glob::any_matches(&self.excluded_methods, method)
            && self.mutators.iter().any(|it| it == mutator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutation::lines::Cause;

    #[test]
    fn a_range_must_be_met_by_one_module_or_name_a_file_of_another() {
        let lacking = |unmet: &[(&str, Cause)]| {
            let unmet = unmet.iter().map(|&(range, cause)| UnmetRange {
                range: range.into(),
                cause,
            });
            JudgedScope {
                lines: vec!["A.java:5".into(), "B.java:900".into()],
                unmet_ranges: unmet.collect(),
                ..JudgedScope::default()
            }
        };
        let has_a = lacking(&[("B.java:900", Cause::UnknownFile)]);
        let has_b = lacking(&[("A.java:5", Cause::UnknownFile)]);
        let root = tempfile::tempdir().unwrap();
        let error = |scopes: &[&JudgedScope]| {
            let scopes = Vec::from_iter(scopes.iter().copied().cloned());
            JudgedScope::mistyped_range(&scopes, root.path()).map(ToString::to_string)
        };
        assert_eq!(error(&[&has_a, &has_b]), None);
        assert!(error(&[&has_a]).unwrap().contains("B.java:900: no mutant"));
        std::fs::write(root.path().join("B.java"), "").unwrap();
        assert_eq!(error(&[&has_a]), None);

        let has_short_b = lacking(&[
            ("A.java:5", Cause::UnknownFile),
            ("B.java:900", Cause::PastTheEnd),
        ]);
        assert_eq!(
            error(&[&has_short_b, &has_a]).unwrap(),
            "--lines B.java:900: the file ends before that line"
        );
    }
}
