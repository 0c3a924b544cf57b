//! What a run tells about the suite itself.

use std::collections::{BTreeMap, BTreeSet};

use super::line_coverage;
use crate::bytecode::program::Program;
use crate::jvm::instrument::Forms;
use crate::verdict::Knowledge;
use crate::verdict::outcome::SuiteSummary;
use crate::verdict::profile::{NodeId, Profile, ROOT, Recording};

const STATES_SHOWN: usize = 8;
const PROGRAMS_SHOWN: usize = 5;

pub fn of_suite(
    profile: &Profile,
    knowledge: &Knowledge,
    forms: &Forms,
    program: &Program,
) -> SuiteSummary {
    let blocks = profile.blocks_reached.named(&profile.tree, &forms.marks());
    let names = |nodes: &BTreeSet<NodeId>| {
        nodes
            .iter()
            .map(|&node| profile.tree[node].name.clone())
            .collect()
    };
    let mut suite = SuiteSummary {
        classes: line_coverage(forms, program, &blocks),
        block_coverage: Some(blocks),
        tests: profile.tree.tests_under(ROOT).count() as u32,
        flaky_tests: names(&knowledge.flaky),
        skipped_failing_tests: names(&knowledge.failing),
        ..SuiteSummary::default()
    };
    suite.count_lines();
    suite
}

/// Says why a run will be slow.
pub fn slowed(profile: &Profile, knowledge: &Knowledge) -> Option<String> {
    let first = &profile.tree[*knowledge.slowed.first()?].name;
    let tests = match knowledge.slowed.len() - 1 {
        0 => format!("{first} passes"),
        more => format!("{first} and {more} more pass"),
    };
    Some(format!(
        "{tests} only without opflip's probes, as under a time limit. Each mutant in the code that runs there may need a new JVM, which is slower"
    ))
}

/// Names what may have run the project's classes without the agent.
pub fn unheard_programs(cold: &Recording) -> Option<String> {
    let unheard = (cold.usage.iter()).filter(|it| it.possible_jvms.len() > it.child_jvms);
    let names = unheard.flat_map(|it| &it.possible_jvms).map(|program| {
        let name = program.rsplit(['/', '\\']).find(|it| !it.is_empty());
        name.unwrap_or(program)
    });
    let names = Vec::from_iter(BTreeSet::from_iter(names).into_iter().take(PROGRAMS_SHOWN));
    (!names.is_empty()).then(|| {
        format!(
            "opflip cannot put mutants into what tests start through: {}. If that runs your classes, mutants may wrongly count as undetected",
            names.join(", ")
        )
    })
}

/// For `--verbose`: what in the suite will make judging slow.
pub fn details(profile: &Profile) -> Vec<String> {
    let units = profile.units();
    let mut counts = BTreeMap::<_, usize>::new();
    for state in units
        .iter()
        .filter_map(|&unit| profile.state_in_words(unit))
    {
        *counts.entry(state).or_default() += 1;
    }
    let self_contained = units.len() - counts.values().sum::<usize>();
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut lines = vec![format!(
        "{self_contained} of {} tests are self-contained",
        units.len()
    )];
    let commonest = counts.iter().take(STATES_SHOWN);
    lines.extend(commonest.map(|(state, count)| format!("  {count} use {state}")));
    lines
}
