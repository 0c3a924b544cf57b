//! What a run tells about the suite itself.

use std::collections::{BTreeSet, HashSet};

use crate::instrument::{Forms, Mark};
use crate::judge::Knowledge;
use crate::outcome::{ClassLines, SuiteSummary};
use crate::profile::{NodeId, Profile, ROOT, RunsOnce};

const SHARED_FIELDS_SHOWN: usize = 8;

pub fn of_suite(profile: &Profile, knowledge: &Knowledge, forms: &Forms) -> SuiteSummary {
    let marks = forms.marks();
    let mut covered = HashSet::new();
    for mark in profile.blocks_reached.marks() {
        if let Mark::Block { class, lines, .. } = &marks[mark as usize] {
            covered.extend(lines.iter().map(|&line| (&class[..], line)));
        }
    }
    let lines = forms.lines();
    let names = |nodes: &BTreeSet<NodeId>| {
        nodes
            .iter()
            .map(|&node| profile.tree[node].name.clone())
            .collect()
    };
    let classes = lines.chunk_by(|a, b| a.0 == b.0).map(|lines| {
        let class = &lines[0].0[..];
        let numbers = lines.iter().map(|&(_, line)| line);
        let (covered, missed) = numbers.partition(|&line| covered.contains(&(class, line)));
        ClassLines {
            module: None,
            class: class.replace('/', "."),
            covered,
            missed,
        }
    });
    SuiteSummary {
        matrix_tests: Vec::new(),
        block_coverage: Some(profile.blocks_reached.named(&profile.tree, &marks)),
        classes: classes.collect(),
        tests: profile.tree.tests_under(ROOT).count() as u32,
        lines_covered: lines
            .iter()
            .filter(|(class, line)| covered.contains(&(class, *line)))
            .count() as u32,
        lines_total: lines.len() as u32,
        flaky_tests: names(&knowledge.flaky),
        skipped_failing_tests: names(&knowledge.failing),
    }
}

/// For `--verbose`: what in the suite will make judging slow.
pub fn details(profile: &Profile) -> Vec<String> {
    let count = |kind| {
        profile
            .coverage
            .iter()
            .filter(|coverage| coverage.runs_once == kind)
            .count()
    };
    let mut lines = vec![format!(
        "mutants in code that runs once: {} in initialisers, {} lazily, {} per JVM",
        count(RunsOnce::InInitialiser),
        count(RunsOnce::Lazily),
        count(RunsOnce::PerJvm),
    )];
    let shared = profile
        .statics
        .most_erratic()
        .into_iter()
        .take(SHARED_FIELDS_SHOWN);
    lines.extend(shared.map(|(users, field)| {
        format!("{users} tests run together, since {field} differs from run to run")
    }));
    lines
}
