//! Code to which kotlinc gives no line, such as the members of a data class or a value class, and
//! those that `by` delegates.

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;
use crate::mutation::filters::{Filter, FilterContext, Rule, only};

pub static FILTER: Filter = Filter {
    name: "kotlin",
    reason: "kotlinc generated this code",
    rule: Rule::Class(find),
};

fn find(context: &FilterContext) -> Vec<Vec<Range<Label>>> {
    // In a class stripped of its lines, having none says nothing.
    let has_lines = context.methods.iter().any(|m| !m.code.lines.is_empty());
    let is_helper = || {
        let superclass = context.class.super_name().unwrap_or_default();
        superclass.ends_with("/jvm/internal/ContinuationImpl")
            || context.class.name().contains("$sam$")
    };
    // The facade of several files only forwards to them, and has no source of its own.
    let is_facade = context.kotlin.is_some()
        && context.class.source_file().is_none()
        && context.methods.iter().all(forwards);
    if context.kotlin.is_none() || !(has_lines || is_helper() || is_facade) {
        return Vec::new();
    }
    let without_line = |method: &Method| {
        let positions = method.positions();
        let positions = positions.filter(|&at| method.lines[at] == 0 || is_facade);
        positions.map(only).collect()
    };
    context.methods.iter().map(without_line).collect()
}

fn forwards(method: &Method) -> bool {
    let mut callees = method.positions().filter_map(|at| method.callee(at));
    let part = format!("{}__", method.class.name());
    callees
        .next()
        .is_some_and(|callee| callee.owner.starts_with(&part))
}
