//! Combines several mutants into one that has all their changes.

use std::collections::BTreeMap;

use super::{ids, order};
use crate::mutation::mutant::{Edit, Mutant, Step};

const MUTATOR: &str = "dev.opflip.mutators.HIGHER_ORDER";

/// Each mutant goes into at most one group of `size`, with those nearest to it in the list: of its own
/// class if there are enough, since a row of the report shows one place.
pub(super) fn combine(mutants: Vec<Mutant>, size: usize) -> Vec<Mutant> {
    let mut by_class = BTreeMap::<_, Vec<_>>::new();
    for mutant in mutants {
        by_class
            .entry(mutant.class.clone())
            .or_default()
            .push(mutant);
    }
    let mut combined = Vec::new();
    let mut group = |mutants: Vec<Mutant>| {
        let mut open: Vec<Vec<Mutant>> = Vec::new();
        for mutant in mutants {
            let fitting = open
                .iter()
                .position(|group| !group.iter().any(|other| clash(&mutant, other)));
            let place = fitting.unwrap_or_else(|| {
                open.push(Vec::new());
                open.len() - 1
            });
            open[place].push(mutant);
            if open[place].len() == size {
                combined.push(join(open.remove(place)));
            }
        }
        open.into_iter().flatten()
    };
    let left_over = by_class.into_values().flat_map(&mut group).collect();
    drop(group(left_over));
    combined
}

fn clash(a: &Mutant, b: &Mutant) -> bool {
    let enters = |edit: &Edit, other: &Edit| {
        let mut targets = edit.replacement.iter().flat_map(|step| match step {
            Step::Instruction(instruction) => instruction.targets().collect(),
            _ => Vec::new(),
        });
        other.range.contains(&edit.range.start)
            || targets.any(|target| other.range.start < target && target < other.range.end)
    };
    let mut pairs = a.parts().flat_map(|a| b.parts().map(move |b| (a, b)));
    pairs.any(|(a, b)| {
        (a.class, a.method_position) == (b.class, b.method_position)
            && (a.edits.iter()).any(|a| b.edits.iter().any(|b| enters(a, b) || enters(b, a)))
    })
}

/// It is reported where its first change is.
fn join(mut group: Vec<Mutant>) -> Mutant {
    group.sort_by(|a, b| (&a.class, a.line, order(a)).cmp(&(&b.class, b.line, order(b))));
    let mut joined = Mutant {
        id: ids::combine(&Vec::from_iter(
            group.iter().map(|mutant| mutant.id.as_str()),
        )),
        mutator: MUTATOR,
        behaviour: None,
        ..group[0].clone()
    };
    for other in &group[1..] {
        let place = match other.class == joined.class {
            true => "line ".into(),
            false => format!("{}:", other.class.replace('/', ".")),
        };
        let (first, line, next) = (&joined.description, other.line, &other.description);
        joined.description = format!("{first}; and at {place}{line}, {next}").into();
        joined.indexes.extend_from_slice(&other.indexes);
        joined.blocks.extend_from_slice(&other.blocks);
        for part in other.parts() {
            for edit in part.edits {
                joined.add_edit(part.class, part.method_position, edit.clone());
            }
        }
    }
    joined
}
