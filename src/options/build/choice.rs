//! The user's own choice of tests, in the form in which a build takes it for its recorded run.

use serde::Serialize;

use super::{ModuleArgs, PluginRequest};
use crate::mutation::Glob;
use crate::options::{Error, paths};

/// A list that is empty leaves the build's own setting as it is.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// Patterns for class files, in place of the build's includes.
    includes: Vec<String>,
    groups: Vec<String>,
    excluded_groups: Vec<String>,
    suite_xml_files: Vec<std::path::PathBuf>,
}

impl PluginRequest {
    /// `None` if no test is to run. Relative paths start from the current directory.
    pub fn choice(&self) -> Result<Option<Choice>, Error> {
        let ModuleArgs { run, build } = self.module.arguments(&self.root)?;
        let suite = run.suite;
        let targets = suite
            .selection
            .target_tests
            .iter()
            .map(Glob::for_class_files);
        let choice = Choice {
            includes: targets.map(|regex| format!("%regex[{regex}]")).collect(),
            groups: suite.included_groups,
            excluded_groups: suite.excluded_groups,
            suite_xml_files: paths::existing("--suite-xml-files", &suite.suite_xml_files)?,
        };
        Ok(build.merge_shards.is_empty().then_some(choice))
    }
}
