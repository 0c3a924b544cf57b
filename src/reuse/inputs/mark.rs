//! What a report says about the inputs of its run, so that a merge can tell whether two runs fit.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::environment::state_of_all;
use super::{Aspect, Input, Seen, Surroundings};
use crate::bytecode::program::Program;
use crate::options::RunOptions;
use crate::storage::Digest;

/// Shards are meant to run on several machines, and these say which one it is.
const MACHINE_FOLDERS: [&str; 3] = ["<root>/etc/", "<root>/run/", "<root>/var/run/"];
const MACHINE_VARIABLES: [&str; 6] = [
    "COMPUTERNAME",
    "HOST",
    "HOSTNAME",
    "LOGNAME",
    "USER",
    "USERNAME",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunMark {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    /// Of the suite's name, and the places of its classes and tests.
    suite: Digest,
    classes: BTreeMap<String, Digest>,
    tests: Digest,
    data: Data,
}

/// What the tests have looked at, and should find the same on any machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Data(Vec<Seen>);

impl RunMark {
    /// It has no variable, since runs under several settings may be merged on purpose.
    pub fn new(
        options: &RunOptions,
        program: &Program,
        around: &Surroundings,
        data: &Data,
    ) -> Self {
        let roots = options.classes.iter().chain(&options.tests);
        let places = roots.map(|root| around.places.name(root));
        let classes = program
            .main_classes()
            .filter(|it| !it.name.ends_with("-info"));
        let files = data.0.iter().filter(|seen| seen.input.aspect().is_some());
        Self {
            module: None,
            suite: Digest::of_all(places.chain([options.suite_name.clone()])),
            classes: (classes.map(|it| (it.name.clone(), Digest::of(&it.bytes)))).collect(),
            tests: Digest::of_all(program.test_classes().map(|class| &class.bytes)),
            data: Data(files.cloned().collect()),
        }
    }

    /// In words that fit a sentence. Runs of other modules or suites may differ in all that they do
    /// not share.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let shared = (self.classes.iter().filter(|_| self.module == other.module))
            .filter_map(|(name, state)| Some((name, state == other.classes.get(name)?)));
        let shared = Vec::from_iter(shared);
        if let Some((name, _)) = shared.iter().find(|(_, is_same)| !is_same) {
            Some(Input::Class(name.to_string()).to_string())
        } else if shared.is_empty() || self.suite != other.suite {
            None
        } else if self.classes != other.classes {
            Some("the classes".into())
        } else if self.tests != other.tests {
            Some("the tests".into())
        } else {
            self.data.difference(&other.data)
        }
    }
}

impl Data {
    pub fn of(seen: &[Seen], around: &Surroundings) -> Self {
        let is_portable = |name: &str| !MACHINE_VARIABLES.contains(&name);
        let comparable = seen.iter().filter_map(|seen| {
            let state = match (&seen.input, seen.input.aspect()) {
                // A checkout gives each file a new owner and time.
                (_, Some((Aspect::Permissions | Aspect::Time, _))) => None,
                (_, Some((_, name))) if MACHINE_FOLDERS.iter().any(|it| name.starts_with(it)) => {
                    None
                }
                _ if seen.is_output => seen.without_outputs,
                (_, Some(_)) => Some(seen.state),
                (Input::Variable(name), _) => is_portable(name).then_some(seen.state),
                // No two jobs have the same one.
                (Input::Environment, _) => Some(state_of_all(&around.places, |it| {
                    is_portable(it) && around.environment.is_named(it)
                })),
                _ => None,
            };
            Some(Seen::new(seen.input.clone(), state?))
        });
        let mut comparable = Vec::from_iter(comparable);
        comparable.sort_by(|a, b| a.input.cmp(&b.input));
        comparable.dedup();
        Self(comparable)
    }

    /// Something that both have looked at, and found to be different.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let states = HashMap::<_, _>::from_iter(self.0.iter().map(|it| (&it.input, it.state)));
        let differs = |it: &&Seen| states.get(&it.input).is_some_and(|&own| own != it.state);
        other.0.iter().find(differs).map(|it| it.input.to_string())
    }
}
