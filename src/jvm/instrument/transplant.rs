//! Puts a form's code into a class that a loader has extended, as Quarkus does with its beans.

use super::{each_method, write};
use crate::bytecode::classfile::{ClassFile, Member, Result, Spelling};

/// Whether `offered` has each method of `original`, with the same code.
pub fn keeps_all_code(offered: &ClassFile, original: &ClassFile) -> Result<bool> {
    let bootstraps = [offered.bootstrap_methods()?, original.bootstrap_methods()?];
    for method in &original.methods {
        let Some(other) = namesake(offered, original, method) else {
            return Ok(false);
        };
        let mut theirs = Spelling::new(offered, &bootstraps[0]);
        let mut ours = Spelling::new(original, &bootstraps[1]);
        theirs.code(other)?;
        ours.code(method)?;
        if theirs.bytes != ours.bytes {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `offered`, with the code of each method that `form` has too.
pub fn transplant(form: &ClassFile, offered: &ClassFile) -> Result<Vec<u8>> {
    let mut pool = offered.pool.clone();
    let shift = pool.append_all(&form.pool, &form.bootstrap_methods()?)?;
    let bodies = each_method(offered, |_, method| {
        let donor = namesake(form, offered, method.member);
        let Some(mut code) = donor.map(|it| form.code(it)).transpose()?.flatten() else {
            return Ok(None);
        };
        code.shift_pool_indexes(shift);
        code.encode(&mut pool).map(Some)
    })?;
    Ok(write(offered, &pool, &bodies))
}

fn namesake<'c>(class: &'c ClassFile, owner: &ClassFile, method: &Member) -> Option<&'c Member> {
    class.method(method.name(&owner.pool), method.descriptor(&owner.pool))
}
