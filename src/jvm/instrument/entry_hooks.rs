//! Puts calls at the start of methods, which is how the agent sees file changes and exits in the JDK.

use anyhow::{Context, Result, ensure};

use super::splice::Splice;
use super::{each_method, write};
use crate::bytecode::classfile::{ClassFile, Instruction, Kind, descriptor};

/// A static void call to make on entering a method.
#[derive(Debug, Clone, Copy)]
pub struct EntryHook<'a> {
    pub method: &'a str,
    /// `None` matches every overload.
    pub method_descriptor: Option<&'a str>,
    /// The slot to pass for each parameter of `descriptor`. In an instance method, 0 is `this`.
    pub locals_to_pass: &'a [u16],
    pub owner: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
}

#[derive(Debug, Clone)]
pub struct Hooked {
    pub bytes: Vec<u8>,
    /// For each hook, whether it matched a method. Native and abstract methods match none.
    pub matched: Vec<bool>,
}

pub fn call_on_entry(class_bytes: &[u8], hooks: &[EntryHook]) -> Result<Hooked> {
    for hook in hooks {
        let takes_the_locals =
            descriptor::parameters(hook.descriptor).count() == hook.locals_to_pass.len();
        ensure!(
            takes_the_locals && descriptor::return_type(hook.descriptor) == "V",
            "the hook {}{} must return void and take {} arguments",
            hook.name,
            hook.descriptor,
            hook.locals_to_pass.len()
        );
    }
    let class = ClassFile::parse(class_bytes).context("cannot read the class to hook")?;
    let mut pool = class.pool.clone();
    let mut matched = vec![false; hooks.len()];
    let bodies = each_method(&class, |_, method| {
        let mut splice = Splice::new(method, &mut pool);
        let own_descriptor = method.member.descriptor(&class.pool);
        for (hook, matched) in hooks.iter().zip(&mut matched) {
            if hook.method == method.name()
                && hook
                    .method_descriptor
                    .is_none_or(|wanted| wanted == own_descriptor)
            {
                *matched = true;
                splice.reserve_stack(2 * hook.locals_to_pass.len());
                for (kind, &slot) in descriptor::parameters(hook.descriptor)
                    .filter_map(Kind::of)
                    .zip(hook.locals_to_pass)
                {
                    splice.emit(Instruction::Local {
                        opcode: kind.load_opcode(),
                        slot,
                    });
                }
                splice.call(hook.owner, hook.name, hook.descriptor)?;
            }
        }
        for _ in &method.code.instructions {
            splice.begin();
            splice.keep();
        }
        splice.finish()
    });
    let bodies = bodies.with_context(|| format!("cannot hook {}", class.name()))?;
    Ok(Hooked {
        bytes: write(&class, &pool, &bodies),
        matched,
    })
}
