//! Names for mutants and test classes that last from one compilation to the next.

use anyhow::Result;
use rayon::prelude::*;

use crate::bytecode::classfile::{ClassFile, Spelling};
use crate::bytecode::program::Program;
use crate::mutation::mutant::{Mutant, Part, Step};
use crate::reuse::inputs::Input;
use crate::reuse::tracer::Index;
use crate::storage::{Digest, Digester};

/// Each mutant's edits, spelled out. An id will not do: it passes to the next mutant of its kind
/// when a filter takes one away.
pub fn of_mutants(mutants: &[Mutant], program: &Program) -> Result<Vec<Digest>> {
    let by_class = mutants.par_chunk_by(|a, b| a.class == b.class);
    let keys = by_class.map(|mutants| {
        let mut parsed = std::collections::HashMap::new();
        let mut keys = Vec::new();
        for mutant in mutants {
            let mut digester = Digester::default();
            digester.add(mutant.mutator).add(&mutant.description);
            for part in mutant.parts() {
                if let (false, Some(class)) =
                    (parsed.contains_key(part.class), program.get(part.class))
                {
                    let file = class.parse()?;
                    parsed.insert(part.class, (file.bootstrap_methods()?, file));
                }
                if let Some((bootstraps, file)) = parsed.get(part.class) {
                    digester.add(spell(part, file, Spelling::new(file, bootstraps)));
                }
            }
            keys.push(digester.finish());
        }
        Ok(keys)
    });
    Ok(keys.collect::<Result<Vec<_>>>()?.concat())
}

fn spell(part: Part, file: &ClassFile, mut spelling: Spelling) -> Vec<u8> {
    let method = &file.methods[part.method_position];
    for text in [
        part.class,
        method.name(&file.pool),
        method.descriptor(&file.pool),
    ] {
        spelling.text(text);
    }
    for edit in part.edits {
        for number in [edit.range.start, edit.range.end, edit.replacement.len()] {
            spelling.number(number);
        }
        for step in &edit.replacement {
            match step {
                Step::Instruction(instruction) => spelling.instruction(instruction),
                Step::Dynamic(site) => {
                    spelling.constant(site.original);
                    spelling.text(&format!("{} {:?}", site.position, site.argument));
                }
                by_name => spelling.text(&format!("{by_name:?}")),
            }
        }
    }
    spelling.bytes
}

/// Of the class's own files, nested classes included.
pub fn version(dotted_name: &str, index: &Index) -> Digest {
    let class = index.class(&dotted_name.replace('.', "/"));
    let files = class.into_iter().flat_map(|class| index.with_nested(class));
    Digest::of_all(
        files.filter_map(|id| match &index.inputs[id as usize].input {
            Input::Class(name) => Some(&index.program.get(name)?.bytes),
            _ => None,
        }),
    )
}
