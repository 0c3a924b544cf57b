//! Reads an `invokedynamic`, and makes one that differs in one static argument.

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{BootstrapMethod, Constant, Instruction, Label, op};
use crate::mutation::mutant::{Argument, CallSite, Step};

pub(super) struct DynamicCall<'a> {
    method: &'a Method<'a>,
    index: u16,
    bootstrap: BootstrapMethod,
    /// The name of the bootstrap method, such as `metafactory`.
    pub factory: &'a str,
}

impl<'a> DynamicCall<'a> {
    pub fn at(method: &'a Method<'a>, at: Label) -> Option<Self> {
        let Instruction::Invoke {
            opcode: op::INVOKEDYNAMIC,
            index,
        } = method.code.instructions[at]
        else {
            return None;
        };
        let Constant::InvokeDynamic { bootstrap, .. } = method.class.pool.constant(index)? else {
            return None;
        };
        let all = method.class.bootstrap_methods().ok()?;
        let bootstrap = all.into_iter().nth(bootstrap.into())?;
        let Constant::MethodHandle { member, .. } = method.class.pool.constant(bootstrap.handle)?
        else {
            return None;
        };
        member
            .owner
            .starts_with("java/lang/invoke/")
            .then_some(Self {
                method,
                index,
                bootstrap,
                factory: member.name,
            })
    }

    pub fn argument(&self, position: usize) -> Option<Constant<'a>> {
        (self.method.class.pool).constant(*self.bootstrap.arguments.get(position)?)
    }

    pub fn with_argument(self, position: usize, argument: Argument) -> Step {
        Step::Dynamic(Box::new(CallSite {
            original: self.index,
            bootstrap: self.bootstrap,
            position,
            argument,
        }))
    }
}
