//! The options that say which tests run, and how.

use std::path::PathBuf;
use std::sync::LazyLock;

use serde::Serialize;

use super::{RecordedTests, TestFilter, list_item};
use crate::mutation::Glob;

#[derive(Clone, Debug, clap::Args, Serialize)]
#[command(next_help_heading = "Tests")]
pub struct SuiteOptions {
    // The fingerprint has the classes that it picks.
    #[serde(skip)]
    #[command(flatten)]
    pub selection: TestSelection,

    /// Run only tests with these JUnit 5 tag expressions or JUnit 4 categories
    #[arg(long, value_name = "GROUPS", value_delimiter = ',', value_parser = list_item)]
    pub included_groups: Vec<String>,

    /// Do not run tests with these tag expressions or categories
    #[arg(long, value_name = "GROUPS", value_delimiter = ',', value_parser = list_item)]
    pub excluded_groups: Vec<String>,

    /// Do not run these test methods, each written com.example.FooTest#method
    #[arg(long, value_name = "METHODS", value_delimiter = ',', value_parser = test_method)]
    pub excluded_test_methods: Vec<String>,

    /// Leave out tests that fail unmutated, instead of stopping
    #[arg(long)]
    pub skip_failing_tests: bool,

    /// TestNG suite files, which then decide what runs
    #[arg(long, value_name = "FILES")]
    #[serde(skip)] // The fingerprint has their contents.
    pub suite_xml_files: Vec<PathBuf>,

    /// Run a failing test up to N more times, and let it pass if one of those does
    #[arg(long, value_name = "N", default_value = "0")]
    pub reruns: u32,

    /// Give each test class a JVM of its own, for suites that pass only so
    #[arg(long, help_heading = "JVM")]
    pub jvm_per_class: bool,

    /// Empty if the classes run by name.
    #[arg(skip)]
    pub class_order: Vec<String>,

    /// The classes of TestNG's listeners.
    #[arg(skip)]
    pub listeners: Vec<String>,

    /// What a recorded build has left out of its classes. Unlike what it has run, that stays the
    /// same when tests come and go, so it can stand for the build's filters in a history.
    #[arg(skip)]
    pub left_out: Vec<String>,
}

impl SuiteOptions {
    /// Empty if all run.
    pub fn included_tests(&self) -> &[String] {
        self.selection.recorded.as_ref().map_or(&[], |it| &it.tests)
    }
}

fn test_method(text: &str) -> Result<String, &'static str> {
    match text.trim().split_once('#') {
        Some((class, method)) if !class.is_empty() && !method.is_empty() && !text.contains('*') => {
            Ok(text.trim().to_owned())
        }
        _ => Err("expected a class, # and a method, without wildcards"),
    }
}

/// The classes that Surefire runs by default, and so does the command line.
pub(super) const TEST_NAMES: [&str; 4] = ["Test*", "*Test", "*Tests", "*TestCase"];

pub fn has_test_name(dotted_class: &str) -> bool {
    static GLOBS: LazyLock<[Glob; 4]> = LazyLock::new(|| TEST_NAMES.map(Glob::fixed));
    Glob::any_matches(&*GLOBS, dotted_class.rsplit('.').next().unwrap_or_default())
}

/// Which classes under `--tests` run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct TestSelection {
    /// Run the test classes that match [default: Test*, *Test, *Tests, *TestCase, and the suites of ScalaTest and MUnit]
    #[arg(long, value_name = "GLOBS", value_delimiter = ',')]
    pub target_tests: Vec<Glob>,

    /// Do not run test classes that match
    #[arg(long, value_name = "GLOBS", value_delimiter = ',')]
    pub excluded_test_classes: Vec<Glob>,

    /// Takes the place of the default naming rule.
    #[arg(skip)]
    pub of_build: Option<TestFilter>,

    /// So does this. No other test runs.
    #[arg(skip)]
    pub recorded: Option<RecordedTests>,

    /// Whether the recorded classes run in their own order, not by name.
    #[arg(skip)]
    pub keeps_order: bool,
}
