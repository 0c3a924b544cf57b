//! Merges the copies of a lambda that an inline function calls in several places, as `maxBy` does.

use std::collections::HashMap;

use super::Scopes;
use crate::bytecode::analysis::Method;
use crate::mutation::mutant::Mutant;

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
        let earlier = lambda.map(|lambda| {
            let spot = (lambda.marker, lambda.range.len(), at - lambda.range.start);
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
