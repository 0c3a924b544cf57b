//! The judge's only way to the outside: trials that it asks for, and what came of them.

use std::time::Duration;

use anyhow::Result;

use crate::outcome::Level;
use crate::profile::{Checkpoint, NodeId, Patience, Recording, Selection};
use crate::worker::command::Compiler;
use crate::worker::protocol::Ending;

/// Why a trial runs. All but the last three have the mutant on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// Looks for a killer, with quick patience.
    Search,
    /// Repeats a failure.
    Repeat,
    /// Lets a test that overran quick patience run to the limit.
    Endurance,
    /// Repeats a hang that has already run to its limit, with quick patience.
    QuickRepeat,
    /// Runs all that could notice the mutant, and reports the state that it leaves.
    Proof,
    /// The same for the kill matrix, which tolerates failures and reads them from the recording.
    Survey,
    /// The definition itself: the plain mutant.
    Definition,
    Control,
    /// Shows what the checkpoints of a proof hold without the mutant.
    Reference,
    /// Repeats a test that behaved oddly, to see whether it is flaky.
    Inquiry,
}

#[derive(Clone, Debug)]
pub struct Trial<'a> {
    pub purpose: Purpose,
    pub level: Level,
    pub selection: &'a Selection,
    /// Each has a JVM of its own, so a control must use that of the trial which it checks.
    pub compiler: Compiler,
    /// Nodes whose failures do not count.
    pub tolerated: Vec<NodeId>,
    pub checkpoints: &'a [Checkpoint],
}

impl Purpose {
    pub fn has_mutant_on(self) -> bool {
        self < Self::Control
    }

    pub fn patience(self) -> Patience {
        if matches!(self, Self::Search | Self::QuickRepeat) {
            Patience::Quick
        } else {
            Patience::Full
        }
    }
}

pub struct Observation {
    /// Where it went wrong, as far as is known.
    pub at: NodeId,
    /// Holds more than the report only for a proof, a survey or a reference.
    pub run: Recording,
    pub time: Duration,
}

impl Observation {
    pub fn passed(&self) -> bool {
        self.run.report.ending == Ending::Passed
    }
}

/// Runs trials of one mutant. An error is a failure of the tool, never of a test.
pub trait Lab {
    fn run(&mut self, trial: &Trial) -> Result<Observation>;

    /// Later warm trials start from freshly loaded classes.
    fn renew_warm_state(&mut self);

    /// Later trials run in other JVMs.
    fn replace_jvm(&mut self);
}
