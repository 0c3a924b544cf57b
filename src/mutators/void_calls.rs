//! Removes a call to a void method. Its receiver and arguments are still evaluated.

use super::{Change, Mutator, pit_name};
use crate::analysis::Method;
use crate::classfile::{Kind, Label, descriptor, op};
use crate::mutant::{Edit, Probe, Step};

pub static VOID_METHOD_CALLS: Mutator = Mutator {
    id: "VOID_METHOD_CALLS",
    report_name: pit_name!("VoidMethodCallMutator"),
    mutate,
};

fn mutate(method: &Method, at: Label) -> Option<Change> {
    let callee = method.callee(at)?;
    if callee.name == "<init>" || descriptor::return_type(callee.descriptor) != "V" {
        return None;
    }
    let receiver = (method.opcode(at) != op::INVOKESTATIC).then_some(Kind::Reference);
    let arguments = descriptor::parameters(callee.descriptor).filter_map(Kind::of);
    let operands = receiver.into_iter().chain(arguments);
    let mut pops: Vec<_> = operands
        .map(|kind| Step::simple(kind.pop_opcode()))
        .collect();
    pops.reverse();
    if pops.is_empty() {
        pops.push(Step::simple(op::NOP));
    }
    Some(Change {
        edit: Edit::at(at, pops, Probe::Always),
        description: format!("removed call to {}::{}", callee.owner, callee.name),
    })
}
