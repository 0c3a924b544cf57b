//! Groovy classes, in which every call and operator goes through generated dispatch code.

use super::{Filter, FilterContext, Rule};
use crate::bytecode::analysis::Method;

pub(super) static FILTER: Filter = Filter {
    name: "groovy",
    reason: "the class was compiled from Groovy",
    rule: Rule::Methods(is_groovy),
};

fn is_groovy(context: &FilterContext, _: &Method) -> bool {
    context.class.interfaces().any(|name| {
        name.starts_with("groovy/lang/") || name.starts_with("org/codehaus/groovy/runtime")
    })
}
