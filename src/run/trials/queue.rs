//! The mutants still to judge. A worker stays with its bundle, to save swaps and to use what it learns.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use super::bundles::Bundles;

pub struct Queue(Mutex<Waiting>);

struct Waiting {
    /// Bundles that no worker has begun, the costliest last.
    waiting: Vec<VecDeque<usize>>,
    /// By worker.
    claimed: Vec<VecDeque<usize>>,
}

impl Queue {
    /// `numbers` are those of mutants, in order.
    pub fn new(
        numbers: &[usize],
        bundles: &Bundles,
        cost: impl Fn(usize) -> Duration,
        workers: usize,
    ) -> Self {
        Self::of_bundles(
            numbers.chunk_by(|&a, &b| bundles.around(a)[0] == bundles.around(b)[0]),
            cost,
            workers,
        )
    }

    pub(super) fn of_bundles<'a>(
        bundles: impl Iterator<Item = &'a [usize]>,
        cost: impl Fn(usize) -> Duration,
        workers: usize,
    ) -> Self {
        let mut waiting: Vec<VecDeque<_>> = bundles
            .map(|bundle| bundle.iter().copied().collect())
            .collect();
        // What takes long must not be left for the end, when the other workers have nothing to do.
        waiting.sort_by_cached_key(|bundle| {
            bundle.iter().map(|&number| cost(number)).sum::<Duration>()
        });
        Self(Mutex::new(Waiting {
            waiting,
            claimed: vec![VecDeque::new(); workers],
        }))
    }

    pub fn next(&self, worker: usize) -> Option<usize> {
        let state = &mut *self.0.lock().unwrap();
        if state.claimed[worker].is_empty() {
            state.claimed[worker] = state.waiting.pop().or_else(|| {
                let longest = state.claimed.iter_mut().max_by_key(|bundle| bundle.len())?;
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
    fn the_costliest_bundle_goes_first_and_an_idle_worker_takes_half_of_the_rest() {
        let bundles: [&[usize]; 2] = [&[0], &[1, 2, 3, 4, 5]];
        let queue = Queue::of_bundles(bundles.into_iter(), |_| Duration::from_secs(1), 2);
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
