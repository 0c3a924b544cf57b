//! Fits a method's instructions to a pattern, in all the best ways at once.

use std::collections::HashSet;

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

/// Long runs of like constants fit in very many ways. Past both of these, nothing is known of the method.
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
type Reached = Vec<(u32, Cost)>;

/// `None` if there is no way. If there are too many, the fit says nothing.
pub(super) fn fit<'t>(steps: &[Step<'t>], tokens: &[Token]) -> Option<Fit<'t>> {
    let Some(reached) = reach(steps, tokens) else {
        return Some(Fit::default());
    };
    // The costs of the steps that lie on a best way: before the token at hand, and after it.
    let (mut best, mut best_after) = (vec![None; steps.len()], vec![None; steps.len()]);
    let mut starts_loop = vec![false; steps.len()];
    for state in 0..steps.len() {
        free_moves(steps, state).for_each(|(next, _)| starts_loop[next] |= next < state);
    }
    let mut fit = Fit::default();
    for (number, states) in reached.iter().enumerate().rev() {
        let token = tokens.get(number);
        let mut outcomes = Vec::new();
        let states = states.iter().map(|&(state, cost)| (state as usize, cost));
        for (state, cost) in states.clone() {
            let may_lead_on = best_after[state..].iter().take(2).any(Option::is_some);
            let ways = token
                .filter(|_| may_lead_on)
                .map(|token| moves(steps, state, token));
            let ways = ways.into_iter().flatten();
            let ways = ways.filter(|&(next, more, _)| best_after[next] == Some(cost + more));
            let known = outcomes.len();
            outcomes.extend(ways.map(|(.., outcome)| outcome));
            if outcomes.len() > known || token.is_none() && matches!(steps[state], Step::End) {
                best[state] = Some(cost);
            }
        }
        // A further round is needed only for a step that leads back.
        let mut leads_back = true;
        while std::mem::take(&mut leads_back) {
            for (state, cost) in states.clone().rev() {
                let mut ways = free_moves(steps, state);
                if best[state].is_none() && ways.any(|(next, more)| best[next] == Some(cost + more))
                {
                    best[state] = Some(cost);
                    leads_back |= starts_loop[state];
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
            best_after[state as usize] = None;
        }
        std::mem::swap(&mut best, &mut best_after);
    }
    best_after[0].map(|_| fit)
}

/// Before each token, and after the last. `None` if there are too many ways.
fn reach(steps: &[Step], tokens: &[Token]) -> Option<Vec<Reached>> {
    let mut budget = MAX_WAYS.max(MAX_WAYS_PER_TOKEN * tokens.len() + steps.len());
    let mut frontier = Frontier::new(steps.len());
    let mut reached = Vec::new();
    frontier.offer(0, 0);
    for number in 0..=tokens.len() {
        let states = frontier.take_with_free_moves(steps);
        budget = budget.checked_sub(states.len())?;
        for &(state, cost) in &states {
            let ways = tokens
                .get(number)
                .map(|token| moves(steps, state as usize, token));
            for (next, more, _) in ways.into_iter().flatten() {
                frontier.offer(next, cost + more);
            }
        }
        reached.push(states);
    }
    Some(reached)
}

/// The least cost so far of each step, at one place among the tokens.
struct Frontier {
    costs: Vec<Cost>,
    /// A bit for each step whose cost has fallen since its free moves were followed.
    pending: Vec<u64>,
}

impl Frontier {
    fn new(steps: usize) -> Self {
        Self {
            costs: vec![Cost::MAX; steps],
            pending: vec![0; steps.div_ceil(64)],
        }
    }

    fn offer(&mut self, state: usize, cost: Cost) {
        if cost < self.costs[state] {
            self.costs[state] = cost;
            self.pending[state / 64] |= 1 << (state % 64);
        }
    }

    /// Nearly all free moves lead forward, so one sweep does most of the work.
    fn take_with_free_moves(&mut self, steps: &[Step]) -> Reached {
        let (mut states, mut word) = (Reached::new(), 0);
        while let Some(&bits) = self.pending.get(word) {
            if bits == 0 {
                word += 1;
                continue;
            }
            let state = word * 64 + bits.trailing_zeros() as usize;
            self.pending[word] &= bits - 1;
            states.push((state as u32, 0));
            for (next, more) in free_moves(steps, state) {
                self.offer(next, self.costs[state] + more);
                word = word.min(next / 64);
            }
        }
        states.sort();
        states.dedup();
        for (state, cost) in &mut states {
            *cost = std::mem::replace(&mut self.costs[*state as usize], Cost::MAX);
        }
        states
    }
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
