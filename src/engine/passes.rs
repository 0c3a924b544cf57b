//! Records one unmutated pass.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Listener;
use crate::outcome::Event;
use crate::profile::Recording;
use crate::worker::protocol::Sighting;
use crate::worker::request::{Loader, Request, Target};
use crate::worker::{Install, Site, Witness, Worker};

/// The cold pass has no limit, as in a build. A later pass that takes this much longer has hung.
const SLOWDOWN: u32 = 5;
const SLACK: Duration = Duration::from_secs(10);

const FAILURES_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Cold,
    /// A twin that runs beside the cold pass. It is stopped before it touches a shared file or port:
    /// what it has read by then may be another test's half-finished work.
    EarlyTwin,
    Twin,
    Warm,
    Reloaded,
    Rerun,
}

pub struct Recorder<'a> {
    site: &'a Site<'a>,
    listener: Listener<'a>,
    cold_time: OnceLock<Duration>,
}

impl<'a> Recorder<'a> {
    pub fn new(site: &'a Site<'a>, listener: Listener<'a>) -> Self {
        Self {
            site,
            listener,
            cold_time: OnceLock::new(),
        }
    }

    pub fn start_worker(&self) -> Result<Worker<'a>> {
        Worker::start(self.site, &Install::Probed, false)
    }

    pub fn record(
        &self,
        pass: Pass,
        worker: &mut Worker<'a>,
        loader: Loader,
        targets: Vec<Target>,
    ) -> Result<Recording> {
        let mut watch = Watch {
            pass,
            cold_time: &self.cold_time,
            start: Instant::now(),
            recording: Recording::default(),
        };
        let request = Request {
            loader,
            profile: true,
            record: true,
            targets,
            ..Request::default()
        };
        let report = worker.run(&Install::Probed, &request, &mut watch)?;
        let (mut recording, time) = (watch.recording, watch.start.elapsed());
        if pass == Pass::Cold {
            self.cold_time.get_or_init(|| time);
        }
        recording.finish(report);
        if pass != Pass::EarlyTwin || !recording.uses_shared_resources() {
            self.describe(pass, &recording, time);
        }
        Ok(recording)
    }

    fn describe(&self, pass: Pass, recording: &Recording, time: Duration) {
        let (tests, failures) = (recording.report.tests, recording.failures().count());
        let say = |line| (self.listener)(Event::Detail(line));
        say(format!(
            "{pass:?} pass: {tests} tests, {failures} failed, {:.2} s",
            time.as_secs_f64()
        ));
        for (node, failure) in recording.failures().take(FAILURES_SHOWN) {
            say(format!(
                "  {}: {}",
                recording.tree[node].name,
                failure.lines().next().unwrap_or_default()
            ));
        }
    }
}

struct Watch<'r> {
    pass: Pass,
    cold_time: &'r OnceLock<Duration>,
    start: Instant,
    recording: Recording,
}

impl Witness for Watch<'_> {
    fn see(&mut self, sighting: Sighting) {
        self.recording.add(sighting);
    }

    fn has_seen_enough(&self) -> bool {
        let overdue = (self.cold_time.get())
            .is_some_and(|&cold| self.start.elapsed() > cold * SLOWDOWN + SLACK);
        match self.pass {
            Pass::Cold => false,
            Pass::EarlyTwin => overdue || self.recording.uses_shared_resources(),
            _ => overdue,
        }
    }
}
