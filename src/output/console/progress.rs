//! How far a run is: a bar on a terminal, an occasional line elsewhere.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::Console;
use super::text::count;
use crate::options::Verbosity;
use crate::verdict::outcome::Event;

const BAR: &str = "{wide_bar} {pos}/{len} mutants, {eta} left";
const SPINNER: &str = "{spinner} {elapsed}";

/// Shows the engine's events. The bar goes when this is dropped.
pub struct Progress<'a> {
    console: &'a Console,
    mutants: usize,
    bar: ProgressBar,
    pace: Mutex<Pace>,
}

impl<'a> Progress<'a> {
    pub(super) fn new(console: &'a Console, mutants: usize) -> Self {
        let bar = match console.verbosity {
            Verbosity::Quiet => ProgressBar::hidden(),
            _ => ProgressBar::new(mutants as u64).with_style(style(SPINNER)),
        };
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self {
            console,
            mutants,
            bar,
            pace: Mutex::new(Pace::starting(Instant::now())),
        }
    }

    pub fn show(&self, event: Event) {
        let mut pace = self.pace.lock().expect("printing does not panic");
        match event {
            Event::BaselineStarted { test_classes } => {
                if let Some(heading) = &self.console.heading {
                    self.notice(heading);
                }
                let classes = count(test_classes, "test class", "test classes");
                self.notice(&format!("Running {classes} unmutated"));
            }
            Event::BaselineFinished { tests } => {
                let tests = count(tests as usize, "test", "tests");
                let mutants = count(self.mutants, "mutant", "mutants");
                self.notice(&format!("Judging {mutants} with {tests}"));
                *pace = Pace::starting(Instant::now());
                self.bar.set_style(style(BAR));
                self.bar.reset_eta();
            }
            Event::Judged { done } if self.bar.is_hidden() => {
                if let Some(line) = pace.line(Instant::now(), done, self.mutants) {
                    self.notice(&line);
                }
            }
            // Workers may report out of order.
            Event::Judged { done } => self.bar.set_position(self.bar.position().max(done as u64)),
            Event::SuiteKnown { .. } | Event::Ruled { .. } => {}
            Event::Notice(text) => self.notice(&text),
            Event::Detail(text) => self.bar.suspend(|| self.console.detail(&text)),
        }
    }

    fn notice(&self, text: &str) {
        self.bar.suspend(|| self.console.notice(text));
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are constants")
}

/// Spaces the plain lines out as a run goes on, so that a night's log stays short.
struct Pace {
    start: Instant,
    last_line: Instant,
}

impl Pace {
    const LEAST_GAP: Duration = Duration::from_secs(5);
    /// CI services end a job that has been silent for ten minutes.
    const GREATEST_GAP: Duration = Duration::from_secs(120);

    fn starting(start: Instant) -> Self {
        Self {
            start,
            last_line: start,
        }
    }

    fn line(&mut self, now: Instant, done: usize, total: usize) -> Option<String> {
        let elapsed = now - self.start;
        let gap = (elapsed / 4).clamp(Self::LEAST_GAP, Self::GREATEST_GAP);
        if now - self.last_line < gap || !(1..total).contains(&done) {
            return None;
        }
        self.last_line = now;
        let left = HumanDuration(elapsed.mul_f64((total - done) as f64 / done as f64));
        Some(format!("{done}/{total} mutants, about {left} left"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_minutes_take_few_lines_and_each_gives_the_time_left() {
        let start = Instant::now();
        let mut pace = Pace::starting(start);
        let line_at = |second| pace.line(start + Duration::from_secs(second), second as usize, 605);
        let lines: Vec<_> = (0..605).filter_map(line_at).collect();
        assert_eq!(lines[0], "5/605 mutants, about 10 minutes left");
        assert!((10..20).contains(&lines.len()), "{lines:?}");
    }
}
