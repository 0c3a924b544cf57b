//! Source lines that call a logger, or another class named in `--avoid-calls-to`.

use std::collections::HashSet;
use std::ops::Range;

use super::{Filter, FilterContext, Rule, only};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;

pub(super) static FILTER: Filter = Filter {
    name: "logging",
    reason: "the line calls a logger (see --avoid-calls-to)",
    rule: Rule::Class(find),
};

fn find(context: &FilterContext) -> Vec<Vec<Range<Label>>> {
    let prefixes = context.scope.avoid_calls_to.iter();
    let prefixes: Vec<_> = prefixes.map(|prefix| prefix.replace('.', "/")).collect();
    let is_avoided = |method: &Method, at| {
        let avoids = |owner: &str| prefixes.iter().any(|prefix| owner.starts_with(prefix));
        method.callee(at).is_some_and(|callee| avoids(callee.owner))
    };
    // Gathered over the class, since a lambda that supplies a message is a method of its own.
    let mut lines = HashSet::new();
    for method in context.methods {
        let calls = method.positions().filter(|&at| is_avoided(method, at));
        lines.extend(calls.map(|at| method.lines[at]));
    }
    let in_method = |method: &Method| {
        let marked = method.positions().filter(|&at| match method.lines[at] {
            // Without line numbers the statement's extent is unknown, so only the call goes.
            0 => is_avoided(method, at),
            line => lines.contains(&line),
        });
        marked.map(only).collect()
    };
    context.methods.iter().map(in_method).collect()
}
