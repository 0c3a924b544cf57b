//! A finished `opflip run`, and assertions on it.

use std::process::Command;
use std::time::Duration;

use super::report::{self, Mutation};
use super::{Project, expectations};

/// Only ends a run that is stuck. It is far above what any project needs on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(300);

pub struct Run<'a> {
    project: &'a Project,
    exit_code: Option<i32>,
    /// Standard output, then standard error.
    pub output: String,
}

impl<'a> Run<'a> {
    pub fn to_the_end(project: &'a Project, command: Command) -> Self {
        let ended = assert_cmd::Command::from_std(command)
            .timeout(TIMEOUT)
            .output()
            .unwrap();
        let output = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
        eprintln!("{output}");
        Self {
            project,
            exit_code: ended.status.code(),
            output,
        }
    }

    #[track_caller]
    pub fn assert_exit(&self, code: i32) -> &Self {
        assert_eq!(self.exit_code, Some(code), "opflip's exit code");
        self
    }

    #[track_caller]
    pub fn assert_prints(&self, text: &str) -> &Self {
        assert!(self.output.contains(text), "opflip did not print {text:?}");
        self
    }

    /// The run succeeded, and its mutants are exactly those that the comments in `main/` describe.
    #[track_caller]
    pub fn assert_expected_verdicts(&self) -> &Self {
        self.assert_exit(0).assert_verdicts_as_commented()
    }

    #[track_caller]
    pub fn assert_verdicts_as_commented(&self) -> &Self {
        let mismatches = expectations::mismatches(&self.project.path("main"), &self.mutations());
        assert!(mismatches.is_empty(), "\n{}\n", mismatches.join("\n"));
        self
    }

    #[track_caller]
    pub fn assert_no_report(&self) -> &Self {
        for report in [Project::MUTATIONS_XML, Project::RESULTS_JSON] {
            assert!(!self.project.path(report).exists(), "{report} was written");
        }
        self
    }

    pub fn mutations(&self) -> Vec<Mutation> {
        report::parse(&self.project.read(Project::MUTATIONS_XML))
    }

    /// A list of test names under `suite` in `results.json`.
    pub fn suite_list(&self, key: &str) -> Vec<String> {
        let results: serde_json::Value =
            serde_json::from_str(&self.project.read(Project::RESULTS_JSON)).unwrap();
        serde_json::from_value(results["suite"][key].clone()).unwrap()
    }
}
