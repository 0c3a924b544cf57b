//! Lets the agent's runtime replace an argument or the result of a method of the JDK.

use anyhow::{Context, Result, ensure};

use super::splice::Splice;
use super::{each_method, write};
use crate::bytecode::classfile::{ClassFile, Instruction, Kind, access, descriptor, op};

/// A static method whose result takes the place of its first argument. It names the hooked method's
/// parameters by their types, since their positions differ between JDKs.
#[derive(Clone, Copy)]
pub struct FilterHook {
    pub method: &'static str,
    /// Whether the first argument is the hooked method's result. Otherwise it is a parameter too.
    pub takes_result: bool,
    pub owner: &'static str,
    pub name: &'static str,
    pub descriptor: &'static str,
}

pub fn filter_values(class_bytes: &[u8], hook: &FilterHook) -> Result<Vec<u8>> {
    let class = ClassFile::parse(class_bytes).context("cannot read the class to hook")?;
    let mut pool = class.pool.clone();
    let bodies = each_method(&class, |_, method| {
        let first_slot = u16::from(method.member.access & access::STATIC == 0);
        let wanted = descriptor::parameters(hook.descriptor).skip(hook.takes_result.into());
        let own = method.member.descriptor(&class.pool);
        let locals = Option::<Vec<_>>::from_iter(wanted.map(|it| local(own, first_slot, it)));
        let Some(locals) = locals.filter(|_| method.name() == hook.method) else {
            return Ok(None);
        };
        let mut splice = Splice::new(method, &mut pool);
        splice.reserve_stack(2 * locals.len());
        let call = |splice: &mut Splice| {
            for &(kind, slot) in &locals {
                let opcode = kind.load_opcode();
                splice.emit(Instruction::Local { opcode, slot });
            }
            splice.call(hook.owner, hook.name, hook.descriptor)
        };
        if !hook.takes_result {
            call(&mut splice)?;
            let (opcode, slot) = (op::ASTORE, locals[0].1);
            splice.emit(Instruction::Local { opcode, slot });
        }
        for instruction in &method.code.instructions {
            splice.begin();
            if hook.takes_result && instruction.is_return() {
                call(&mut splice)?;
            }
            splice.keep();
        }
        splice.finish()
    })?;
    ensure!(
        bodies.iter().any(Option::is_some),
        "opflip has to watch {}.{}, which this JDK lacks",
        class.name(),
        hook.method
    );
    Ok(write(&class, &pool, &bodies))
}

/// The first parameter of that type.
fn local(method_descriptor: &str, mut slot: u16, wanted: &str) -> Option<(Kind, u16)> {
    for parameter in descriptor::parameters(method_descriptor) {
        let kind = Kind::of(parameter)?;
        if parameter == wanted {
            return Some((kind, slot));
        }
        slot += kind.slots();
    }
    None
}
