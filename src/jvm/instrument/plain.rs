//! The plain form: one mutant written into its class, with no switch.

use super::sites::Sites;
use super::splice::{MethodBody, Splice};
use super::{Bodies, each_method, write};
use crate::bytecode::classfile::{ClassFile, Error, Pool, Result, op};
use crate::mutation::mutant::Part;

/// A method that has no room for the meter goes without.
pub(super) fn class(class: &ClassFile, parts: &[Part], metered: bool) -> Result<Vec<u8>> {
    let mut pool = class.pool.clone();
    let bodies: Bodies = each_method(class, |position, method| {
        let part = parts
            .iter()
            .copied()
            .find(|part| part.method_position == position);
        match rewrite(method, &mut pool, part, metered) {
            Err(Error::TooLarge(_)) if metered => rewrite(method, &mut pool, part, false),
            body => body,
        }
    })?;
    let is_applied = |part: &Part| matches!(bodies.get(part.method_position), Some(Some(_)));
    if parts.is_empty() || !parts.iter().all(is_applied) {
        return Err(Error::invalid_code("the mutant edits no code"));
    }
    Ok(write(class, &pool, &bodies))
}

fn rewrite(
    method: MethodBody,
    pool: &mut Pool,
    part: Option<Part>,
    metered: bool,
) -> Result<Option<Vec<u8>>> {
    let mut sites = Sites::new(part.map(|part| (0, part)).as_slice(), method.code)?;
    let mut splice = Splice::new(method, pool);
    let mut replaced_until = 0;
    for position in 0..method.code.instructions.len() {
        if position < replaced_until {
            splice.swallow();
            continue;
        }
        splice.begin();
        match sites.next_at(position) {
            Some((_, edit)) => {
                // This also serves a backward jump in the replacement, as `Switch.on` does.
                if metered {
                    splice.meter("hit")?;
                }
                splice.steps(&edit.replacement)?;
                // Keeps apart the frames and handler bounds on either side.
                if edit.replacement.is_empty() {
                    splice.simple(op::NOP);
                }
                replaced_until = edit.range.end;
            }
            None if metered => splice.keep_metered(position)?,
            None => splice.keep(),
        }
    }
    if !sites.is_done() {
        return Err(Error::invalid_code("the mutant's edits overlap"));
    }
    splice.finish()
}
