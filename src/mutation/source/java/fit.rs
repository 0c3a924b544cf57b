//! Fits a method's instructions to a pattern, in every possible way at once.

use super::pattern::{Site, Step};
use super::tokens::Token;
use crate::bytecode::classfile::Label;

/// Long runs of like constants fit in very many ways. Past this, the method gets no diffs.
const MAX_WAYS_PER_TOKEN: usize = 400;

/// The instructions that have the same site in every way. `None` if there is no way.
pub(super) fn fit<'t>(steps: &[Step<'t>], tokens: &[Token]) -> Option<Vec<(Label, Site<'t>)>> {
    let reached = reach(steps, tokens)?;
    // Whether the rest fits from a step: before the token at hand, and after it.
    let (mut fits, mut fits_after) = (vec![false; steps.len()], vec![false; steps.len()]);
    let mut placed = Vec::new();
    for (number, states) in reached.iter().enumerate().rev() {
        let token = tokens.get(number);
        let mut sites = Vec::new();
        for &state in states.iter().rev() {
            let ways = token.map(|token| moves(steps, state, token));
            let ways = (ways.into_iter().flatten()).filter(|&(next, _)| fits_after[next]);
            let known = sites.len();
            sites.extend(ways.map(|(_, site)| site));
            fits[state] = sites.len() > known
                || free_moves(steps, state).any(|next| fits[next])
                || token.is_none() && matches!(steps[state], Step::End);
        }
        sites.dedup();
        if let (Some(token), &[Some(site)]) = (token, &sites[..]) {
            placed.push((token.at, site));
        }
        for &state in reached.get(number + 1).into_iter().flatten() {
            fits_after[state] = false;
        }
        std::mem::swap(&mut fits, &mut fits_after);
    }
    fits_after[0].then_some(placed)
}

/// The steps that can be reached before each token and after the last, in rising order.
fn reach(steps: &[Step], tokens: &[Token]) -> Option<Vec<Vec<usize>>> {
    let mut budget = MAX_WAYS_PER_TOKEN * tokens.len() + steps.len();
    let mut last_seen = vec![usize::MAX; steps.len()];
    let mut reached = Vec::new();
    let mut pending = vec![0];
    for number in 0..=tokens.len() {
        let mut states = Vec::new();
        while let Some(state) = pending.pop() {
            if std::mem::replace(&mut last_seen[state], number) != number {
                states.push(state);
                pending.extend(free_moves(steps, state));
            }
        }
        budget = budget.checked_sub(states.len())?;
        states.sort_unstable();
        if let Some(token) = tokens.get(number) {
            let ways = states.iter().flat_map(|&state| moves(steps, state, token));
            pending.extend(ways.map(|(next, _)| next));
        }
        reached.push(states);
    }
    Some(reached)
}

/// Where a step leads without taking a token.
fn free_moves(steps: &[Step], state: usize) -> impl Iterator<Item = usize> {
    let moves = match steps[state] {
        Step::Fork(other) => [Some(state + 1), Some(other)],
        Step::Goto(target) => [Some(target), None],
        Step::Anything(_) => [Some(state + 1), None],
        Step::Expect(_) | Step::End => [None, None],
    };
    moves.into_iter().flatten()
}

/// Where a step leads by taking the token, and the site that this gives it.
fn moves<'t>(
    steps: &[Step<'t>],
    state: usize,
    token: &Token,
) -> impl Iterator<Item = (usize, Option<Site<'t>>)> + use<'t> {
    let (matched, may_pass) = match &steps[state] {
        Step::Expect(expected) => (
            expected
                .accepts(token)
                .then_some((state + 1, expected.site)),
            token.may_be_implicit,
        ),
        Step::Anything(lines) => (None, lines.contains(&token.line)),
        Step::End => (None, token.may_be_implicit),
        Step::Fork(_) | Step::Goto(_) => (None, false),
    };
    matched.into_iter().chain(may_pass.then_some((state, None)))
}
