//! Runs the engine, and hides secrets in whatever it repeats from the tests or their JVM.

use crate::config::Secrets;
use crate::engine::{self, Error, Job};
use crate::outcome::{Event, Finding, Outcome};

pub(super) fn run(job: &Job, listener: &(dyn Fn(Event) + Sync)) -> Result<Outcome, Error> {
    let secrets = Secrets::of(job.options);
    let mut ended = engine::run(job, &|mut event| {
        if let Event::Notice(text) | Event::Detail(text) = &mut event {
            secrets.hide(text);
        }
        listener(event);
    });
    match &mut ended {
        Ok(outcome) => {
            for verdict in outcome.verdicts.iter_mut().flatten() {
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
