//! Code to which kotlinc gives no line, such as a data class's `equals`.

use std::ops::Range;

use super::{Filter, Rule, Subject, only};
use crate::analysis::Method;
use crate::classfile::Label;

pub(super) static FILTER: Filter = Filter {
    name: "kotlin",
    reason: "kotlinc generated this code",
    rule: Rule::Class(find),
};

fn find(subject: &Subject) -> Vec<Vec<Range<Label>>> {
    let is_kotlin = subject
        .class
        .source_file()
        .is_some_and(|name| name.ends_with(".kt"));
    // In a class stripped of its lines, having none says nothing.
    let has_lines = subject
        .methods
        .iter()
        .any(|method| !method.code.lines.is_empty());
    if !(is_kotlin && has_lines) {
        return Vec::new();
    }
    let without_line = |method: &Method| {
        let positions = method.positions().filter(|&at| method.lines[at] == 0);
        positions.map(only).collect()
    };
    subject.methods.iter().map(without_line).collect()
}
