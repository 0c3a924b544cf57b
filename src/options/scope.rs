//! The options that say which code is mutated.

use std::path::PathBuf;

use super::silence::Silence;
use super::{Draw, Error, list_item, paths};
use crate::mutation::mutators::Choice;
use crate::mutation::{Glob, LineRange, Scope};

const LOGGING_PACKAGES: [&str; 13] = [
    "java.util.logging",
    "org.apache.log4j",
    "org.apache.logging.log4j",
    "org.slf4j",
    "org.apache.commons.logging",
    "org.jboss.logging",
    "java.lang.System$Logger",
    "com.google.common.flogger",
    "org.tinylog",
    "io.github.oshai.kotlinlogging",
    "mu.K",
    "com.typesafe.scalalogging",
    "android.util.Log",
];

/// `ScopeArgs::try_parse_from` reads one from any list of arguments.
#[derive(Clone, Debug, clap::Parser)]
#[command(about = None)]
#[command(next_help_heading = "Scope")]
pub struct ScopeArgs {
    /// Directories or jars that hold the classes to mutate
    #[arg(required = true, value_name = "CLASSES", help_heading = None)]
    classes: Vec<PathBuf>,

    /// Mutate only classes that match, such as com.example.* [default: all]
    #[arg(long, value_name = "GLOBS", value_delimiter = ',')]
    pub target_classes: Vec<Glob>,

    /// Do not mutate classes that match
    #[arg(long, value_name = "GLOBS", value_delimiter = ',')]
    pub excluded_classes: Vec<Glob>,

    /// Do not mutate methods whose bare name matches
    #[arg(long, value_name = "GLOBS", value_delimiter = ',')]
    pub excluded_methods: Vec<Glob>,

    /// Mutate only this source file, or these lines of it; repeatable
    #[arg(long, value_name = "FILE[:FROM-TO]", value_delimiter = ',')]
    pub lines: Vec<LineRange>,

    /// Do not mutate calls, or their arguments, to a class whose name starts with one of these
    #[arg(long, value_name = "PREFIXES", value_delimiter = ',', value_parser = list_item)]
    #[arg(default_values = LOGGING_PACKAGES)]
    pub avoid_calls_to: Vec<String>,

    /// Also mutate what generators, annotation processors and weavers wrote
    #[arg(long)]
    pub mutate_generated: bool,

    /// Ids or groups, as `opflip mutators` lists them; -NAME takes one away [default: the 11 that PIT runs by default]
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    pub mutators: Vec<Choice>,

    #[command(flatten)]
    pub draw: Draw,

    #[command(flatten)]
    pub silence: Silence,
}

impl ScopeArgs {
    /// CLASSES, checked and absolute.
    pub fn class_roots(&self) -> Result<Vec<PathBuf>, Error> {
        paths::existing("CLASSES", &self.classes)
    }

    pub fn to_scope(&self) -> Scope {
        let args = self.clone();
        Scope {
            target_classes: args.target_classes,
            excluded_classes: args.excluded_classes,
            excluded_methods: args.excluded_methods,
            avoid_calls_to: args.avoid_calls_to,
            mutate_generated: args.mutate_generated,
            mutators: args.mutators,
            ignore: args.silence.ignore,
            lines: args.lines,
        }
    }
}
