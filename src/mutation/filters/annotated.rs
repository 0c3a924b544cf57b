//! Classes and methods marked as generated or as not to be mutated, with the lambdas they create.

use std::ops::Range;

use super::cursor::{Cursor, find_all};
use super::{Filter, FilterContext, Rule, whole};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{BootstrapMethod, Constant, Label};

pub(super) static FILTER: Filter = Filter {
    name: "annotated",
    reason: "annotated as Generated, DoNotMutate or CoverageIgnore",
    rule: Rule::Class(find),
};

const ENDINGS: [&str; 3] = ["Generated", "DoNotMutate", "CoverageIgnore"];

fn find(context: &FilterContext) -> Vec<Vec<Range<Label>>> {
    let FilterContext { class, methods, .. } = *context;
    let whole_class = has_mark(&class.annotations(&class.attributes).unwrap_or_default());
    // Lombok moves the user's initialiser of a `@Builder.Default` field to a method of its own.
    let is_marked = |method: &Method| {
        whole_class || (has_mark(&method.annotations()) && !method.name.starts_with("$default$"))
    };
    let mut marked: Vec<_> = methods.iter().map(is_marked).collect();

    let bootstraps = class.bootstrap_methods().unwrap_or_default();
    let mut creators: Vec<_> = (0..methods.len())
        .filter(|&number| marked[number])
        .collect();
    while let Some(creator) = creators.pop() {
        for lambda in lambdas_of(&methods[creator], methods, &bootstraps) {
            if !marked[lambda] {
                marked[lambda] = true;
                creators.push(lambda);
            }
        }
    }
    methods
        .iter()
        .zip(marked)
        .map(|(method, marked)| whole(method, marked))
        .collect()
}

fn has_mark(annotations: &[&str]) -> bool {
    annotations
        .iter()
        .any(|name| ENDINGS.iter().any(|ending| name.ends_with(ending)))
}

/// The places in `methods` of the lambda bodies that `creator` refers to.
fn lambdas_of(creator: &Method, methods: &[Method], bootstraps: &[BootstrapMethod]) -> Vec<usize> {
    let class = creator.class;
    let body = |&argument| {
        let Constant::MethodHandle { member, .. } = class.pool.constant(argument)? else {
            return None;
        };
        methods.iter().position(|method| {
            (class.name(), method.name, method.descriptor)
                == (member.owner, member.name, member.descriptor)
                && class.is_synthetic(method.member)
        })
    };
    find_all(creator, Cursor::dynamic_call)
        .filter_map(|number| bootstraps.get(number))
        .flat_map(|bootstrap| &bootstrap.arguments)
        .filter_map(body)
        .collect()
}
