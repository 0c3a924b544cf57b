//! Turns the nodes in the kill matrix's rows into places in a list of tests.

use std::collections::HashMap;

use crate::verdict::Knowledge;
use crate::verdict::outcome::Outcome;
use crate::verdict::profile::{ROOT, Tree};

/// Tests that may not kill get no column, even if they turned out flaky after a row was made.
pub fn number(outcome: &mut Outcome, tree: &Tree, knowledge: &Knowledge) {
    let mut columns = HashMap::new();
    for test in tree
        .tests_under(ROOT)
        .filter(|&test| knowledge.may_kill(test, tree))
    {
        columns.insert(test as u32, columns.len() as u32);
        outcome.suite.matrix_tests.push(tree[test].name.clone());
    }
    for verdict in outcome.verdicts.iter_mut().flatten() {
        if let Some(row) = &mut verdict.tests {
            row.renumber(|node| columns.get(&node).copied());
        }
    }
}
