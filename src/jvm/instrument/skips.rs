//! Makes a framework's method ask `Skips.java` whether to run at all.

use anyhow::{Context, Result};

use super::splice::Splice;
use super::{each_method, write};
use crate::bytecode::classfile::{ClassFile, Instruction, op};

const SKIPS: &str = "dev/opflip/runtime/Skips";

/// Each void `method` returns at once if `Skips.question` is true of the local in `slot`.
pub fn skip_if(class_bytes: &[u8], method: &str, slot: u16, question: &str) -> Result<Vec<u8>> {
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
                splice.call(SKIPS, question, "(Ljava/lang/Object;)Z")?;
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
