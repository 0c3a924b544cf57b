//! Keeps a framework's method from running: always, or when the agent says so.

use anyhow::{Context, Result};

use super::splice::Splice;
use super::{each_method, write};
use crate::bytecode::classfile::{ClassFile, Code, Instruction, op};

/// Each void `method` returns at once if the static method `question` is true of the local in `slot`.
pub fn skip_if(
    class_bytes: &[u8],
    method: &str,
    slot: u16,
    (owner, question): (&str, &str),
) -> Result<Vec<u8>> {
    let class = ClassFile::parse(class_bytes).context("cannot read a framework's class")?;
    let mut pool = class.pool.clone();
    let bodies = each_method(&class, |_, found| {
        if found.name() != method || !found.member.descriptor(&class.pool).ends_with('V') {
            return Ok(None);
        }
        let mut splice = Splice::new(found, &mut pool);
        splice.reserve_stack(1);
        for position in 0..found.code.instructions.len() {
            splice.begin();
            if position == 0 {
                let opcode = op::ALOAD;
                splice.emit(Instruction::Local { opcode, slot });
                splice.call(owner, question, "(Ljava/lang/Object;)Z")?;
                splice.if_true(|splice| {
                    splice.simple(op::RETURN);
                    Ok(())
                })?;
            }
            splice.keep();
        }
        splice.finish()
    })?;
    Ok(write(&class, &pool, &bodies))
}

/// `method` takes no argument, and now only returns false.
pub fn always_false(class_bytes: &[u8], method: &str) -> Result<Vec<u8>> {
    let class = ClassFile::parse(class_bytes).context("cannot read a framework's class")?;
    let mut pool = class.pool.clone();
    let body = Code {
        max_stack: 1,
        max_locals: 1,
        instructions: [op::ICONST_0, op::IRETURN].map(Instruction::Simple).into(),
        ..Code::default()
    };
    let body = body.encode(&mut pool)?;
    let is_it = |at: usize| class.methods[at].name(&class.pool) == method;
    Ok(class.to_bytes_with(&pool, |at| is_it(at).then_some(&body[..])))
}
