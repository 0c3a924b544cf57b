//! Makes pure static methods remember their results, through `Memo.java`.

use anyhow::{Context, Result};

use super::splice::{MethodBody, Splice};
use super::{each_method, write};
use crate::bytecode::classfile::{self, ClassFile, Constant, Instruction, descriptor, op};

const MEMO: &str = "java/opflip/Memo";
const KEY: &str = "ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;";
const KEY_ARGUMENTS: u16 = 3;

/// `methods` are names and descriptors. Each takes up to three objects, of which the first is a class
/// or a member, and returns an immutable object. Those that the class lacks are passed over.
pub fn memoize(class_bytes: &[u8], methods: &[(&str, &str)]) -> Result<Vec<u8>> {
    let class = ClassFile::parse(class_bytes).context("cannot read the class to memoize")?;
    let mut pool = class.pool.clone();
    let bodies = each_method(&class, |_, method| {
        let signature = (method.name(), method.member.descriptor(&class.pool));
        match methods.iter().position(|&wanted| wanted == signature) {
            Some(number) => rewrite(Splice::new(method, &mut pool), number, signature.1),
            None => Ok(None),
        }
    })?;
    Ok(write(&class, &pool, &bodies))
}

fn rewrite(
    mut splice: Splice,
    number: usize,
    signature: &str,
) -> classfile::Result<Option<Vec<u8>>> {
    let MethodBody { code, .. } = splice.method;
    let arguments = descriptor::parameters(signature).count() as u16;
    let changes_argument = |instruction: &Instruction| matches!(*instruction, Instruction::Local { opcode: op::ASTORE, slot } if slot < arguments);
    if code.instructions.iter().any(changes_argument) {
        return Ok(None);
    }
    let call = |splice: &mut Splice, name, before: &str, returns: &str| {
        splice.push_number(number);
        for slot in 0..KEY_ARGUMENTS {
            let load = Instruction::Local {
                opcode: op::ALOAD,
                slot,
            };
            splice.emit(if slot < arguments {
                load
            } else {
                Instruction::Simple(op::ACONST_NULL)
            });
        }
        splice.call(MEMO, name, &format!("({before}{KEY}){returns}"))
    };
    splice.reserve_stack(usize::from(KEY_ARGUMENTS) + 2);
    for (position, instruction) in code.instructions.iter().enumerate() {
        splice.begin();
        if position == 0 {
            call(&mut splice, "has", "", "Z")?;
            splice.if_true(|splice| {
                call(splice, "get", "", "Ljava/lang/Object;")?;
                let returned = descriptor::return_type(signature);
                let index = splice
                    .pool
                    .add(Constant::Class(&returned[1..returned.len() - 1]))?;
                splice.emit(Instruction::Type {
                    opcode: op::CHECKCAST,
                    index,
                });
                splice.simple(op::ARETURN);
                Ok(())
            })?;
        }
        if instruction.is_return() {
            splice.simple(op::DUP);
            call(&mut splice, "put", "Ljava/lang/Object;", "V")?;
        }
        splice.keep();
    }
    splice.finish()
}
