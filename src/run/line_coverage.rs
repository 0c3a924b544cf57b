//! Which lines of the mutated classes the tests run.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::bytecode::analysis::pit_blocks;
use crate::bytecode::program::Program;
use crate::jvm::instrument::Forms;
use crate::mutation::inline::SourceMap;
use crate::verdict::block_coverage::BlockCoverage;
use crate::verdict::outcome::ClassLines;

/// A line is covered if a block on it is reached, or a block of a copy that Kotlin has inlined.
pub fn line_coverage(forms: &Forms, program: &Program, blocks: &BlockCoverage) -> Vec<ClassLines> {
    let reached = blocks.classes.par_iter().filter_map(|(class, methods)| {
        let file = program.get(&class.replace('.', "/"))?.parse().ok()?;
        let (inlined, mut found) = (SourceMap::of(&file), HashSet::new());
        for member in &file.methods {
            let name = [member.name(&file.pool), member.descriptor(&file.pool)].concat();
            let (Some(reached), Ok(Some(code))) = (methods.get(&name), file.code(member)) else {
                continue;
            };
            let numbers = pit_blocks::block_of_each_instruction(&code);
            let lines = code.line_of_each_instruction().into_iter().zip(numbers);
            for (line, _) in lines.filter(|(_, block)| reached.contains_key(block)) {
                let copied = inlined.as_ref().and_then(|it| it.copied_from(line));
                found.insert(copied.unwrap_or((file.name(), line)));
            }
        }
        Some(Vec::from_iter(
            found
                .into_iter()
                .map(|(class, line)| (class.to_owned(), line)),
        ))
    });
    let reached: HashSet<_> = reached.flatten().collect();
    let of_class = |lines: &[(String, u32)]| {
        let (covered, missed): (Vec<_>, Vec<_>) = lines.iter().partition(|it| reached.contains(it));
        ClassLines {
            module: None,
            class: lines[0].0.replace('/', "."),
            covered: covered.iter().map(|(_, line)| *line).collect(),
            missed: missed.iter().map(|(_, line)| *line).collect(),
        }
    };
    forms
        .lines()
        .chunk_by(|a, b| a.0 == b.0)
        .map(of_class)
        .collect()
}
