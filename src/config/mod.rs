//! The options: each is defined, defaulted and checked once, here.

mod class_path;
mod gates;
mod glob;
mod jvm;
mod list;
mod merge;
mod output;
mod paths;
mod run;
mod scope;

use std::path::PathBuf;

pub use gates::Gates;
pub use glob::Glob;
pub use list::ListArgs;
pub use merge::MergeArgs;
pub use output::{Ending, Verbosity};
pub use run::{RunArgs, RunOptions, TestSelection};
pub use scope::Scope;

use crate::exit_code::ExitCode;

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
}

impl Error {
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Unreadable { .. } | Self::NotText(_) => ExitCode::Usage,
            Self::NotJava(_) | Self::BadJavaHome(_) | Self::NoJava => ExitCode::TestsUnusable,
        }
    }
}

/// One item of a comma-separated list, without the space that people type after a comma.
fn list_item(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("the list has an empty item"),
        item => Ok(item.to_owned()),
    }
}
