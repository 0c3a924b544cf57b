//! The place of one long-lived JVM, and when that JVM has to go.

use crate::judge::Trial;
use crate::outcome::Level;
use crate::profile::Profile;
use crate::worker::Worker;
use crate::worker::protocol::Memory;
use crate::worker::request::Loader;

/// Libraries keep some loaders alive, so a JVM is replaced before they add up.
const MAX_LOADERS: u32 = 1000;
/// Twice the size at which dead loaders are collected. Fewer loaders may simply be large.
const MAX_CLASS_MEGABYTES: u32 = 192;
const LOADERS_THAT_ADD_UP: u32 = 50;
/// A fresh loader's tests need about the room that a new JVM gives them.
const MAX_KEPT_PERCENT: u32 = 50;
/// After so many requests, a JVM has most likely done what tests set up only once.
const USES_TO_SET_UP: u32 = 50;

#[derive(Default)]
pub struct Seat<'a> {
    pub worker: Option<Worker<'a>>,
    /// Where the warm state lives.
    pub warm: Loader,
    /// After the last new loader's run.
    pub memory: Memory,
    loaders: u32,
    /// Requests since the warm state was new.
    uses: u32,
}

impl<'a> Seat<'a> {
    /// The worker has run the suite.
    pub fn of(worker: Option<Worker<'a>>) -> Self {
        Self {
            uses: worker.as_ref().map_or(0, |_| USES_TO_SET_UP),
            worker,
            ..Self::default()
        }
    }

    pub fn retire_worker(&mut self) {
        *self = Self::default();
    }

    pub fn is_set_up(&self) -> bool {
        self.uses > USES_TO_SET_UP
    }

    pub fn loader_for(&mut self, trial: &Trial, profile: &Profile) -> Loader {
        let needs_system = || !profile.is_reloadable(trial.selection);
        if self.is_crowded()
            || trial.level == Level::Warm && self.warm != Loader::System && needs_system()
        {
            self.retire_worker();
        }
        let loader = if trial.level == Level::Warm {
            self.warm
        } else {
            Loader::Throwaway
        };
        if loader == Loader::NewlyKept {
            (self.warm, self.uses) = (Loader::Kept, 0);
        }
        self.uses += 1;
        self.loaders += u32::from(matches!(loader, Loader::NewlyKept | Loader::Throwaway));
        loader
    }

    fn is_crowded(&self) -> bool {
        self.loaders >= MAX_LOADERS
            || self.memory.kept_percent > MAX_KEPT_PERCENT
            || self.loaders >= LOADERS_THAT_ADD_UP
                && self.memory.class_megabytes > MAX_CLASS_MEGABYTES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jvm_goes_when_its_heap_is_full_or_its_loaders_add_up() {
        let is_crowded = |loaders, kept_percent, class_megabytes| {
            let memory = Memory {
                kept_percent,
                class_megabytes,
            };
            let seat = Seat {
                loaders,
                memory,
                ..Seat::default()
            };
            seat.is_crowded()
        };
        assert!(!is_crowded(900, 30, 120) && !is_crowded(3, 30, 400));
        assert!(is_crowded(1, 60, 20) && is_crowded(80, 10, 200));
    }
}
