//! The options: each is defined, defaulted and checked once, here.

mod accept;
mod argument_files;
mod build;
mod class_path;
mod draw;
mod file;
mod formats;
mod gates;
mod judging;
mod jvm;
mod list;
mod memory;
mod merge;
mod output;
mod paths;
mod pit;
mod plugin_options;
mod portion;
mod recheck;
mod replay;
mod report;
mod reuse;
mod run;
mod scope;
mod secrets;
mod show;
mod silence;
mod suite;
mod table;

use std::path::PathBuf;

pub use accept::{ACCEPTED_FILE, AcceptArgs};
pub use argument_files::arguments_in_effect;
pub use build::{
    BuildReporting, Pairing, PluginRequest, RECORDER_FILE, RecordedTests, TestFilter, Tool,
};
pub use draw::Draw;
pub use file::with_file_options;
pub use formats::Format;
pub use gates::Gates;
pub use judging::JudgingOptions;
pub use jvm::{is_jacoco, module_path, quoted};
pub use list::ListArgs;
pub use merge::MergeArgs;
pub use output::{Annotate, Reporting, Verbosity};
pub use paths::{encode_path, path_of_url, url_of_path};
pub use pit::PITS_PROPERTIES;
pub use plugin_options::{OptionShape, PluginOption, in_mavens_spelling, plugin_options};
pub use portion::Since;
pub use recheck::RecheckArgs;
pub use replay::{Invocation, Replay, ReplayArgs};
pub use report::ReportArgs;
pub use reuse::{HISTORY_FILE, HistoryFiles};
pub use run::{RunArgs, RunOptions};
pub use scope::ScopeArgs;
pub use secrets::Secrets;
pub use show::{EarlierRun, ShowArgs, USUAL_PLACES};
pub use suite::{SuiteOptions, TestSelection, has_test_name};
pub use table::with_pits_spellings;

/// An option that parses but cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{option}: cannot read {}: {cause}", path.display())]
    Unreadable {
        option: &'static str,
        path: PathBuf,
        cause: std::io::Error,
    },
    #[error("--class-path: {} is not UTF-8 text; @FILE takes a file that lists the entries", .0.display())]
    NotText(PathBuf),
    #[error("--jvm: {} is neither a java executable nor a JDK home", .0.display())]
    NotJava(PathBuf),
    #[error("JAVA_HOME is {}, which holds no bin/java; correct it or pass --jvm", .0.display())]
    BadJavaHome(PathBuf),
    #[error("there is no java on PATH; set JAVA_HOME or pass --jvm")]
    NoJava,
    #[error("{place}: {key} {problem}")]
    Setting {
        place: String,
        key: String,
        problem: String,
    },
    #[error("{0}")]
    File(String),
    #[error("{0}")]
    Clash(&'static str),
    #[error("{}", table::headline(.0))]
    Refused(clap::Error),
    #[error("the build's pattern for tests, {0}, cannot be used: {1}")]
    TestPattern(String, String),
}

/// One item of a comma-separated list, without the space that people type after a comma.
fn list_item(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("the list has an empty item"),
        item => Ok(item.to_owned()),
    }
}
