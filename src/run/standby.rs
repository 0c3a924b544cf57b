//! Keeps a JVM ready for tests that are not yet written.

use anyhow::Result;

use super::passes::{PassKind, Recorder};
use super::{Error, Job, OnEvent, run_with, with_setup};
use crate::jvm::worker::command::Compiler;
use crate::jvm::worker::request::Target;
use crate::jvm::worker::{Install, Launch, Rights, Worker, WorkerSetup};
use crate::verdict::profile::ROOT;

const REHEARSAL_CLASS: &str = "dev.opflip.frameworks.Rehearsal";
/// Enough for the JIT to compile a framework's path to a test.
const REHEARSALS: usize = 200;

/// Starts a JVM, and warms it up until the tests are due. Then runs the job on the test classes that
/// `await_tests` gives for the classes that the JVM has loaded. `job.program` must lack all that may
/// change meanwhile. Nothing runs if no JVM can wait, or no tests are given.
pub fn on_standby(
    job: &Job,
    (is_due, await_tests): (
        &dyn Fn() -> bool,
        impl FnOnce(&[String]) -> Result<Option<Vec<String>>>,
    ),
    listener: OnEvent,
) -> Result<(), Error> {
    with_setup(job, listener, |job, setup, listener| {
        let Some(mut worker) = rehearsed(job, setup, is_due)? else {
            return Ok(());
        };
        let Some(test_classes) = await_tests(&worker.loaded_classes()?)? else {
            return Ok(());
        };
        // It must live as long as the setup, which is made once in a process.
        let job = Box::leak(Box::new(Job {
            test_classes: test_classes.leak(),
            ..*job
        }));
        run_with(job, setup, Some(worker), listener).map(drop)
    })
}

fn rehearsed<'a>(
    job: &Job,
    setup: &'a WorkerSetup<'a>,
    is_due: &dyn Fn() -> bool,
) -> Result<Option<Worker<'a>>> {
    let suite = &job.options.suite;
    // Without a sandbox, the guard would take the user's new files for those of tests.
    if setup.guard.sandbox().is_none() || suite.jvm_per_class || !suite.suite_xml_files.is_empty() {
        return Ok(None);
    }
    let mut worker = Worker::start(setup, &Install::Probed, Launch::with(Compiler::Quick))?;
    // The system may refuse it only now.
    if !worker.is_sandboxed() {
        return Ok(None);
    }
    // A framework's listener must hold no port and no process while the user builds.
    worker.rights = Rights::Own;
    let is_usable = |it: &Worker| it.is_fit() && it.want().is_none() && !it.has_unseen_writers();
    let (recorder, class) = (Recorder::new(job, setup, &|_| {}), [REHEARSAL_CLASS.into()]);
    let tree = recorder
        .record(PassKind::Rerun, &mut worker, Target::classes(&class))?
        .tree;
    let tests = Vec::from_iter(tree.tests_under(ROOT));
    for _ in 0..REHEARSALS {
        if is_usable(&worker) && !is_due() {
            recorder.record(PassKind::Rerun, &mut worker, tree.targets(&tests))?;
        }
    }
    Ok(Some(worker).filter(is_usable))
}
