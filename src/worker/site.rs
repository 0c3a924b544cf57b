//! What all the workers of a run share.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;

use super::command::JavaCommand;
use super::reaper::Reaper;
use super::wire::Encoder;
use crate::config::RunOptions;
use crate::guard::FileGuard;
use crate::instrument::Forms;
use crate::program::Program;

pub struct Site<'a> {
    pub options: &'a RunOptions,
    pub program: &'a Program,
    pub forms: &'a Forms<'a>,
    pub mutant_count: usize,
    pub command: JavaCommand,
    /// The class-path entries that a fresh loader loads again.
    pub reloadable: std::sync::OnceLock<Vec<PathBuf>>,
    pub guard: FileGuard,
    pub reaper: &'a Reaper,
    pub scratch: &'a Path,
    /// Classes that some loader or agent defined from other bytes than the class path's. Those
    /// copies have no probes and no switch.
    pub rewoven: Mutex<HashSet<String>>,
    pub tracer: Option<&'a dyn crate::trace::Tracing>,
}

impl Site<'_> {
    /// The answer to a worker's hello, as `Worker.java` reads it.
    pub(super) fn setup(&self) -> Result<Encoder> {
        let classes: Vec<_> = self.program.classes().map(|class| &class.name).collect();
        let reloadable = self.reloadable.get_or_init(|| self.find_reloadable());
        let reloadable: Vec<_> = reloadable
            .iter()
            .map(|path| path.to_string_lossy())
            .collect();
        let mut setup = Encoder::default();
        setup
            .int(self.mutant_count)
            .strings(&classes)
            .int(self.tracer.map_or(0, |tracer| tracer.numbers()))
            .strings(&super::patches::classes(self.tracer.is_some()))
            .strings(&reloadable);
        setup
            .strings(&self.options.included_groups)
            .strings(&self.options.excluded_groups);
        let suite_files: Vec<_> = self
            .options
            .suite_xml_files
            .iter()
            .map(|path| path.to_string_lossy())
            .collect();
        setup
            .strings(&suite_files)
            .strings(&self.options.excluded_test_methods);
        setup.int(self.options.system_properties.len());
        for (name, value) in &self.options.system_properties {
            setup.bytes(name).bytes(value);
        }
        setup.bytes(
            env::join_paths(&self.command.class_path)?
                .to_string_lossy()
                .as_bytes(),
        );
        Ok(setup)
    }

    fn find_reloadable(&self) -> Vec<PathBuf> {
        let own = [&self.options.tests[..], &self.options.classes].concat();
        let libraries: Vec<_> = self
            .command
            .class_path
            .iter()
            .filter(|entry| !own.contains(entry))
            .cloned()
            .collect();
        let reloadable = [own, crate::program::dependents(self.program, &libraries)].concat();
        self.command
            .class_path
            .iter()
            .filter(|entry| reloadable.contains(entry))
            .cloned()
            .collect()
    }
}
