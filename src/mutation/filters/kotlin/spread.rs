//! The calls that gather the arguments of `listOf(first, *rest)` into one array.

use std::ops::Range;

use crate::bytecode::classfile::Label;
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, Rule, only};

pub static FILTER: Filter = Filter {
    name: "kotlin-spread",
    reason: "kotlinc generated this call for a `*` among arguments",
    rule: Rule::Kotlin(|method| find_all(method, builder_call).collect()),
};

fn builder_call(code: &mut Cursor) -> Option<Range<Label>> {
    let (at, owner) = (code.position, code.any_call()?.owner);
    require(owner.starts_with("kotlin/jvm/internal/") && owner.ends_with("SpreadBuilder"))?;
    Some(only(at))
}
