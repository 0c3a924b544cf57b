//! What Scala's compilers add, as far as the class alone shows it. The sources show the rest.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, FilterContext, Rule, only};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::expressions::with_operands;
use crate::bytecode::classfile::{ClassFile, Label, MemberRef, access, op};
use crate::mutation::mutant::Mutant;

pub static FILTER: Filter = Filter {
    name: "scala",
    reason: "the Scala compiler generated this code",
    rule: Rule::Class(find),
};

/// Of a case class or its companion.
const MEMBERS: &str = "productPrefix productArity productElement productIterator productElementName \
    productElementNames canEqual equals hashCode toString copy apply unapply fromProduct ordinal";

pub(super) fn is_scala(class: &ClassFile) -> bool {
    (class.source_file()).is_some_and(|file| file.ends_with(".scala"))
}

fn find(context: &FilterContext) -> Vec<Vec<Range<Label>>> {
    if !is_scala(context.class) {
        return Vec::new();
    }
    // What the compiler derives is all on the line that declares the class.
    let is_of_case_class = || {
        let class = context
            .program
            .get(context.class.name().strip_suffix('$')?)?
            .parse()
            .ok()?;
        class
            .method("productPrefix", "()Ljava/lang/String;")
            .map(drop)
    };
    let is_companion = is_of_case_class().is_some();
    let derived = |method: &&Method| {
        method.name == "productPrefix" || method.name == "unapply" && is_companion
    };
    let header = context.methods.iter().filter(derived).find_map(only_line);
    let has_lines = context.methods.iter().any(|it| !it.code.lines.is_empty());
    let in_method = |method: &Method| {
        let name = method.name.split('$').next().unwrap_or_default();
        let is_derived = MEMBERS.split_whitespace().any(|it| it == name) || name.starts_with('_');
        if is_derived
            && header.is_some()
            && only_line(method) == header
            && (is_companion || name != method.name || !context.authorship.is_written(method))
            || has_lines && method.code.lines.is_empty()
            || method.name == "writeReplace" && method.member.is(access::PRIVATE)
            || is_adapter(method.name)
            // A value class may not declare these.
            || ["equals$extension", "hashCode$extension"].contains(&method.name)
            || repeats_a_default_value(method)
            || forwards(method).is_some()
        {
            return vec![method.positions()];
        }
        let calls = find_all(method, runtime_call).chain(find_all(method, return_unit));
        let has_source = context.authorship.is_known();
        calls
            .chain(find_all(method, move |code| assertion(code, has_source)))
            .collect()
    };
    context.methods.iter().map(in_method).collect()
}

/// It boxes for a lambda. Scala 2 and 3 put the word in different places.
pub fn is_adapter(name: &str) -> bool {
    name.ends_with("$adapted")
        || name.contains("$$anonfun$adapted$")
        || name.starts_with("$anonfun$adapted$")
}

const OF_APPLY: &str = "apply$default$";
const OF_CONSTRUCTOR: &str = "$lessinit$greater$default$";

/// Scala 2 compiles a case class's default value once for its constructor and once for `apply`.
pub fn repeats_a_default_value(method: &Method) -> bool {
    twin(method, OF_APPLY, OF_CONSTRUCTOR).is_some()
}

/// Makes a mutant of the first change the second too.
pub fn edit_repeated_default(method: &Method, mutant: &mut Mutant) {
    if let Some(twin) = twin(method, OF_CONSTRUCTOR, OF_APPLY) {
        for edit in mutant.edits.clone() {
            mutant.add_edit(method.class.name(), twin, edit);
        }
    }
}

/// The position of the method that has the other prefix and the same code.
fn twin(method: &Method, own_prefix: &str, other_prefix: &str) -> Option<usize> {
    let (class, number) = (method.class, method.name.strip_prefix(own_prefix)?);
    class.methods.iter().position(|other| {
        other.name(&class.pool).strip_prefix(other_prefix) == Some(number)
            && (class.code(other).ok().flatten()).is_some_and(|it| {
                it.instructions == method.code.instructions
                    && it.line_of_each_instruction() == method.lines
            })
    })
}

fn only_line(method: &Method) -> Option<u16> {
    let (first, rest) = method.code.lines.split_first()?;
    (rest.iter().all(|it| it.number == first.number)).then_some(first.number)
}

/// To an object's instance, to a trait's method, or to a specialised or an extension method.
fn forwards(method: &Method) -> Option<()> {
    let mut callees = method.positions().filter_map(|at| method.callee(at));
    let callee = callees.rfind(|it| it.owner != "scala/runtime/BoxesRunTime")?;
    let only_passes_on = method.positions().all(|at| {
        matches!(
            method.opcode(at),
            op::ILOAD..=op::ALOAD | op::GETSTATIC | op::CHECKCAST
        ) || method.callee(at).is_some()
            || at + 1 == method.positions().end
    });
    let is_object = callee.owner.strip_suffix('$') == Some(method.class.name());
    let is_near = callee.owner.trim_end_matches('$') == method.class.name().trim_end_matches('$');
    let is_variant = |long: &str, short| {
        let rest = long.strip_prefix(short).unwrap_or_default();
        rest == "$" || rest.ends_with("$sp") || rest == "$extension" && is_near
    };
    require(
        only_passes_on
            && (callee.name == method.name && is_object && method.member.is(access::STATIC)
                || is_variant(callee.name, method.name)
                || is_variant(method.name, callee.name)),
    )
}

fn runtime_call(code: &mut Cursor) -> Option<Range<Label>> {
    let (at, callee) = (code.position, code.any_call()?);
    let is_runtime = callee.owner.starts_with("scala/runtime/") && callee.name != "apply";
    require(is_runtime || callee.name == "$init$" || callee.name.contains("$_setter_$"))?;
    Some(only(at))
}

fn return_unit(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    require(code.field(op::GETSTATIC)?.owner == "scala/runtime/BoxedUnit")?;
    code.op(op::ARETURN)?;
    Some(start..code.position)
}

pub fn is_assert(callee: &MemberRef) -> bool {
    callee.owner.starts_with("scala/") && ["assert", "assertFailed"].contains(&callee.name)
}

/// A call in Scala 2, and `if (!condition) assertFailed(message)` in Scala 3.
/// There, only the source tells `assert(a || b)` from `if (!a) assert(b)`.
fn assertion(code: &mut Cursor, has_source: bool) -> Option<Range<Label>> {
    let (method, at, callee) = (code.method, code.position, code.any_call()?);
    require(is_assert(&callee))?;
    let mut start = with_operands(method, at).start;
    if callee.name == "assertFailed" {
        let to_failure = method.entries().jumps_to(start).map(|(first, _)| first);
        let last_test = start.checked_sub(1)?;
        let is_own = |&test: &Label| !has_source && method.lines[test] == method.lines[last_test];
        let to_rest = method.code.instructions[last_test].targets().next();
        let to_rest = to_rest
            .and_then(|it| method.entries().jumps_to(it))
            .map(|(first, _)| first);
        let tests = to_failure.into_iter().chain(to_rest.filter(is_own));
        start = with_operands(method, tests.fold(last_test, Label::min)).start;
    }
    Some(start..code.position)
}
