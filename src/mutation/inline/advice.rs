//! AspectJ copies an around advice into each class that it applies to, with the advice's own lines.
//! Tests then run only the copies.

use std::collections::{BTreeSet, HashMap};

use memchr::memmem;

use super::template::kind_of;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, descriptor};
use crate::bytecode::program::Program;
use crate::mutation::mutant::{Edit, Mutant};
use crate::mutation::mutators;

const SUFFIX: &str = "$advice";

/// Adds to each mutant of an advice the edits to its copies. The mutants are sorted by class.
pub fn edit_advice_copies(program: &Program, mutants: &mut [Mutant]) {
    let finder = memmem::Finder::new(SUFFIX);
    let woven = program
        .classes()
        .filter(|it| finder.find(&it.bytes).is_some());
    let mut aspects = HashMap::new();
    for class in woven.filter_map(|class| class.parse().ok()) {
        let methods = Method::all_of(&class, program).unwrap_or_default();
        for copy in methods.iter().filter(|it| it.name.ends_with(SUFFIX)) {
            // It takes the aspect as a parameter.
            let objects = descriptor::parameters(copy.descriptor).filter(|it| it.starts_with('L'));
            // The advised class is a parameter too, and may have a method on the same lines.
            let mut names = BTreeSet::from_iter(objects.map(descriptor::class_name));
            names.retain(|&name| {
                *aspects
                    .entry(name.to_owned())
                    .or_insert_with(|| is_aspect(program, name))
            });
            for name in names {
                let start = mutants.partition_point(|it| *it.class < *name);
                let end = mutants.partition_point(|it| *it.class <= *name);
                edit_copy(program, copy, &mut mutants[start..end]);
            }
        }
    }
}

fn is_aspect(program: &Program, name: &str) -> bool {
    let class = program.get(name).and_then(|it| it.parse().ok());
    class.is_some_and(|it| {
        it.methods
            .iter()
            .any(|method| method.name(&it.pool) == "aspectOf")
    })
}

/// Takes the mutants of the aspect.
fn edit_copy(program: &Program, copy: &Method, mutants: &mut [Mutant]) -> Option<()> {
    let aspect = program.get(&mutants.first()?.class)?.parse().ok()?;
    let lines = |method: &Method| BTreeSet::from_iter(method.lines.iter().copied());
    let methods = Method::all_of(&aspect, program).ok()?;
    let advice =
        (methods.iter()).find(|it| !it.name.ends_with(SUFFIX) && lines(it) == lines(copy))?;
    for mutant in mutants
        .iter_mut()
        .filter(|it| it.method_position == advice.position)
    {
        let mutate = mutators::with_report_name(mutant.mutator)?.mutate;
        let in_copy = |edit: &Edit| mutate(copy, counterpart(advice, edit.range.end - 1, copy)?);
        for change in Vec::from_iter(mutant.edits.iter().filter_map(in_copy)) {
            mutant.add_edit(copy.class.name(), copy.position, change.edit);
        }
    }
    Some(())
}

/// The instruction that has the same line, kind and rank.
fn counterpart(advice: &Method, at: Label, copy: &Method) -> Option<Label> {
    let (line, kind) = (advice.lines[at], kind_of(advice, at));
    let [own, copied] = [advice, copy].map(|method| {
        let is_alike = |&it: &Label| method.lines[it] == line && kind_of(method, it) == kind;
        Vec::from_iter(method.positions().filter(is_alike))
    });
    let rank = own.binary_search(&at).ok()?;
    (own.len() == copied.len()).then(|| copied[rank])
}
