//! Fits a method's instructions to a pattern, in all the best ways at once.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::pattern::{Site, Step};
use super::tokens::Token;
use crate::bytecode::classfile::Label;

/// The best ways are those that cost least.
pub(super) type Cost = u32;
const MISSING_STEP: Cost = 1;
pub(super) const DOUBTFUL_MATCH: Cost = 3;
/// Compilers push many constants of their own, so those must not pull an operation from its step.
pub(super) const UNEXPLAINED_OPERAND: Cost = 4;
pub(super) const UNEXPLAINED_TOKEN: Cost = 16;

/// Long runs of like constants fit in very many ways. Past both of these, the method does not fit.
const MAX_WAYS_PER_TOKEN: usize = 400;
const MAX_WAYS: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Fit<'t> {
    /// The instructions that have the same site in every way.
    pub sites: Vec<(Label, Site<'t>)>,
    /// Those for which no way has a step.
    pub unexplained: HashSet<Label>,
}

/// The steps that can be reached at one place among the tokens, in rising order, with the least cost.
type Reached = Vec<(usize, Cost)>;

/// `None` if there is no way.
pub(super) fn fit<'t>(steps: &[Step<'t>], tokens: &[Token]) -> Option<Fit<'t>> {
    let reached = reach(steps, tokens)?;
    // The costs of the steps that lie on a best way: before the token at hand, and after it.
    let (mut best, mut best_after) = (vec![None; steps.len()], vec![None; steps.len()]);
    let mut fit = Fit::default();
    for (number, states) in reached.iter().enumerate().rev() {
        let token = tokens.get(number);
        let mut outcomes = Vec::new();
        for &(state, cost) in states {
            let ways = token.map(|token| moves(steps, state, token));
            let ways = ways.into_iter().flatten();
            let ways = ways.filter(|&(next, more, _)| best_after[next] == Some(cost + more));
            let known = outcomes.len();
            outcomes.extend(ways.map(|(.., outcome)| outcome));
            if outcomes.len() > known || token.is_none() && matches!(steps[state], Step::End) {
                best[state] = Some(cost);
            }
        }
        // Each round but the last is needed only for a step that leads back.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(state, cost) in states.iter().rev() {
                let mut ways = free_moves(steps, state);
                if best[state].is_none() && ways.any(|(next, more)| best[next] == Some(cost + more))
                {
                    (best[state], has_grown) = (Some(cost), true);
                }
            }
        }
        outcomes.dedup();
        match (token, &outcomes[..]) {
            (Some(token), &[Outcome::Matched(Some(site))]) => fit.sites.push((token.at, site)),
            (Some(token), &[Outcome::Passed]) => _ = fit.unexplained.insert(token.at),
            _ => {}
        }
        for &(state, _) in reached.get(number + 1).into_iter().flatten() {
            best_after[state] = None;
        }
        std::mem::swap(&mut best, &mut best_after);
    }
    best_after[0].map(|_| fit)
}

/// Before each token, and after the last.
fn reach(steps: &[Step], tokens: &[Token]) -> Option<Vec<Reached>> {
    let mut budget = MAX_WAYS.max(MAX_WAYS_PER_TOKEN * tokens.len() + steps.len());
    let mut last_seen = vec![usize::MAX; steps.len()];
    let mut reached = Vec::new();
    let mut pending = BinaryHeap::from([Reverse((0, 0))]);
    for number in 0..=tokens.len() {
        let mut states = Reached::new();
        while let Some(Reverse((cost, state))) = pending.pop() {
            if std::mem::replace(&mut last_seen[state], number) != number {
                states.push((state, cost));
                let ways = free_moves(steps, state);
                pending.extend(ways.map(|(next, more)| Reverse((cost + more, next))));
            }
        }
        budget = budget.checked_sub(states.len())?;
        states.sort_unstable();
        for &(state, cost) in &states {
            let ways = tokens.get(number).map(|token| moves(steps, state, token));
            let ways = ways.into_iter().flatten();
            pending.extend(ways.map(|(next, more, _)| Reverse((cost + more, next))));
        }
        reached.push(states);
    }
    Some(reached)
}

/// Where a step leads without taking a token.
fn free_moves(steps: &[Step], state: usize) -> impl Iterator<Item = (usize, Cost)> {
    let moves = match &steps[state] {
        &Step::Fork(other) => [Some((state + 1, 0)), Some((other, 0))],
        &Step::Goto(target) => [Some((target, 0)), None],
        Step::Anything(_) => [Some((state + 1, 0)), None],
        Step::Expect(it) => [it.may_be_missing.then_some((state + 1, MISSING_STEP)), None],
        Step::End => [None, None],
    };
    moves.into_iter().flatten()
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome<'t> {
    Matched(Option<Site<'t>>),
    Passed,
}

/// Where a step leads by taking the token.
fn moves<'t>(
    steps: &[Step<'t>],
    state: usize,
    token: &Token,
) -> impl Iterator<Item = (usize, Cost, Outcome<'t>)> + use<'t> {
    let passed = token.cost_of_passing.map(|it| (state, it, Outcome::Passed));
    let moves = match &steps[state] {
        Step::Expect(expected) => {
            let matched = |cost| (state + 1, cost, Outcome::Matched(expected.site));
            [expected.cost_of(token).map(matched), passed]
        }
        Step::Anything(lines) if lines.contains(&token.line) => {
            [Some((state, 0, Outcome::Matched(None))), None]
        }
        Step::End => [passed, None],
        Step::Anything(_) | Step::Fork(_) | Step::Goto(_) => [None, None],
    };
    moves.into_iter().flatten()
}
