//! Exchanges two arguments of one type. Each pairs with the next of its type, and the pairs count
//! from the left.

use super::call::Call;
use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::typing::are_same;
use crate::bytecode::classfile::{Kind, Label, Type};
use crate::mutation::mutant::{Edit, Probe};

mutator!(ARGUMENTS_EXCHANGED_1, "f(a, b, c, d)" => "f(b, a, c, d)", |method, at| exchange(method, at, 0));
mutator!(ARGUMENTS_EXCHANGED_2, "f(a, b, c, d)" => "f(a, c, b, d)", |method, at| exchange(method, at, 1));
mutator!(ARGUMENTS_EXCHANGED_3, "f(a, b, c, d)" => "f(a, b, d, c)", |method, at| exchange(method, at, 2));

/// Methods of `java.lang` whose two arguments commute.
const COMMUTATIVE: [&str; 8] = [
    "min",
    "max",
    "sum",
    "hypot",
    "addExact",
    "multiplyExact",
    "logicalAnd",
    "logicalOr",
];

fn exchange(method: &Method, at: Label, pair: usize) -> Option<DescribedEdit> {
    let call = Call::at(method, at)?;
    let (owner, name) = (call.callee.owner, call.callee.name);
    if owner.starts_with("java/lang/") && COMMUTATIVE.contains(&name) {
        return None;
    }
    let (first, second) = pairs(method, at, &call)?.into_iter().nth(pair)?;
    let kinds: Vec<_> = call.parameters()[first..]
        .iter()
        .filter_map(|p| Kind::of(p))
        .collect();
    let (one, other) = (0, second - first);

    // Spare locals hold the arguments from the first of the two on.
    let mut slots = vec![method.code.max_locals];
    for kind in &kinds {
        slots.push(slots.last()?.checked_add(kind.slots())?);
    }
    let stores = (0..kinds.len())
        .rev()
        .map(|n| steps::local(kinds[n].store_opcode(), slots[n]));
    let mut order: Vec<_> = (0..kinds.len()).collect();
    order.swap(one, other);
    let loads = order
        .into_iter()
        .map(|n| steps::local(kinds[n].load_opcode(), slots[n]));
    let replacement = stores.chain(loads).chain(steps::copy(method, at..at + 1));
    let probe = Probe::results(
        &kinds,
        kinds[one],
        steps::keep_one(&kinds, one),
        steps::keep_one(&kinds, other),
    );
    Some(DescribedEdit {
        edit: Edit::at(at, replacement.collect(), probe),
        description: format!(
            "exchanged arguments {} and {} of {owner}::{name}",
            first + 1,
            second + 1
        ),
    })
}

/// Positions among the parameters.
fn pairs(method: &Method, at: Label, call: &Call) -> Option<Vec<(usize, usize)>> {
    let parameters = call.parameters();
    let typing = method.typing().filter(|_| parameters.len() > 1)?;
    let stack = &typing.before(at)?.stack;
    let mut slot = typing.floor(at) + usize::from(call.has_receiver());
    let mut passed: Vec<Type> = Vec::new();
    for parameter in &parameters {
        passed.push(*stack.get(slot)?);
        slot += usize::from(Kind::of(parameter)?.slots());
    }
    // Type variables erase to `Object`, so there the values themselves must be of one class.
    let are_alike = |a: usize, b: usize| {
        parameters[a] == parameters[b]
            && (parameters[a] != "Ljava/lang/Object;" || are_same(passed[a], passed[b]))
    };
    let partner = |a| Some((a, (a + 1..parameters.len()).find(|&b| are_alike(a, b))?));
    Some((0..parameters.len()).filter_map(partner).collect())
}
