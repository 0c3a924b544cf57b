//! Runs the cold pass, and makes sure that the suite is green: a test that fails is repeated, to tell
//! flaky and slowed from failing.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};

use super::passes::{PassKind, Recorder};
use super::slowed::{OrdinaryPass, failures_in_probed_loops};
use super::{Error, Job, reproduce};
use crate::jvm::clocks::clock_users;
use crate::jvm::worker::message::Network;
use crate::jvm::worker::request::Target;
use crate::jvm::worker::{Worker, WorkerSetup};
use crate::verdict::Knowledge;
use crate::verdict::profile::{ROOT, Recording, Usage};

/// A test that fails one time in ten fails all three runs one time in a thousand.
const REPEATS_OF_A_FAILURE: usize = 2;

pub struct GreenPass<'a> {
    /// The JVM that ran `cold`.
    pub worker: Worker<'a>,
    pub cold: Recording,
    pub knowledge: Knowledge,
    /// If there are slowed tests.
    pub ordinary: Option<OrdinaryPass>,
}

pub fn cold_pass<'a>(
    job: &Job,
    setup: &'a WorkerSetup<'a>,
    recorder: &Recorder<'a>,
) -> Result<GreenPass<'a>, Error> {
    let run = || recorder.record_cold(job.test_classes);
    let (mut worker, mut cold) = run()?;
    let mut ever = cold.failed_names();
    let cold_has_failed = !ever.is_empty();
    // The run that follows it explains a red suite.
    if cold_has_failed && job.is_forecast && !job.options.suite.skip_failing_tests {
        return Err(match cold.tree.tests_under(ROOT).next() {
            None => Error::NoTests(job.test_classes.len()),
            Some(_) => anyhow!("a test fails without any mutant").into(),
        });
    }
    let mut always = after_reruns(job, recorder, &mut worker, &cold)?;
    let mut knowledge = Knowledge::default();
    knowledge.clock_users = clock_users(job.program, job.test_classes);
    let mut ordinary = None;
    let mut may_be_slow = failures_in_probed_loops(&cold, &knowledge);
    for repeat in (1..=REPEATS_OF_A_FAILURE).filter(|_| cold_has_failed) {
        // No test is called failing before an ordinary JVM has seen it fail.
        let is_due = !may_be_slow.is_empty() || repeat == REPEATS_OF_A_FAILURE;
        if is_due && ordinary.is_none() && cold.is_complete() {
            if holds_anything(&cold) {
                worker.dismiss();
            }
            let pass = ordinary.insert(OrdinaryPass::run((job, setup), recorder, &knowledge)?);
            let passed = pass.passed();
            let is_settled = |name| match passed.contains(name) {
                true => may_be_slow.contains(name),
                false => repeat == REPEATS_OF_A_FAILURE && always.contains(name),
            };
            // Otherwise the warm pass needs another JVM, which a slowed test is not worth.
            let is_enough = !holds_anything(&cold) || may_be_slow.is_superset(&ever);
            if is_enough && ever.iter().all(is_settled) {
                break;
            }
        }
        worker.dismiss();
        (worker, cold) = run()?;
        always = &always & &cold.failed_names();
        ever.extend(cold.failed_names());
        may_be_slow.extend(failures_in_probed_loops(&cold, &knowledge));
        if always.is_empty() && cold.is_complete() {
            break;
        }
    }
    let passed = ordinary.as_ref().map(OrdinaryPass::passed);
    let slowed = &(&always | &may_be_slow) & &passed.unwrap_or_default();
    (always, ever) = (&always - &slowed, &ever - &slowed);
    if leave_children_alone(setup, &cold, &always) {
        worker.dismiss();
        return cold_pass(job, setup, recorder);
    }
    if worker.is_sandboxed() && !always.is_empty() {
        if holds_anything(&cold) {
            worker.dismiss();
        }
        let failing = cold.failures().map(|(node, _)| node);
        let failing = Vec::from_iter(failing.filter(|&it| always.contains(&cold.tree[it].name)));
        let targets = match failing.contains(&ROOT) {
            true => Target::classes(job.test_classes),
            false => cold.tree.targets(&failing),
        };
        if let Some(test) = recorder.failure_of_sandbox(&targets)? {
            worker.dismiss();
            setup.guard.give_up_sandbox(format!("{test} fails in it"));
            return cold_pass(job, setup, recorder);
        }
    }
    let skippable = cold.is_complete() && cold.usage[ROOT].failure.is_none();
    if !skippable || !always.is_empty() && !job.options.suite.skip_failing_tests {
        always.retain(|_| skippable);
        for (node, usage) in cold.usage.iter_mut().enumerate() {
            (usage.failure).take_if(|_| skippable && slowed.contains(&cold.tree[node].name));
        }
        return Err(reproduce::red_suite(job, &setup.command, &cold, &always));
    }
    if cold.tree.tests_under(ROOT).next().is_none() {
        return Err(Error::NoTests(job.test_classes.len()));
    }
    // The suite itself cannot be excused, as that would excuse every test.
    let nodes = |names: &BTreeSet<String>| {
        (cold.tree.nodes().skip(1))
            .filter(|&node| names.contains(&cold.tree[node].name))
            .collect()
    };
    knowledge.slowed = nodes(&slowed);
    knowledge.failing = nodes(&always);
    knowledge.flaky = nodes(&(&ever - &always));
    Ok(GreenPass {
        worker,
        cold,
        knowledge,
        ordinary: ordinary.filter(|_| !slowed.is_empty()),
    })
}

/// A process may notice the agent, or fail to start with it. Returns whether any failing test is new to this.
fn leave_children_alone(setup: &WorkerSetup, cold: &Recording, failing: &BTreeSet<String>) -> bool {
    let tree = &cold.tree;
    let failed = tree.nodes().filter(|&it| failing.contains(&tree[it].name));
    let around = failed.flat_map(|it| tree.lineage(it).chain(tree.subtree(it)));
    let starters = around.filter(|&it| it != ROOT && cold.usage[it].starts_processes);
    let mut left_alone = setup.with_children_left_alone.lock().unwrap();
    let before = left_alone.len();
    left_alone.extend(starters.map(|it| tree[it].id.clone()));
    left_alone.len() > before
}

/// Whether the JVM of this pass may still have a file or a port that another needs.
fn holds_anything(pass: &Recording) -> bool {
    let holds = |it: &Usage| !it.changed.is_empty() || it.network > Network::Own;
    pass.usage.iter().any(holds) || !pass.report.settled
}

/// The failures that remain after `--reruns` more tries in the same JVM.
fn after_reruns<'a>(
    job: &Job,
    recorder: &Recorder<'a>,
    worker: &mut Worker<'a>,
    cold: &Recording,
) -> Result<BTreeSet<String>> {
    let mut failing = cold.failed_names();
    let failed: Vec<_> = cold
        .failures()
        .map(|(node, _)| node)
        .filter(|&node| node != ROOT && job.options.suite.reruns > 0)
        .collect();
    for of_class in failed.chunk_by(|&a, &b| cold.tree.top_level(a) == cold.tree.top_level(b)) {
        if job.options.suite.jvm_per_class {
            // The JVM in which the class failed is gone.
            let class = cold.tree.targets(&[cold.tree.top_level(of_class[0])]);
            recorder.record(PassKind::Cold, worker, class)?;
        }
        for _ in 0..job.options.suite.reruns {
            let nodes: Vec<_> = (of_class.iter().copied())
                .filter(|&node| failing.contains(&cold.tree[node].name))
                .collect();
            if nodes.is_empty() || !worker.is_fit() {
                break;
            }
            let again = recorder.record(PassKind::Rerun, worker, cold.tree.targets(&nodes))?;
            for node in again
                .tree
                .nodes()
                .skip(1)
                .filter(|&node| again.usage[node].failure.is_none())
            {
                failing.remove(&again.tree[node].name);
            }
        }
    }
    Ok(failing)
}
