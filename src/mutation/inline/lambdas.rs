//! Merges the copies of a lambda that an inline function calls in several places, as `maxBy` does,
//! and the parts of a change to an inlined call.

use std::collections::HashMap;

use super::{LibraryCall, Scopes};
use crate::bytecode::analysis::Method;
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators::functional::ANY_ALL_EXCHANGED;

/// Names a change to an inlined lambda, and is the same in each class that the lambda is copied to.
#[derive(PartialEq, Eq, Hash)]
pub struct LambdaSpot(String, usize, &'static str);

impl LambdaSpot {
    pub fn of(method: &Method, mutant: &Mutant) -> Option<Self> {
        let (scopes, at) = (Scopes::of(method), mutant.edits[0].range.start);
        let lambda =
            (scopes.innermost(at)).filter(|it| it.is_callers_lambda() && it.is_first_part)?;
        let package = method.class.name().rsplit_once('/').unwrap_or_default().0;
        let name = format!("{package} {} {}", method.name, lambda.marker);
        Some(Self(name, at - lambda.range.start, mutant.mutator))
    }
}

/// Takes the mutants of one method.
pub fn merge_lambda_copies(method: &Method, mutants: Vec<Mutant>) -> Vec<Mutant> {
    let scopes = Scopes::of(method);
    let mut places = HashMap::new();
    let mut merged: Vec<Mutant> = Vec::new();
    for mutant in mutants {
        let at = mutant.edits[0].range.start;
        let lambda = scopes
            .innermost(at)
            .filter(|s| s.is_callers_lambda() && s.is_first_part);
        let call = (mutant.mutator == ANY_ALL_EXCHANGED.report_name)
            .then(|| LibraryCall::at(method, at)?.code);
        let spot = match call.flatten() {
            Some(call) => Some(("", 0, call.start)),
            None => lambda.map(|it| (it.marker, it.range.len(), at - it.range.start)),
        };
        let earlier = spot.map(|spot| {
            let key = (spot, mutant.mutator, mutant.description.clone());
            *places.entry(key).or_insert(merged.len())
        });
        match earlier.and_then(|place| merged.get_mut(place)) {
            Some(first) => first.absorb(mutant),
            None => merged.push(mutant),
        }
    }
    merged
}
