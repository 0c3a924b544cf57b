//! What kotlinc adds to the user's code. The shapes are those of Kotlin 2, and mostly of 1.x too.

pub(super) mod accessors;
pub(super) mod assertion;
pub(super) mod coroutines;
pub(super) mod default_arguments;
pub(super) mod inlined;
pub(super) mod loops;
pub(super) mod no_line;
pub(super) mod null_checks;
pub(super) mod spread;
pub(super) mod unit;
pub(super) mod when;

use crate::bytecode::analysis::Method;
use crate::mutation::inline::{SourceMap, is_inline_function};

/// Whether a method that kotlinc marks as synthetic holds code that the user wrote.
pub(super) fn holds_source(method: &Method) -> bool {
    method.name.ends_with("$suspendImpl")
        || default_arguments::fills_in_defaults(method)
        || is_inline_function(method)
}

/// Whether the method is the compiler's, though a default value or a lambda in it is the user's.
pub(super) fn only_hosts_source(method: &Method, sources: &SourceMap) -> bool {
    default_arguments::fills_in_defaults(method) || sources.is_copied_class()
}
