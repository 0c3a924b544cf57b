//! What all the workers of a run share.

use std::collections::{HashMap, HashSet};
use std::env;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::command::{JavaCommand, LIBRARY_FILE};
use super::reaper::Reaper;
use super::wire::Encoder;
use crate::bytecode::program::Program;
use crate::jvm::guard::FileGuard;
use crate::jvm::instrument::Forms;
use crate::mutation::mutant::Mutant;
use crate::options::{RunOptions, Secrets};

pub struct WorkerSetup<'a> {
    pub options: &'a RunOptions,
    /// Hidden in all text as it comes from a JVM. Paths come as they are.
    pub secrets: Arc<Secrets>,
    pub program: &'a Program,
    /// The libraries' classes whose use of state is marked too.
    pub libraries: &'a Program,
    pub forms: &'a Forms<'a>,
    pub mutant_count: usize,
    pub command: JavaCommand,
    pub guard: &'a FileGuard<'a>,
    pub reaper: &'a Reaper,
    pub scratch: &'a Path,
    /// Classes that some loader or agent has defined with other code than the class path's, each
    /// with the checksums of those copies in unmutated runs. They have no probes and no switch.
    pub changed_by_loaders: Mutex<HashMap<String, HashSet<u32>>>,
    /// The ids of the nodes that fail if the processes that they start get the agent.
    pub with_children_left_alone: Mutex<HashSet<String>>,
    pub tracer: Option<&'a dyn crate::jvm::trace::WorkerTracer>,
}

impl WorkerSetup<'_> {
    /// Those of which no probe tells.
    pub fn unprobed_mutants(&self, mutants: &[Mutant]) -> Vec<usize> {
        let changed_by_loaders = self.changed_by_loaders.lock().unwrap();
        let is_changed = |&it: &usize| {
            mutants[it]
                .parts()
                .any(|part| changed_by_loaders.contains_key(part.class))
        };
        let changed_by_loaders = (0..mutants.len()).filter(is_changed);
        changed_by_loaders
            .chain(self.forms.unprobed_mutants())
            .collect()
    }

    pub(super) fn describe_program<'e>(&self, out: &'e mut Encoder) -> &'e mut Encoder {
        let classes: Vec<_> = self.program.classes().map(|class| &class.name).collect();
        out.int(self.mutant_count)
            .strings(&classes)
            .int(self.tracer.map_or(0, |tracer| tracer.numbers()))
    }

    /// The answer to a worker's hello, as `Worker.java` reads it.
    pub(super) fn greeting(&self, control: &Path) -> Result<Encoder> {
        let mut setup = Encoder::default();
        self.describe_program(&mut setup)
            .strings(&Vec::from_iter(
                self.libraries.classes().map(|class| &class.name),
            ))
            .strings(&super::patches::classes(
                self.tracer.is_some_and(|it| it.numbers() > 0),
            ))
            .bytes(self.scratch.join(LIBRARY_FILE).to_string_lossy().as_bytes())
            .bytes(control.to_string_lossy().as_bytes());
        setup
            .strings(&self.options.suite.included_groups)
            .strings(&self.options.suite.excluded_groups);
        let suite_files: Vec<_> = self
            .options
            .suite
            .suite_xml_files
            .iter()
            .map(|path| path.to_string_lossy())
            .collect();
        setup
            .strings(&suite_files)
            .strings(&self.options.suite.excluded_test_methods)
            .strings(self.options.suite.included_tests())
            .strings(&self.options.suite.listeners);
        setup.int(self.options.system_properties.len());
        for (name, value) in &self.options.system_properties {
            setup.bytes(name).bytes(value);
        }
        // Empty if a name holds the separator.
        let class_path = env::join_paths(&self.command.class_path).unwrap_or_default();
        setup.bytes(class_path.to_string_lossy().as_bytes());
        Ok(setup)
    }
}
