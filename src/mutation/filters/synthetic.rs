//! Bridges, accessors, helper classes and captured variables, which have no source.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, FilterContext, Rule, is_lambda, kotlin, only, scala};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, access, op};

pub(super) static FILTER: Filter = Filter {
    name: "synthetic",
    reason: "the compiler generated this method",
    rule: Rule::Methods(has_no_source),
};

pub(super) static FIELDS: Filter = Filter {
    name: "synthetic-field",
    reason: "the compiler generated this store of an outer instance or a captured variable",
    rule: Rule::Code(|method| match method.name {
        "<init>" => find_all(method, capture).collect(),
        _ => Vec::new(),
    }),
};

fn has_no_source(context: &FilterContext, method: &Method) -> bool {
    let class = context.class;
    // Kotlin's classes for the parts of a facade are synthetic too, but they are not nested.
    // Scala's for partial functions are too, and hold their cases.
    let is_helper_class = class.access & access::SYNTHETIC != 0
        && class.name().contains('$')
        && !scala::is_scala(class);
    // So is a lambda's method, but its body is the user's.
    let holds_source = || {
        is_lambda(method.name) && !method.member.is(access::BRIDGE)
            || context.authorship.is_moved(method)
            || (context.kotlin.is_some() && kotlin::holds_source(method))
    };
    is_helper_class || (class.is_synthetic(method.member) && !holds_source())
}

fn capture(code: &mut Cursor) -> Option<Range<Label>> {
    let (method, at) = (code.method, code.position);
    let field = method.own_field(code.field(op::PUTFIELD)?)?;
    require(method.class.is_synthetic(field))?;
    Some(only(at))
}
