//! Merges the copies of a lambda that an inline function calls in several places, as `maxBy` does,
//! and the parts of a change to an inlined call.

use std::collections::HashMap;

use super::{LibraryCall, Scopes};
use crate::bytecode::analysis::Method;
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators::functional::ANY_ALL_EXCHANGED;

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
