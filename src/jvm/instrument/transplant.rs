//! Puts a form's code into a class that a loader or an agent has changed, as Quarkus does with its beans.

use super::{each_method, write};
use crate::bytecode::classfile::{ClassFile, Member, Result, Spelling};

/// Whether `offered` has each method of `original`, with the same code.
pub fn keeps_all_code(offered: &ClassFile, original: &ClassFile) -> Result<bool> {
    for method in &original.methods {
        if !keeps_code(offered, original, method)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The same for one method.
pub fn keeps_code(offered: &ClassFile, original: &ClassFile, method: &Member) -> Result<bool> {
    let Some(other) = namesake(offered, original, method) else {
        return Ok(false);
    };
    let bootstraps = [offered.bootstrap_methods()?, original.bootstrap_methods()?];
    let mut theirs = Spelling::new(offered, &bootstraps[0]);
    let mut ours = Spelling::new(original, &bootstraps[1]);
    theirs.code(other)?;
    ours.code(method)?;
    Ok(theirs.bytes == ours.bytes)
}

/// Whether some of the method's code may be left in `offered`, perhaps under another name.
pub fn has_lines_of(offered: &ClassFile, original: &ClassFile, method: &Member) -> bool {
    let lines = |class: &ClassFile, method: &Member| {
        let code = class.code(method).ok().flatten();
        code.map_or_else(Vec::new, |it| it.line_of_each_instruction())
    };
    let own = lines(original, method);
    let mut theirs = offered.methods.iter().flat_map(|it| lines(offered, it));
    theirs.any(|line| own.contains(&line))
}

/// `offered`, with the code of each method that `form` has too. `is_wanted` takes its position there.
pub fn transplant(
    form: &ClassFile,
    offered: &ClassFile,
    is_wanted: impl Fn(usize) -> bool,
) -> Result<Vec<u8>> {
    let wanted = form.methods.iter().enumerate().filter(|it| is_wanted(it.0));
    let wanted = Vec::from_iter(wanted.map(|(_, method)| method));
    let mut pool = offered.pool.clone();
    let shift = pool.append_all(&form.pool, &form.bootstrap_methods()?)?;
    let bodies = each_method(offered, |_, method| {
        let donor = namesake(form, offered, method.member);
        let donor = donor.filter(|&it| wanted.iter().any(|&other| std::ptr::eq(it, other)));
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
