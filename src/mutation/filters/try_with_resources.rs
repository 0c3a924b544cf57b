//! The calls to `close` and `addSuppressed` that try-with-resources compiles to, with their tests.
//!
//! javac 11 and later, and ecj, close the resource at each way out of the body and once more in a
//! handler. The user's own calls to `close` lie inside the body, which that handler covers.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "try-with-resources",
    reason: "the compiler generated this part of a try-with-resources",
    rule: Rule::Code(find),
};

fn find(method: &Method) -> Vec<Range<Label>> {
    if method.code.handlers.is_empty() {
        return Vec::new();
    }
    let mut found: Vec<_> = find_all(method, javac_7_close).collect();
    found.extend(find_all(method, javac_9_close));
    let ecj_suppressions: Vec<_> = find_all(method, ecj_suppression).collect();
    let ecj_primaries: Vec<_> = ecj_suppressions.iter().map(|(_, slot)| *slot).collect();
    found.extend(ecj_suppressions.into_iter().map(|(range, _)| range));

    for handler in &method.code.handlers {
        let mut code = Cursor::new(method, handler.target);
        let resource = code
            .attempt(javac_11_handler)
            .or_else(|| ecj_handler(&mut code, &ecj_primaries));
        if let Some(resource) = resource {
            found.push(handler.target..code.position);
            found.extend(closes_on_the_way_out(method, handler.target, resource));
        }
    }
    found
}

fn closes_on_the_way_out(method: &Method, handler: Label, resource: u16) -> Vec<Range<Label>> {
    let body = method.covered_by(handler);
    let first = body.iter().map(|part| part.start).min().unwrap_or(handler);
    (first..handler)
        .filter(|at| !body.iter().any(|part| part.contains(at)))
        .filter_map(|at| {
            let mut code = Cursor::new(method, at);
            (guarded_close(&mut code)? == resource).then_some(at..code.position)
        })
        .collect()
}

/// `catch (Throwable t) { try { r.close(); } catch (Throwable s) { t.addSuppressed(s); } throw t; }`
fn javac_11_handler(code: &mut Cursor) -> Option<u16> {
    let primary = code.local(op::ASTORE)?;
    require(code.method.variable_name(primary, code.position).is_none())?;
    let resource = guarded_close(code)?;
    code.jump(op::GOTO)?;
    let suppressed = code.local(op::ASTORE)?;
    add_suppressed(code, primary, suppressed)?;
    rethrow(code, primary)?;
    Some(resource)
}

/// javac 7 and 8: `if (t != null) try { r.close(); } catch (Throwable s) { t.addSuppressed(s); }
/// else r.close();`
fn javac_7_close(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    let first_test = null_test(code)?;
    let primary = code.attempt(null_test).unwrap_or(first_test);
    let resource = close(code)?;
    code.jump(op::GOTO)?;
    let suppressed = code.local(op::ASTORE)?;
    add_suppressed(code, primary, suppressed)?;
    code.jump(op::GOTO)?;
    require(close(code)? == resource && [resource, primary].contains(&first_test))?;
    Some(start..code.position)
}

/// javac 9 and 10 move the same into a method: `$closeResource(t, r);`
fn javac_9_close(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.attempt(null_test);
    code.local(op::ALOAD)?;
    code.local(op::ALOAD)?;
    code.call("$closeResource")?;
    Some(start..code.position)
}

/// Catches into the primary exception, or adds to it, and then `r.close(); throw t;`
fn ecj_handler(code: &mut Cursor, primaries: &[u16]) -> Option<u16> {
    let primary = match code.attempt(ecj_suppression) {
        Some((_, primary)) => primary,
        None => code
            .local(op::ASTORE)
            .filter(|slot| primaries.contains(slot))?,
    };
    let resource = guarded_close(code)?;
    rethrow(code, primary)?;
    Some(resource)
}

/// `if (t == null) t = s; else if (t != s) t.addSuppressed(s);`, with the slot of `t`.
fn ecj_suppression(code: &mut Cursor) -> Option<(Range<Label>, u16)> {
    let start = code.position;
    let suppressed = code.local(op::ASTORE)?;
    let primary = code.local(op::ALOAD)?;
    code.jump(op::IFNONNULL)?;
    code.slot(op::ALOAD, suppressed)?;
    code.slot(op::ASTORE, primary)?;
    code.jump(op::GOTO)?;
    code.slot(op::ALOAD, primary)?;
    code.slot(op::ALOAD, suppressed)?;
    code.jump(op::IF_ACMPEQ)?;
    add_suppressed(code, primary, suppressed)?;
    Some((start..code.position, primary))
}

/// `if (r != null) r.close();`, where the test is left out for a resource made by `new`.
fn guarded_close(code: &mut Cursor) -> Option<u16> {
    let tested = code.attempt(null_test);
    close(code).filter(|&resource| tested.is_none_or(|tested| tested == resource))
}

fn null_test(code: &mut Cursor) -> Option<u16> {
    let slot = code.local(op::ALOAD)?;
    code.jump(op::IFNULL)?;
    Some(slot)
}

fn close(code: &mut Cursor) -> Option<u16> {
    let resource = code.local(op::ALOAD)?;
    require(code.call("close")?.descriptor == "()V")?;
    Some(resource)
}

fn add_suppressed(code: &mut Cursor, primary: u16, suppressed: u16) -> Option<()> {
    code.slot(op::ALOAD, primary)?;
    code.slot(op::ALOAD, suppressed)?;
    code.call("addSuppressed").map(drop)
}

fn rethrow(code: &mut Cursor, primary: u16) -> Option<()> {
    code.slot(op::ALOAD, primary)?;
    code.op(op::ATHROW).map(drop)
}
