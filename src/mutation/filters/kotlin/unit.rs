//! The `Unit` that a lambda or a suspend function returns when it returns nothing.

use std::ops::Range;

use crate::bytecode::classfile::{Label, op};
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, Rule};

pub static FILTER: Filter = Filter {
    name: "kotlin-unit",
    reason: "kotlinc generated this return of Unit",
    rule: Rule::Kotlin(|method| find_all(method, return_unit).collect()),
};

fn return_unit(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    require(code.field(op::GETSTATIC)?.owner == "kotlin/Unit")?;
    code.op(op::ARETURN)?;
    Some(start..code.position)
}
