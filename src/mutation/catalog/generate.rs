//! Every change that the mutators offer to a method, before any filter.

use arcstr::ArcStr;
use fnv::FnvHashSet;
use smallvec::smallvec;

use crate::bytecode::analysis::{Method, pit_blocks, pit_indexes};
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators::Mutator;

/// Equal texts are taken from `texts`, or added to it.
pub(super) fn mutate<'a>(
    method: &Method,
    mutators: &[&'a Mutator],
    texts: &mut FnvHashSet<ArcStr>,
) -> Vec<(&'a Mutator, Mutant)> {
    let mut share = |text: &str| {
        texts.get(text).cloned().unwrap_or_else(|| {
            let shared = ArcStr::from(text);
            texts.insert(shared.clone());
            shared
        })
    };
    let indexes = pit_indexes::index_of_each_instruction(&method.code);
    let blocks = pit_blocks::block_of_each_instruction(&method.code);
    let [class, name, descriptor] =
        [method.class.name(), method.name, method.descriptor].map(&mut share);
    let source_file = method.class.source_file().map(&mut share);
    let mut mutants = Vec::new();
    for at in method.positions() {
        for &mutator in mutators {
            let Some(change) = (mutator.mutate)(method, at) else {
                continue;
            };
            let mutant = Mutant {
                id: String::new(),
                class: class.clone(),
                method_position: method.position,
                method: name.clone(),
                descriptor: descriptor.clone(),
                source_file: source_file.clone(),
                line: method.lines[at],
                mutator: mutator.report_name,
                description: share(&change.description),
                indexes: smallvec![indexes[at]],
                blocks: smallvec![blocks[at]],
                edits: vec![change.edit],
                elsewhere: Vec::new(),
                behaviour: None,
            };
            mutants.push((mutator, mutant));
        }
    }
    mutants
}
