//! What is not worth mutating, and why. Filters only mark code; the catalog acts on the marks.

mod annotated;
mod assertion;
mod cursor;
mod endless_loop;
mod enum_members;
mod enum_switch;
mod equals_shortcut;
mod excluded_methods;
mod final_default;
pub mod finally;
mod for_each;
pub mod generated;
mod groovy;
mod kotlin;
mod lambdas;
mod logging;
mod lombok;
mod loop_counter;
pub mod non_null;
mod null_check;
mod pattern_switch;
pub mod proved;
mod record_members;
mod same_return;
pub mod scala;
pub mod silenced;
mod string_switch;
mod synthetic;
mod try_with_resources;

use std::ops::Range;

pub use self::lambdas::is_lambda;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{ClassFile, Label};
use crate::bytecode::program::Program;
use crate::mutation::Scope;
use crate::mutation::inline::{LibraryCall, SourceMap};
use crate::mutation::mutant::Edit;
use crate::mutation::mutators::{Mutator, functional};
use crate::mutation::source::Authorship;

/// Where several apply, the first gives the reason.
static FILTERS: &[&Filter] = &[
    &excluded_methods::FILTER,
    &generated::FILE,
    &generated::CLASS,
    &synthetic::FILTER,
    &annotated::FILTER,
    &groovy::FILTER,
    &scala::FILTER,
    &kotlin::assertion::FILTER,
    &kotlin::inlined::FILTER,
    &kotlin::null_checks::FILTER,
    &kotlin::coroutines::FILTER,
    &kotlin::no_line::FILTER,
    &kotlin::accessors::FILTER,
    &kotlin::default_arguments::FILTER,
    &kotlin::when::FILTER,
    &kotlin::loops::FILTER,
    &kotlin::spread::FILTER,
    &kotlin::unit::FILTER,
    &synthetic::FIELDS,
    &enum_members::FILTER,
    &record_members::FILTER,
    &assertion::FILTER,
    &try_with_resources::FILTER,
    &string_switch::FILTER,
    &enum_switch::FILTER,
    &pattern_switch::FILTER,
    &null_check::FILTER,
    &for_each::FILTER,
    &lombok::FILTER,
    &loop_counter::FILTER,
    &logging::FILTER,
    &non_null::FILTER,
    &endless_loop::FILTER,
    &equals_shortcut::FILTER,
    &final_default::FILTER,
    &same_return::ALWAYS,
    &same_return::ON_ONE_PATH,
    &proved::IDENTITY,
    &proved::UNUSED_VALUE,
    &proved::EQUAL_OPERANDS,
    &proved::KNOWN_VALUES,
    UNMATCHED_IN_COPIES,
    &generated::CODE,
    &generated::DECLARATION,
    &silenced::BY_USER,
];

pub static INLINED_COPY: &Filter = &kotlin::inlined::FILTER;
pub static UNMATCHED_IN_COPIES: &Filter = &kotlin::inlined::UNMATCHED;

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
    Methods(fn(&FilterContext, &Method) -> bool),
    /// Runs of instructions, found within one method.
    Code(fn(&Method) -> Vec<Range<Label>>),
    /// The same, in Kotlin classes only.
    Kotlin(fn(&Method) -> Vec<Range<Label>>),
    /// The same for each of the subject's methods in turn, when the whole class must be seen.
    Class(fn(&FilterContext) -> Vec<Vec<Range<Label>>>),
    /// One mutator's edit.
    Mutant(fn(&FilterContext, &Method, &Mutator, &Edit) -> bool),
    /// The catalog decides, from more than one class's code.
    Elsewhere,
}

/// The class being filtered, in its surroundings.
pub struct FilterContext<'a> {
    pub program: &'a Program,
    pub scope: &'a Scope,
    pub class: &'a ClassFile,
    pub methods: &'a [Method<'a>],
    /// `None` unless the class is Kotlin's.
    pub kotlin: Option<&'a SourceMap<'a>>,
    pub authorship: &'a Authorship<'a>,
}

impl FilterContext<'_> {
    /// For each method, the filter that leaves out each of its instructions, if one does.
    pub fn mark_code(&self) -> Vec<Vec<Option<&'static Filter>>> {
        let methods = || self.methods.iter();
        let mut marks: Vec<_> = methods().map(|m| vec![None; m.positions().len()]).collect();
        for &filter in FILTERS {
            let found = match filter.rule {
                Rule::Methods(test) => methods().map(|m| whole(m, test(self, m))).collect(),
                Rule::Code(find) => methods().map(find).collect(),
                Rule::Kotlin(find) if self.kotlin.is_some() => methods().map(find).collect(),
                Rule::Class(find) => find(self),
                Rule::Kotlin(_) | Rule::Mutant(_) | Rule::Elsewhere => continue,
            };
            for (marks, ranges) in marks.iter_mut().zip(found) {
                for position in ranges.into_iter().flatten() {
                    marks[position].get_or_insert(filter);
                }
            }
        }
        marks
    }

    /// The filter that leaves out this edit, given the method's part of [`Self::mark_code`].
    pub fn filter_of(
        &self,
        method: &Method,
        marks: &[Option<&'static Filter>],
        mutator: &Mutator,
        edit: &Edit,
    ) -> Option<&'static Filter> {
        let marks = &marks[edit.range.clone()];
        // A body that is replaced as a whole is the user's if any of it is.
        let is_users_body = edit.range == method.positions()
            && marks.iter().any(Option::is_none)
            && !self
                .kotlin
                .is_some_and(|sources| kotlin::only_hosts_source(method, sources));
        let is_users_call = |filter: &Filter| {
            let at = edit.range.start;
            filter.name == kotlin::inlined::FILTER.name
                && functional::changes_inlined_calls(mutator)
                && (LibraryCall::at(method, at).or_else(|| LibraryCall::testing_at(method, at)))
                    .is_some()
        };
        let of_code = marks.iter().find_map(|mark| *mark);
        let of_code = of_code.filter(|filter| !is_users_body && !is_users_call(filter));
        of_code.or_else(|| {
            FILTERS.iter().copied().find(|filter| match filter.rule {
                Rule::Mutant(test) => test(self, method, mutator, edit),
                _ => false,
            })
        })
    }
}

/// The runs of instructions that a filter knows by their shape alone. Most are a compiler's own.
pub fn idioms(method: &Method) -> impl Iterator<Item = Range<Label>> {
    FILTERS.iter().flat_map(|filter| match filter.rule {
        Rule::Code(find) => find(method),
        _ => Vec::new(),
    })
}

/// The same for Kotlin.
pub fn kotlin_idioms(method: &Method) -> impl Iterator<Item = Range<Label>> {
    let of_kotlin = FILTERS.iter().flat_map(|filter| match filter.rule {
        Rule::Kotlin(find) => find(method),
        _ => Vec::new(),
    });
    of_kotlin
        .chain(idioms(method))
        .chain(kotlin::inlined::without_own_lines(method))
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
        let manual = include_str!("../../../docs/filters.md");
        for Filter { name, .. } in FILTERS {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
