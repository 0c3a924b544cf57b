//! The user's own choice of tests, in the form in which a build takes it for its recorded run.

use std::path::MAIN_SEPARATOR;

use serde::Serialize;
use walkdir::WalkDir;

use super::{ModuleArgs, PluginRequest, parse};
use crate::mutation::Glob;
use crate::options::{Error, paths};

/// A list that is empty leaves the build's own setting as it is.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// Class files, in place of the build's includes.
    includes: Vec<String>,
    groups: Vec<String>,
    excluded_groups: Vec<String>,
    suite_xml_files: Vec<std::path::PathBuf>,
}

impl PluginRequest {
    /// `None` if no test is to run. Relative paths start from the current directory.
    pub fn choice(&self) -> Result<Option<Choice>, Error> {
        let [in_build, in_file] = self.module.user_settings(&self.root)?;
        let ModuleArgs { run, build } = parse(&[&in_build, &in_file])?;
        let (suite, mut includes) = (run.suite, Vec::new());
        let targets = &suite.selection.target_tests;
        let roots = self.module.suites.iter().flat_map(|it| &it.tests);
        for root in roots.filter(|_| !targets.is_empty()) {
            let files = WalkDir::new(root).follow_links(true).into_iter().flatten();
            let files = files.filter_map(|it| {
                Some(
                    it.path()
                        .strip_prefix(root)
                        .ok()?
                        .to_str()?
                        .replace(MAIN_SEPARATOR, "/"),
                )
            });
            let is_target = |name: &str| Glob::any_matches(targets, &name.replace('/', "."));
            includes.extend(files.filter(|it| it.strip_suffix(".class").is_some_and(is_target)));
        }
        let choice = Choice {
            includes,
            groups: suite.included_groups,
            excluded_groups: suite.excluded_groups,
            suite_xml_files: paths::existing("--suite-xml-files", &suite.suite_xml_files)?,
        };
        Ok(build.merge_shards.is_empty().then_some(choice))
    }
}
