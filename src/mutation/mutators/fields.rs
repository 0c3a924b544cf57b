//! Loses a value on its way into a field.

use super::number::Number;
use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::statements::Statement;
use crate::bytecode::analysis::{Method, values};
use crate::bytecode::classfile::{Instruction, Kind, Label, MemberRef, Type, access, op};
use crate::mutation::mutant::{Edit, Probe};

mutator!(EXPERIMENTAL_MEMBER_VARIABLE = "experimental.MemberVariableMutator", "this.size = count();" => "count();",
    remove_store);

mutator!(FIELD_INITIALISER_DELETED, "int size = 8;" => "int size;" as NoDiff, delete_initialiser);
mutator!(THIS_REMOVED, "this.x = x;" => "x = x;", remove_this);

const THIS: Instruction = Instruction::Local {
    opcode: op::ALOAD,
    slot: 0,
};

fn remove_store(method: &Method, at: Label) -> Option<DescribedEdit> {
    let field = method
        .field(at)
        .filter(|_| method.opcode(at) == op::PUTFIELD)?;
    let operands = [Kind::Reference, Kind::of(field.descriptor)?];
    Some(DescribedEdit {
        edit: Edit::at(at, steps::drop_all(&operands), Probe::Always),
        description: format!("Removed assignment to member variable {}", field.name),
    })
}

fn delete_initialiser(method: &Method, at: Label) -> Option<DescribedEdit> {
    if !method.name.starts_with('<') {
        return None;
    }
    let (statement, field) = initialiser_at(method, at)?;
    let pool = &method.class.pool;
    let declared = method
        .class
        .fields
        .iter()
        .find(|f| f.name(pool) == field.name)?;
    // Every use of a constant has the value compiled in.
    let is_constant = method
        .class
        .attribute(&declared.attributes, "ConstantValue")
        .is_some();
    if is_constant
        || declared.is(access::ENUM)
        || method.class.is_synthetic(declared)
        || stores_default(method, &statement)
    {
        return None;
    }
    if method.name == "<init>" && !follows_only_initialisers(method, at) {
        return None;
    }
    Some(deleted(
        &statement,
        format!("deleted the initialiser of {}", field.name),
    ))
}

/// A statement that stores in a field of the class what no parameter or local has a part in.
fn initialiser_at<'m>(method: &'m Method<'m>, at: Label) -> Option<(Statement<'m>, MemberRef<'m>)> {
    let statement = Statement::at(method, at)?;
    let last = statement.range.end - 1;
    let field = method
        .field(last)
        .filter(|field| field.owner == method.class.name())?;
    let (store, this_slots) = match method.name {
        "<init>" if method.code.instructions[at] == THIS => (op::PUTFIELD, 1),
        "<clinit>" => (op::PUTSTATIC, 0),
        _ => return None,
    };
    let uses_locals =
        (statement.reads().chain(statement.writes())).any(|slots| slots.end > this_slots);
    (method.opcode(last) == store && !uses_locals).then_some((statement, field))
}

/// Compilers put the initialisers straight after `super(..)`.
fn follows_only_initialisers(method: &Method, wanted: Label) -> bool {
    let is_after_super = |&at: &Label| {
        let slots = method.typing().and_then(|typing| typing.before(at));
        slots.is_some_and(|slots| slots.local(0) != Type::UninitializedThis)
    };
    let first = method.positions().find(is_after_super);
    let starts = std::iter::successors(first, |&at| Some(initialiser_at(method, at)?.0.range.end));
    starts.take_while(|&at| at <= wanted).last() == Some(wanted)
}

fn stores_default(method: &Method, statement: &Statement) -> bool {
    let zeros = [
        Number::Int(0),
        Number::Long(0),
        Number::Float(0.0),
        Number::Double(0.0),
    ];
    let value = statement.range.end - 2;
    let is_zero = Number::pushed_at(method, value)
        .is_some_and(|value| zeros.iter().any(|zero| zero.is(value)));
    statement.is_straight() && (is_zero || method.opcode(value) == op::ACONST_NULL)
}

fn remove_this(method: &Method, at: Label) -> Option<DescribedEdit> {
    let [
        THIS,
        Instruction::Local { slot, .. },
        Instruction::Field {
            opcode: op::PUTFIELD,
            ..
        },
    ] = *method.code.instructions.get(at..at + 3)?
    else {
        return None;
    };
    let field = method
        .field(at + 2)
        .filter(|_| !method.member.is(access::STATIC))?;
    let is_namesake = match method.variable_name(slot, at + 1) {
        Some(name) => name == field.name,
        // Without `-g`, a parameter is likely to be.
        None => {
            method.code.variables.is_empty()
                && values::parameter_in(method.descriptor, true, slot.into()).is_some()
        }
    };
    let statement = Statement::at(method, at).filter(|_| is_namesake)?;
    let name = field.name;
    Some(deleted(
        &statement,
        format!("replaced this.{name} = {name} with {name} = {name}"),
    ))
}

fn deleted(statement: &Statement, description: String) -> DescribedEdit {
    DescribedEdit {
        edit: Edit {
            range: statement.range.clone(),
            replacement: steps::nothing(),
            probe: Probe::Always,
        },
        description,
    }
}
