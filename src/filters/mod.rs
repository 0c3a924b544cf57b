//! What is not worth mutating, and why. Filters only mark code; the catalog acts on the marks.

mod annotated;
mod assertion;
mod cursor;
mod enum_members;
mod excluded_methods;
pub mod finally;
mod for_each;
mod groovy;
mod kotlin;
mod logging;
mod lombok;
mod loop_counter;
mod minus_one;
mod non_null;
mod record_members;
mod same_return;
mod string_switch;
mod synthetic;
mod try_with_resources;

use std::ops::Range;

use crate::analysis::Method;
use crate::classfile::{ClassFile, Label};
use crate::config::Scope;
use crate::mutators::Mutator;
use crate::program::Program;

/// Where several apply, the first gives the reason.
static FILTERS: [&Filter; 18] = [
    &excluded_methods::FILTER,
    &synthetic::FILTER,
    &annotated::FILTER,
    &groovy::FILTER,
    &kotlin::FILTER,
    &enum_members::FILTER,
    &record_members::FILTER,
    &assertion::FILTER,
    &try_with_resources::FILTER,
    &string_switch::FILTER,
    &for_each::FILTER,
    &lombok::FILTER,
    &loop_counter::FILTER,
    &logging::FILTER,
    &non_null::FILTER,
    &minus_one::FILTER,
    &same_return::ALWAYS,
    &same_return::ON_ONE_PATH,
];

#[derive(Debug)]
pub struct Filter {
    pub name: &'static str,
    pub reason: &'static str,
    rule: Rule,
}

impl Filter {
    /// Whether this is one of the options that say which code the run is about.
    pub fn narrows_scope(&self) -> bool {
        self.name == excluded_methods::FILTER.name
    }
}

#[derive(Debug)]
enum Rule {
    /// Whole methods.
    Methods(fn(&Subject, &Method) -> bool),
    /// Runs of instructions, found within one method.
    Code(fn(&Method) -> Vec<Range<Label>>),
    /// The same for each of the subject's methods in turn, when the whole class must be seen.
    Class(fn(&Subject) -> Vec<Vec<Range<Label>>>),
    /// One mutator's change to one instruction.
    Mutant(fn(&Subject, &Method, &Mutator, Label) -> bool),
}

/// The class being filtered, in its surroundings.
pub struct Subject<'a> {
    pub program: &'a Program,
    pub scope: &'a Scope,
    pub class: &'a ClassFile,
    pub methods: &'a [Method<'a>],
}

impl Subject<'_> {
    /// For each method, the filter that leaves out each of its instructions, if one does.
    pub fn mark_code(&self) -> Vec<Vec<Option<&'static Filter>>> {
        let methods = || self.methods.iter();
        let mut marks: Vec<_> = methods().map(|m| vec![None; m.positions().len()]).collect();
        for filter in FILTERS {
            let found = match filter.rule {
                Rule::Methods(test) => methods().map(|m| whole(m, test(self, m))).collect(),
                Rule::Code(find) => methods().map(find).collect(),
                Rule::Class(find) => find(self),
                Rule::Mutant(_) => continue,
            };
            for (marks, ranges) in marks.iter_mut().zip(found) {
                for position in ranges.into_iter().flatten() {
                    marks[position].get_or_insert(filter);
                }
            }
        }
        marks
    }

    /// The filter that leaves out this one mutant of code that is otherwise mutated.
    pub fn filter_of_mutant(
        &self,
        method: &Method,
        mutator: &Mutator,
        at: Label,
    ) -> Option<&'static Filter> {
        FILTERS.into_iter().find(|filter| match filter.rule {
            Rule::Mutant(test) => test(self, method, mutator, at),
            _ => false,
        })
    }
}

/// All of the method's code, or none of it.
fn whole(method: &Method, marked: bool) -> Vec<Range<Label>> {
    marked.then(|| method.positions()).into_iter().collect()
}

fn only(position: Label) -> Range<Label> {
    position..position + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_filter() {
        let manual = include_str!("../../docs/mutators.md");
        for Filter { name, .. } in FILTERS {
            assert!(manual.contains(&format!("| `{name}` |")), "{name}");
        }
    }
}
