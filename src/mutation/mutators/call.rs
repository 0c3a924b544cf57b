//! A call as the mutators of calls see it, and the ways to do without it.

use super::{DescribedEdit, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Instruction, Kind, Label, MemberRef, descriptor, op};
use crate::mutation::mutant::{Edit, Probe, Step, Symbol};

pub(super) struct Call<'a> {
    at: Label,
    pub opcode: u8,
    pub callee: MemberRef<'a>,
    is_on_interface: bool,
}

impl<'a> Call<'a> {
    /// Any call but an `invokedynamic`.
    pub fn at(method: &Method<'a>, at: Label) -> Option<Self> {
        let Instruction::Invoke { opcode, index } = method.code.instructions[at] else {
            return None;
        };
        let (callee, is_on_interface) = match method.class.pool.constant(index)? {
            Constant::Method(callee) => (callee, false),
            Constant::InterfaceMethod(callee) => (callee, true),
            _ => return None,
        };
        Some(Self {
            at,
            opcode,
            callee,
            is_on_interface,
        })
    }

    pub fn has_receiver(&self) -> bool {
        self.opcode != op::INVOKESTATIC
    }

    pub fn parameters(&self) -> Vec<&'a str> {
        descriptor::parameters(self.callee.descriptor).collect()
    }

    pub fn return_type(&self) -> &'a str {
        descriptor::return_type(self.callee.descriptor)
    }

    /// The receiver, if there is one, and the arguments.
    pub fn operands(&self) -> Vec<Kind> {
        let receiver = self.has_receiver().then_some(Kind::Reference);
        let arguments = descriptor::parameters(self.callee.descriptor).filter_map(Kind::of);
        receiver.into_iter().chain(arguments).collect()
    }

    /// Whether the receiver could stand for the result.
    pub fn returns_own_class(&self) -> bool {
        let returned = self.return_type();
        self.has_receiver()
            && returned.starts_with('L')
            && descriptor::class_name(returned) == self.callee.owner
    }

    /// Whether a call does anything cannot be told without making it, so no probe can be tighter.
    pub fn replaced(&self, replacement: Vec<Step>, description: String) -> DescribedEdit {
        DescribedEdit {
            edit: Edit::at(self.at, replacement, Probe::Always),
            description,
        }
    }

    /// Drops the operands and pushes `result`.
    pub fn removed(&self, operands: &[Kind], result: Option<Step>) -> DescribedEdit {
        let mut replacement = steps::drop_all(operands);
        replacement.extend(result);
        if replacement.is_empty() {
            replacement = steps::nothing();
        }
        let MemberRef { owner, name, .. } = self.callee;
        self.replaced(replacement, format!("removed call to {owner}::{name}"))
    }

    /// Lets the operand at `kept` stand for the result.
    pub fn bypassed(&self, kept: usize, description: String) -> DescribedEdit {
        self.replaced(steps::keep_one(&self.operands(), kept), description)
    }

    /// Calls the method of this name that has the same owner and descriptor.
    pub fn redirected(&self, name: &str, description: String) -> DescribedEdit {
        let call = Step::Invoke {
            opcode: self.opcode,
            member: Symbol::boxed(self.callee.owner, name, self.callee.descriptor),
            interface: self.is_on_interface,
        };
        self.replaced(vec![call], description)
    }
}
