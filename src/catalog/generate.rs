//! Every change that the mutators offer to a method, before any filter.

use crate::analysis::{Method, pit_blocks, pit_indexes};
use crate::mutant::Mutant;
use crate::mutators::Mutator;

pub(super) fn mutate<'a>(method: &Method, mutators: &[&'a Mutator]) -> Vec<(&'a Mutator, Mutant)> {
    let indexes = pit_indexes::index_of_each_instruction(&method.code);
    let blocks = pit_blocks::block_of_each_instruction(&method.code);
    let mut mutants = Vec::new();
    for at in method.positions() {
        for &mutator in mutators {
            let Some(change) = (mutator.mutate)(method, at) else {
                continue;
            };
            let mutant = Mutant {
                id: String::new(),
                class: method.class.name().to_owned(),
                method_position: method.position,
                method: method.name.to_owned(),
                descriptor: method.descriptor.to_owned(),
                source_file: method.class.source_file().map(str::to_owned),
                line: method.lines[at],
                mutator: mutator.report_name,
                description: change.description,
                indexes: vec![indexes[at]],
                blocks: vec![blocks[at]],
                edits: vec![change.edit],
                elsewhere: Vec::new(),
                behaviour: None,
            };
            mutants.push((mutator, mutant));
        }
    }
    mutants
}
