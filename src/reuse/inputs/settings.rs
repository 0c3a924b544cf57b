//! The JVM, and the arguments and options that can change a verdict. Only their hashes leave here.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::environment::variable_state;
use super::{BaseFolders, contents};
use crate::options::{RunOptions, arguments_in_effect};
use crate::storage::{Digest, Digester};

/// What the JVM makes its locale and time zone from, before any test can ask.
const VARIABLES: [&str; 5] = ["LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "TZ"];

/// Each is followed by files that the JVM reads before the agent watches.
const AGENT_OPTIONS: [&str; 2] = ["-javaagent:", "-agentpath:"];
const PATH_OPTIONS: [&str; 8] = [
    "-XX:Flags=",
    "-XX:VMOptionsFile=",
    "-Xbootclasspath/a:",
    "-Xbootclasspath/p:",
    "--module-path",
    "--upgrade-module-path",
    "--patch-module",
    "-p=",
];

const SEPARATORS: [char; 3] = ['=', ',', if cfg!(windows) { ';' } else { ':' }];

/// The JDK's folder, unless `java` is a wrapper.
pub(super) fn java_home(java: &Path) -> Option<PathBuf> {
    let java = dunce::canonicalize(java).ok()?;
    let mut homes = java.ancestors().skip(2).take(2);
    homes
        .find(|home| home.join("release").is_file())
        .map(Into::into)
}

pub(super) fn jvm(java: &Path) -> Digest {
    let release = java_home(java).and_then(|home| fs::read(home.join("release")).ok());
    let asked = || Some(Command::new(java).arg("-version").output().ok()?.stderr);
    Digest::of(release.or_else(asked).unwrap_or_default())
}

pub(super) fn arguments(options: &RunOptions, places: &BaseFolders, outputs: &[PathBuf]) -> Digest {
    let mut digester = Digester::default();
    let mut previous = "";
    let in_effect = arguments_in_effect(&options.jvm_args);
    for argument in &in_effect {
        digester.add(without_paths(argument, places));
        let joined = format!("{previous}={argument}");
        let takes_value = previous == "-p" || PATH_OPTIONS.contains(&previous);
        for path in files_named(if takes_value { &joined } else { argument }) {
            let path = places.here.join(path);
            if !options.classes.contains(&path) && !options.tests.contains(&path) {
                digester.add(contents::of_entry(&path, false, outputs).bytes());
            }
        }
        previous = argument;
    }
    // Maven hands the tests every -D of its command line, opflip's own options included.
    let properties =
        (options.system_properties.iter()).filter(|(name, _)| !name.starts_with("opflip."));
    for (name, value) in properties.chain(&options.environment) {
        digester.add(name).add(without_paths(value, places));
    }
    for name in VARIABLES {
        digester.add(variable_state(name, places).bytes());
    }
    digester.finish()
}

pub(super) fn options(options: &RunOptions) -> Digest {
    let mut digester = Digester::default();
    for file in &options.suite.suite_xml_files {
        digester.add(contents::file_state(file).bytes());
    }
    let plain = serde_json::to_vec(options).expect("options are plain data");
    digester.add(plain).finish()
}

fn files_named(argument: &str) -> Vec<&str> {
    let after = |options: &[&str]| {
        options
            .iter()
            .find_map(|option| argument.strip_prefix(option))
    };
    let agent = after(&AGENT_OPTIONS).and_then(|rest| rest.split('=').next());
    let paths = after(&PATH_OPTIONS).unwrap_or_default().split(SEPARATORS);
    paths.chain(agent).filter(|path| !path.is_empty()).collect()
}

pub(super) fn without_paths(text: &str, places: &BaseFolders) -> String {
    let (start, rest) = text.split_at(usize::from(text.starts_with('@')));
    let parts = rest.split_inclusive(SEPARATORS).map(|part| {
        let value = part.trim_end_matches(SEPARATORS);
        // The rest of a URL starts with two slashes.
        match Path::new(value).is_absolute() && !value.starts_with("//") {
            true => places.name(Path::new(value)) + &part[value.len()..],
            false => part.to_owned(),
        }
    });
    parts.fold(start.to_owned(), |all, part| all + &part)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_option_counts_unless_its_definition_says_otherwise() {
        let digest = |option| {
            let args = <crate::options::RunArgs as clap::Parser>::parse_from([
                "run",
                "src",
                "--tests=src",
                option,
            ]);
            options(&args.resolve().unwrap())
        };
        let usual = digest("--quiet");
        for option in [
            "--isolate",
            "--reruns=1",
            "--jvm-per-class",
            "--excluded-groups=slow",
        ] {
            assert_ne!(digest(option), usual, "{option}");
        }
        for option in [
            "--threads=7",
            "--snapshots=false",
            "--report-dir=elsewhere",
            "--seed=1",
        ] {
            assert_eq!(digest(option), usual, "{option}");
        }
    }

    #[test]
    fn paths_in_an_argument_go_by_their_names() {
        let places = BaseFolders {
            here: "/ci/shop".into(),
            home: Some("/root".into()),
        };
        let argument = "-javaagent:/root/.m2/a.jar=out=/ci/shop/x,url=db://host/";
        assert_eq!(
            without_paths(argument, &places),
            "-javaagent:~/.m2/a.jar=out=./x,url=db://host/"
        );
        assert_eq!(files_named(argument), ["/root/.m2/a.jar"]);
        assert_eq!(files_named("--module-path=a:b"), ["a", "b"]);
        assert!(files_named("-Xlog:gc:file=gc.log").is_empty());
    }
}
