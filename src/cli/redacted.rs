//! Runs the engine, and hides secrets in whatever it repeats from the tests or their JVM.

use crate::options::Secrets;
use crate::reuse::tracer::Traces;
use crate::run::{self, Error, Job};
use crate::verdict::outcome::{Event, Finding, Outcome, Verdict};

pub(super) fn run(job: &Job, listener: &(dyn Fn(Event) + Sync)) -> Result<Outcome, Error> {
    let secrets = Secrets::of(job.options);
    let mut ended = run::run(job, &|mut event| {
        match &mut event {
            Event::Notice(text) | Event::Detail(text) => secrets.hide(text),
            Event::Ruled { verdict, flaky, .. } => {
                hide_in(verdict, &secrets);
                flaky
                    .iter_mut()
                    .for_each(|name| secrets.hide_in_test_name(name));
            }
            _ => {}
        }
        listener(event);
    });
    match &mut ended {
        Ok(outcome) => {
            let names = outcome.suite.test_names_mut();
            names.for_each(|name| secrets.hide_in_test_name(name));
            for verdict in outcome.verdicts.iter_mut().flatten() {
                hide_in(verdict, &secrets);
            }
        }
        Err(Error::RedSuite { failures, .. }) => secrets.hide(failures),
        Err(Error::CannotRun(cause)) => {
            let mut text = format!("{cause:#}");
            secrets.hide(&mut text);
            *cause = anyhow::Error::msg(text);
        }
        Err(_) => {}
    }
    ended
}

/// So that they name tests as the outcome of [`run`] does.
pub(super) fn traces(mut traces: Traces, job: &Job) -> Traces {
    let secrets = Secrets::of(job.options);
    let hide = |name: &mut String| secrets.hide_in_test_name(name);
    for case in traces.cases.values_mut() {
        let lists = [&mut case.flaky, &mut case.failing, &mut case.columns];
        lists.into_iter().flatten().for_each(hide);
    }
    for (mut name, case) in std::mem::take(&mut traces.case_of) {
        hide(&mut name);
        traces.case_of.insert(name, case);
    }
    traces
}

fn hide_in(verdict: &mut Verdict, secrets: &Secrets) {
    let names = verdict.test_names_mut();
    names.for_each(|name| secrets.hide_in_test_name(name));
    if let Finding::Failed {
        exception: text, ..
    }
    | Finding::Unjudged { reason: text } = &mut verdict.finding
    {
        secrets.hide(text);
    }
    let values = verdict
        .evidence
        .iter_mut()
        .flat_map(|seen| seen.texts_mut());
    values.for_each(|text| secrets.hide(text));
}
