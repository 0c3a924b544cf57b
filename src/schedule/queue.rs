//! The mutants still to judge. A worker stays with its class, to save swaps and to use what it learns.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::mutant::Mutant;

pub struct Queue(Mutex<State>);

struct State {
    /// Classes that no worker has begun, the largest last.
    waiting: Vec<VecDeque<usize>>,
    /// By worker.
    claimed: Vec<VecDeque<usize>>,
}

impl Queue {
    /// `numbers` are positions in `mutants`, with those of a class next to each other.
    pub fn new(numbers: &[usize], mutants: &[Mutant], workers: usize) -> Self {
        Self::of_classes(
            numbers.chunk_by(|&a, &b| mutants[a].class == mutants[b].class),
            workers,
        )
    }

    fn of_classes<'a>(classes: impl Iterator<Item = &'a [usize]>, workers: usize) -> Self {
        let mut waiting: Vec<VecDeque<_>> = classes
            .map(|class| class.iter().copied().collect())
            .collect();
        waiting.sort_by_key(VecDeque::len);
        Self(Mutex::new(State {
            waiting,
            claimed: vec![VecDeque::new(); workers],
        }))
    }

    pub fn next(&self, worker: usize) -> Option<usize> {
        let state = &mut *self.0.lock().unwrap();
        if state.claimed[worker].is_empty() {
            state.claimed[worker] = state.waiting.pop().or_else(|| {
                let longest = state.claimed.iter_mut().max_by_key(|class| class.len())?;
                Some(longest.split_off(longest.len() / 2))
            })?;
        }
        state.claimed[worker].pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_class_goes_first_and_an_idle_worker_takes_half_of_the_rest() {
        let classes: [&[usize]; 2] = [&[0], &[1, 2, 3, 4, 5]];
        let queue = Queue::of_classes(classes.into_iter(), 2);
        let taken = [0, 1, 1, 0, 0, 0, 1, 0].map(|worker| queue.next(worker));
        assert_eq!(
            taken,
            [
                Some(1),
                Some(0),
                Some(4),
                Some(2),
                Some(3),
                Some(5),
                None,
                None
            ]
        );
    }
}
