//! The bit masks behind default arguments. The default values themselves are the user's.
//!
//! ```java
//! static int f$default(int a, int b, int mask, Object unused) {
//!     if ((mask & 2) != 0) b = a + 1;
//!     return f(a, b);
//! }
//! ```

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, Rule};

pub static FILTER: Filter = Filter {
    name: "kotlin-default-arguments",
    reason: "kotlinc generated this code to fill in default arguments",
    rule: Rule::Kotlin(find),
};

fn is_stub(name: &str, descriptor: &str) -> bool {
    name.ends_with("$default")
        || descriptor.ends_with("ILkotlin/jvm/internal/DefaultConstructorMarker;)V")
}

pub(super) fn fills_in_defaults(method: &Method) -> bool {
    is_stub(method.name, method.descriptor) && method.class.is_synthetic(method.member)
}

fn find(method: &Method) -> Vec<Range<Label>> {
    let mut found: Vec<_> = find_all(method, mask_of_a_call).collect();
    if fills_in_defaults(method) {
        let mut start = 0;
        for value in find_all(method, default_value) {
            // The user's own `if (flags and 2 != 0)` lies within a value.
            if value.start >= start {
                found.push(start..value.start);
                start = value.end;
            }
        }
        found.push(start..method.positions().end);
    }
    found
}

/// What is computed when a bit of the mask is set, without the store that follows.
fn default_value(code: &mut Cursor) -> Option<Range<Label>> {
    let mask = code.local(op::ILOAD)?;
    require(code.method.variable_name(mask, code.position).is_none())?;
    require(code.int()?.count_ones() == 1)?;
    code.op(op::IAND)?;
    let end = code.jump(op::IFEQ)?;
    (code.position < end).then(|| code.position..end - 1)
}

/// The mask and the unused argument, after the zeros that hold the places of omitted arguments.
fn mask_of_a_call(code: &mut Cursor) -> Option<Range<Label>> {
    let (method, start) = (code.method, code.position);
    let omitted = code.int()?.count_ones() as usize;
    code.op(op::ACONST_NULL)?;
    let end = code.position;
    let callee = code.any_call()?;
    require(is_stub(callee.name, callee.descriptor))?;
    let before = (0..start)
        .rev()
        .take_while(|&at| Cursor::new(method, at).default_value().is_some());
    // With more zeros than that, some are the user's, and there is no telling which.
    let placeholders = if before.count() == omitted {
        omitted
    } else {
        0
    };
    Some(start - placeholders..end)
}
