//! Adds to any form of a class the calls by which a history learns which methods run.

use super::splice::{MethodBody, Splice};
use super::{each_method, write};
use crate::bytecode::classfile::{ClassFile, Error, Pool, Result};

pub const TRACE: &str = "java/opflip/Trace";

pub struct Traced {
    pub bytes: Vec<u8>,
    /// False if a method had no room for the calls.
    pub is_complete: bool,
}

/// Each method reports `first_method` plus its position. Forms that share a pool still do.
pub fn traced(form: &[u8], class_number: usize, first_method: usize) -> Result<Traced> {
    let class = ClassFile::parse(form)?;
    let mut pool = class.pool.clone();
    let mut is_complete = true;
    let bodies = each_method(&class, |position, method| {
        match rewrite(method, &mut pool, class_number, first_method + position) {
            Err(Error::TooLarge(_)) => {
                is_complete = false;
                Ok(None)
            }
            body => body,
        }
    })?;
    Ok(Traced {
        bytes: write(&class, &pool, &bodies),
        is_complete,
    })
}

fn rewrite(
    method: MethodBody,
    pool: &mut Pool,
    class_number: usize,
    method_number: usize,
) -> Result<Option<Vec<u8>>> {
    let call = |splice: &mut Splice, name, number| {
        splice.push_number(number);
        splice.call(TRACE, name, "(I)V")
    };
    let is_initialiser = method.name() == "<clinit>";
    let mut splice = Splice::new(method, pool);
    if is_initialiser {
        call(&mut splice, "enterInitialiser", class_number)?;
    }
    call(&mut splice, "enter", method_number)?;
    for instruction in &method.code.instructions {
        splice.begin();
        if is_initialiser && instruction.is_return() {
            call(&mut splice, "leaveInitialiser", class_number)?;
        }
        splice.keep();
    }
    splice.finish()
}
