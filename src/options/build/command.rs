//! The request that `opflip run CLASSES -- COMMAND` stands for: one module, with the suites that the command ran.

use std::path::Path;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use super::{Module, PluginRequest, Recording, Suite, Tool};
use crate::options::{Error, RunOptions, table};

impl PluginRequest {
    /// `given` are the arguments of `run`, and `options` what they come to without any suite.
    pub fn of_command(
        (run, given): (&Command, &ArgMatches),
        options: &RunOptions,
        recordings: &Path,
    ) -> Result<Self, Error> {
        let arguments = run.get_arguments().filter(|it| {
            let id = it.get_id().as_str();
            given.value_source(id) == Some(ValueSource::CommandLine)
                && !matches!(id, "command" | "report_dir")
        });
        let settings = arguments.map(|it| {
            let values = given.get_raw(it.get_id().as_str()).into_iter().flatten();
            (
                table::key(run, it),
                values.map(|it| it.to_string_lossy().into_owned()).collect(),
            )
        });
        let mut suites = suites_of(Recording::all_in(recordings)?);
        // A build's other modules may not depend on the classes. If none seems to, all take copies of them.
        let loads_classes = |it: &Suite| it.entries().iter().any(|it| options.classes.contains(it));
        if suites.iter().any(loads_classes) {
            suites.retain(loads_classes);
        }
        Ok(Self {
            tool: Tool::Command,
            root: options.root.clone(),
            maven: None,
            alone: true,
            runs_tests: true,
            module: Module {
                name: "the command".into(),
                directory: options.root.clone(),
                report_dir: options.reporting.report_dir.clone(),
                options: settings.collect(),
                classes: options.classes.clone(),
                suites,
                ..Module::default()
            },
            others: Vec::new(),
            parts: None,
            missing: Vec::new(),
            cross_module: false,
        })
    }
}

/// JVMs with one class path are taken for the forks of one suite.
fn suites_of(recordings: Vec<Recording>) -> Vec<Suite> {
    let mut groups: Vec<(_, Vec<_>)> = Vec::new();
    for recording in recordings {
        let class_path = recording.class_path();
        match groups.iter_mut().find(|(it, _)| *it == class_path) {
            Some((_, group)) => group.push(recording),
            None => groups.push((class_path, vec![recording])),
        }
    }
    let suites = groups.iter().zip(1..).map(|((_, jvms), number)| {
        let mut suite = Suite {
            name: format!("suite {number}"),
            ..Suite::default()
        };
        suite.fill_in(jvms);
        suite
    });
    suites.collect()
}
