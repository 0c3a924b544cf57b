//! Code that can go without any test noticing. It lacks a test, or it is obsolete.

use std::collections::{HashMap, HashSet};

use arcstr::ArcStr;
use serde::{Deserialize, Serialize};

use super::clusters::short_name;
use super::{Findings, Results};
use crate::verdict::outcome::Status;

/// The largest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Removal {
    /// Of a pseudo-tested method.
    Body,
    Override,
    Call,
    Statement,
    Condition,
    UnreachedMethod,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Removable {
    pub kind: Removal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    pub class: String,
    pub method: ArcStr,
    pub descriptor: ArcStr,
    pub line: u32,
    /// The id of a mutant that shows it.
    pub mutant: String,
}

impl Removal {
    /// What a mutator takes away, if it does nothing else.
    fn by(mutator: &str) -> Option<Self> {
        Some(match mutator {
            "OVERRIDE_CALLS_SUPER" => Self::Override,
            "VOID_METHOD_CALLS"
            | "STREAM_STEP_REMOVED"
            | "OPTIONAL_STEP_REMOVED"
            | "BUILDER_STEP_REMOVED" => Self::Call,
            "STATEMENT_DELETED"
            | "REMOVE_INCREMENTS"
            | "EXPERIMENTAL_MEMBER_VARIABLE"
            | "FIELD_INITIALISER_DELETED" => Self::Statement,
            "CONDITION_TRUE" | "CONDITION_FALSE" => Self::Condition,
            _ if mutator.starts_with("REMOVE_CONDITIONALS_") => Self::Condition,
            _ => return None,
        })
    }

    pub fn is_whole_method(self) -> bool {
        matches!(self, Self::Body | Self::Override | Self::UnreachedMethod)
    }

    /// What can go.
    pub fn label(self) -> &'static str {
        match self {
            Self::Body => "the whole body",
            Self::Override => "the override",
            Self::Call => "a call",
            Self::Statement => "a statement",
            Self::Condition => "a condition",
            Self::UnreachedMethod => "the method, which no test runs",
        }
    }
}

impl Removable {
    /// Such as `Outer$Inner.parse`.
    pub fn name(&self) -> String {
        short_name(&self.class, &self.method)
    }
}

/// From the other findings. A method that can go as a whole is not listed piece by piece as well.
pub(super) fn find(results: &Results, findings: &Findings) -> Vec<Removable> {
    let survivors = results.scored().map(|(entry, _)| entry);
    let pieces: HashMap<_, _> = survivors
        .filter(|entry| entry.status == Some(Status::Survived))
        .filter_map(|entry| {
            let piece = (Removal::by(&entry.mutant.mutator)?, entry.mutant.line);
            Some(((&entry.id, &entry.mutant.module), piece))
        })
        .collect();
    let pseudo_tested: HashSet<_> = (findings.pseudo_tested.iter())
        .map(|one| (&one.module, &one.class, &one.method, &one.descriptor))
        .collect();
    let mut found = Vec::new();
    for cluster in &findings.clusters.methods {
        let (class, method, descriptor) = (&cluster.class, &cluster.method, &cluster.descriptor);
        let removable = |kind, line, id: &String| Removable {
            kind,
            module: cluster.module.clone(),
            class: class.clone(),
            method: method.clone(),
            descriptor: descriptor.clone(),
            line,
            mutant: id.clone(),
        };
        let whole = |kind| removable(kind, cluster.line, &cluster.mutants[0]);
        let coverage = results.suite.block_coverage.as_ref();
        if pseudo_tested.contains(&(&cluster.module, class, method, descriptor)) {
            found.push(whole(Removal::Body));
        } else if cluster.tally.no_coverage == cluster.tally.total()
            && coverage.is_some_and(|coverage| !coverage.enters(class, method, descriptor))
        {
            found.push(whole(Removal::UnreachedMethod));
        } else {
            found.extend(cluster.mutants.iter().filter_map(|id| {
                let &(kind, line) = pieces.get(&(id, &cluster.module))?;
                Some(removable(kind, line, id))
            }));
        }
    }
    found.sort_by_key(|removable| removable.kind);
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding::{Exited, Unnoticed, Unreached};

    #[test]
    fn only_what_a_run_shows_to_be_removable_is_listed() {
        let mut results = Results::of_methods([
            ("A.idle", Unreached),
            ("A.halfRun", Unreached),
            ("A.logs", Unnoticed),
            ("A.saves", Exited { test: "t".into() }),
            ("A.hollow", Unnoticed),
            ("A.hollow", Unnoticed),
            ("A.adds", Unnoticed),
        ]);
        for entry in &mut results.mutants[1..5] {
            entry.mutant.mutator = "VOID_METHOD_CALLS".into();
        }
        results.mutants[5].mutant.mutator = "BODY_REMOVED".into();
        let coverage = r#"{"tests": ["t"], "classes": {"A": {"halfRun(I)V": {"0": "0"}}}}"#;
        results.suite.block_coverage = serde_json::from_str(coverage).unwrap();
        results.conclude();
        let found = results.findings.removable.iter();
        assert_eq!(
            Vec::from_iter(found.map(|one| (one.kind, &*one.method))),
            [
                (Removal::Body, "hollow"),
                (Removal::Call, "logs"),
                (Removal::UnreachedMethod, "idle"),
            ]
        );
    }
}
