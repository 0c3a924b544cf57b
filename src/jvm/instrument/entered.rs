//! The entered form: it only tells which methods with mutants run, and so costs nothing in a loop.

use super::sites::Numbered;
use super::splice::Splice;
use super::{each_method, write};
use crate::bytecode::classfile::{ClassFile, Result};
use crate::jvm::agent::protocol;

/// Each method reports a hit of its first mutant.
pub(super) fn class(class: &ClassFile, mutants: &[Numbered]) -> Result<Vec<u8>> {
    let mut pool = class.pool.clone();
    let bodies = each_method(class, |position, method| {
        let Some((first, _)) = mutants.iter().find(|it| it.1.method_position == position) else {
            return Ok(None);
        };
        let mut splice = Splice::new(method, &mut pool);
        splice.reserve_stack(4);
        splice.push_number(protocol::REACHED as usize);
        splice.push_number(*first);
        splice.call("java/opflip/Infection", "hit", "(II)V")?;
        for _ in &method.code.instructions {
            splice.begin();
            splice.keep();
        }
        splice.finish()
    })?;
    Ok(write(class, &pool, &bodies))
}
