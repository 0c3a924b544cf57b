//! Gives a survivor's verdict what the probes saw of it.

use super::evidence::{Evidence, Relation, Values};
use crate::bytecode::classfile::descriptor;
use crate::bytecode::classfile::relation::{EQUAL, GREATER, LESS, ORDERED};
use crate::jvm::worker::message::{Difference, Sample};
use crate::mutation::mutant::{Mutant, Probe};
use crate::verdict::outcome::{Finding, Verdict};
use crate::verdict::profile::{Observed, Tree};

/// The reason is what was seen, whether or not tests had to be run to be sure.
pub fn add_evidence(verdict: &mut Verdict, mutant: &Mutant, seen: &Observed, tree: &Tree) {
    let (Finding::Unnoticed | Finding::NeverDiffers, Some(difference)) =
        (&verdict.finding, seen.difference)
    else {
        return;
    };
    let differs = difference != Difference::None;
    verdict.finding = if differs {
        Finding::Unnoticed
    } else {
        Finding::NeverDiffers
    };
    // The edits of a mutant of several changes do not share their operands.
    let edits = mutant.parts().flat_map(|part| part.edits);
    let mut probes = edits.map(|edit| edit.is_probed_exactly().then_some(&edit.probe));
    let probe = (probes.next().flatten()).filter(|&first| probes.all(|other| other == Some(first)));
    let samples = if probe.is_some() {
        &seen.samples[..]
    } else {
        &[]
    };
    let is_boolean = matches!(probe, Some(Probe::Returns { .. }))
        && descriptor::return_type(&mutant.descriptor) == "Z";
    verdict.evidence = Some(Box::new(Evidence {
        tests: (seen.nodes.iter().map(|&node| tree[node].name.clone())).collect(),
        test_count: seen.node_count,
        values: (samples.iter().map(|sample| values(sample, is_boolean))).collect(),
        differs_when: samples
            .first()
            .and_then(|sample| relation(sample.relations)),
        discarded: difference == Difference::Discarded,
        failed_at: None,
    }));
}

fn values(sample: &Sample, is_boolean: bool) -> Values {
    let [left, right, before, after] =
        (sample.values.each_ref()).map(|value| value.as_deref().map(String::from));
    let spell = |value: String| match is_boolean {
        true => (value != "0").to_string(),
        false => value,
    };
    Values {
        operands: left.into_iter().chain(right).collect(),
        before: before.map(spell),
        after: after.map(spell),
    }
}

fn relation(relations: u8) -> Option<Relation> {
    let spellings = [
        (LESS, Relation::Less),
        (LESS | EQUAL, Relation::AtMost),
        (EQUAL, Relation::Equal),
        (LESS | GREATER, Relation::Unequal),
        (GREATER | EQUAL, Relation::AtLeast),
        (GREATER, Relation::Greater),
    ];
    let found = spellings
        .iter()
        .find(|(set, _)| *set == relations & ORDERED);
    found.map(|&(_, relation)| relation)
}
