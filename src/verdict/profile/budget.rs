//! The rule for a hang: far more than the test's unmutated effort, and more than a floor.

use std::time::Duration;

use super::Profile;
use crate::jvm::worker::message::Effort;
use crate::jvm::worker::request::{Budget, Budgets};
use crate::verdict::Selection;

const WORK_FACTOR: u64 = 20;
const TIME_FACTOR: u32 = 10;

/// 100 million iterations fit, and so does a loop that allocates 2 GB or holds on to 256 MB.
const FULL_FLOOR: Budget = Budget {
    ticks: 1 << 27,
    work: 1 << 28,
    cpu: Duration::from_secs(4),
    wait: Duration::from_secs(5),
};

const QUICK_FLOOR: Budget = Budget {
    ticks: 30_000,
    cpu: Duration::from_millis(200),
    wait: Duration::from_millis(500),
    ..FULL_FLOOR
};

const SHORT_LOOPS_FLOOR: Budget = Budget {
    ticks: 1 << 20,
    ..FULL_FLOOR
};
/// A suspicion of a slow test comes this long after twice its time.
const QUICK_SLACK: Duration = Duration::from_secs(1);
const QUICK_LONGEST_ARRAY: usize = 1 << 26;

/// A mutant can make an argument source endless.
const EXTRA_TESTS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limits {
    /// An overrun is only a suspicion; another test may yet kill the mutant sooner.
    Quick,
    /// The same for loops alone, whose counts do not follow the machine's load.
    ShortLoops,
    /// An overrun is a hang.
    Full,
    /// The same in an ordinary JVM.
    Ordinary,
}

impl Profile {
    /// `is_set_up` says that the JVM is past what happens only once.
    pub fn budgets(&self, selection: &Selection, limits: Limits, is_set_up: bool) -> Budgets<'_> {
        let longest_array = match limits {
            Limits::Quick => QUICK_LONGEST_ARRAY,
            Limits::ShortLoops | Limits::Full | Limits::Ordinary => usize::MAX,
        };
        let set_up = match limits == Limits::Quick && is_set_up {
            true => Effort::default(),
            false => self.set_up,
        };
        let default = budget(limits, Effort::default(), set_up);
        let larger = (selection.involved(&self.tree).into_iter())
            .map(|node| {
                let mut own = self.times[node].peak;
                if let (Limits::Ordinary, Some(&time)) = (limits, self.ordinary_times.get(&node)) {
                    own.time = time;
                }
                (self.tree[node].id.as_str(), budget(limits, own, set_up))
            })
            .filter(|(_, budget)| *budget != default);
        let max_tests = EXTRA_TESTS + WORK_FACTOR as usize * self.times.len();
        Budgets {
            default,
            larger: larger.collect(),
            max_tests,
            longest_array,
        }
    }
}

/// Any test may be the first, and so pay for `set_up` that another paid for in the suite.
fn budget(limits: Limits, own: Effort, set_up: Effort) -> Budget {
    let multiple = own.time * TIME_FACTOR;
    let (floor, multiple) = match limits {
        Limits::Quick => (QUICK_FLOOR, multiple.min(2 * own.time + QUICK_SLACK)),
        Limits::ShortLoops => (SHORT_LOOPS_FLOOR, multiple),
        Limits::Full | Limits::Ordinary => (FULL_FLOOR, multiple),
    };
    let count = |floor: u64, own: u64, set_up: u64| {
        floor
            .max(own.saturating_mul(WORK_FACTOR))
            .saturating_add(2 * set_up)
    };
    let time = |floor: Duration| floor.max(multiple + 2 * set_up.time);
    Budget {
        ticks: count(floor.ticks, own.ticks, set_up.ticks),
        work: count(floor.work, own.work, set_up.work),
        cpu: time(floor.cpu),
        wait: time(floor.wait),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_test_gets_the_floor_and_a_heavy_one_a_multiple() {
        let effort = |ticks| Effort {
            ticks,
            work: ticks,
            time: Duration::ZERO,
        };
        assert_eq!(budget(Limits::Full, effort(1000), effort(0)), FULL_FLOOR);
        assert!(budget(Limits::Full, effort(0), effort(0)).ticks > 100_000_000);
        assert_eq!(
            budget(Limits::Full, effort(1 << 30), effort(0)).ticks,
            20 << 30
        );
    }

    #[test]
    fn set_up_that_another_test_paid_for_is_allowed() {
        let set_up = Effort {
            time: Duration::from_secs(30),
            ..Effort::default()
        };
        assert!(budget(Limits::Full, Effort::default(), set_up).wait > set_up.time);
    }
}
