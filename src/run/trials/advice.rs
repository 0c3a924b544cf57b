//! Says, while a slow run lasts, where its time goes and what the user can do about it.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use crate::verdict::profile::{NodeId, Profile, ROOT};
use crate::verdict::{Start, Task, Trial};

/// Of the workers' time. A second line follows if the cause is another by ten times as long.
const FIRST_LINE_AFTER: Duration = Duration::from_secs(60);
const MAX_LINES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Cause {
    /// The tests of this class, in scouts.
    SlowTests(NodeId),
    /// Copies for the tests of this class.
    Copies(NodeId),
    StartUpCode,
    NewJvms,
    Audit,
}

#[derive(Default)]
pub(super) struct Advice(Mutex<Costs>);

#[derive(Default)]
struct Costs {
    by_cause: HashMap<Cause, Duration>,
    total: Duration,
    looks: u32,
    told: Vec<Cause>,
}

impl Advice {
    /// Returns a line when one is due.
    pub fn add(
        &self,
        task: Task,
        trial: &Trial,
        time: Duration,
        profile: &Profile,
    ) -> Option<String> {
        let nodes = trial.tests.nodes().iter().copied();
        let slowest = nodes
            .max_by_key(|&it| profile.time_alone(it))
            .unwrap_or(ROOT);
        let class = profile.tree.top_level(slowest);
        let cause = match (task, trial.start) {
            (Task::AuditRound(_), _) => Cause::Audit,
            (_, Start::NewJvm) => Cause::NewJvms,
            (_, Start::Copy(_)) if class == ROOT => Cause::StartUpCode,
            (_, Start::Copy(_)) => Cause::Copies(class),
            (_, Start::Scout) => Cause::SlowTests(class),
        };
        let costs = &mut *self.0.lock().unwrap();
        *costs.by_cause.entry(cause).or_default() += time;
        costs.total += time;
        if costs.told.len() == MAX_LINES
            || costs.total < FIRST_LINE_AFTER * 10u32.saturating_pow(costs.looks)
        {
            return None;
        }
        costs.looks += 1;
        let (&cause, time) = costs
            .by_cause
            .iter()
            .max_by_key(|&(cause, time)| (time, cause))?;
        let share = 100.0 * time.div_duration_f64(costs.total);
        let is_new = !costs.told.contains(&cause);
        costs.told.extend(is_new.then_some(cause));
        is_new.then(|| {
            format!(
                "{share:.0}% of the time so far went to {}",
                explain(cause, profile)
            )
        })
    }
}

fn explain(cause: Cause, profile: &Profile) -> String {
    let name = |class: NodeId| match profile.tree[class].class.as_str() {
        "" => "the suite",
        name => name,
    };
    let state = |node| {
        profile
            .state_in_words(node)
            .unwrap_or("what only a mutant leads to".into())
    };
    match cause {
        Cause::SlowTests(class) => format!(
            "{}. Quicker tests of the same code would kill sooner; --excluded-test-classes leaves it out",
            name(class)
        ),
        Cause::Copies(class) => format!(
            "{}, which needs a copy of the JVM for each kill, since it uses {}. A plain unit test kills sooner",
            name(class),
            state(class)
        ),
        Cause::StartUpCode => "mutants in code that runs once, such as an initialiser or a bean method, each of which \
             runs the rest of the suite. --excluded-classes leaves such classes out"
            .into(),
        Cause::NewJvms => format!(
            "new JVMs, one for each mutant whose tests use state, such as {}. Snapshots spare them on Linux; \
             --since judges fewer mutants",
            state(ROOT)
        ),
        Cause::Audit => "runs of the whole suite with the survivors on. \
             --excluded-test-classes leaves out slow tests"
            .into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::profile::{Context, Passes};
    use crate::verdict::{Purpose, Selection};

    #[test]
    fn a_slow_run_names_its_largest_cost_once_and_again_only_if_that_changes() {
        let passes = Passes {
            second_jvm: Default::default(),
            cold: Default::default(),
            warm: Default::default(),
            tolerated: Default::default(),
        };
        let context = Context {
            marks: Vec::new(),
            mutant_count: 1,
            extension_of: |_: &str| None,
            has_jvm_per_class: false,
            wants_matrix: false,
        };
        let (profile, advice) = (Profile::new(passes, context), Advice::default());
        let trial = Trial::new(
            vec![0],
            Start::NewJvm,
            Selection::whole_suite(),
            Purpose::Proof,
        );
        let add = |task, seconds| advice.add(task, &trial, Duration::from_secs(seconds), &profile);
        assert_eq!(add(Task::Mutant(0), 45), None);
        let first = add(Task::AuditRound(0), 15).unwrap();
        assert!(first.starts_with("75% of the time so far went to new JVMs"));
        assert_eq!(add(Task::Mutant(0), 600), None);
        assert!(
            add(Task::AuditRound(0), 6000)
                .unwrap()
                .contains("survivors")
        );
    }
}
