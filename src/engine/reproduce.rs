//! The message for a suite that fails unmutated, with a command that shows the failure without opflip.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Error, Job};
use crate::agent::AGENT_JAR;
use crate::profile::Recording;
use crate::worker::command::{JavaCommand, class_path_argument};

const FAILURES_SHOWN: usize = 5;

pub fn red_suite(job: &Job, java: &JavaCommand, pass: &Recording, skippable: bool) -> Error {
    let count = pass.failures().count();
    let mut failures = match count {
        1 => "a test fails without any mutant:".to_owned(),
        _ => format!("{count} tests fail without any mutant:"),
    };
    for (node, failure) in pass.failures().take(FAILURES_SHOWN) {
        failures += &format!(
            "\n\n{}\n    {}",
            pass.tree[node].name,
            failure.replace('\n', "\n    ")
        );
    }
    if count > FAILURES_SHOWN {
        failures += &format!("\n\nand {} more.", count - FAILURES_SHOWN);
    }
    let advice = if skippable {
        "\nFix the tests, or leave them out with --skip-failing-tests."
    } else {
        ""
    };
    match command(job, java) {
        Ok(command) => Error::RedSuite {
            failures,
            command,
            advice,
        },
        Err(error) => Error::CannotRun(error.context(failures)),
    }
}

/// The Platform has no runner on the class path, so ours stays in the report folder. It runs the
/// suite in order, since the failure may depend on the tests before it.
fn command(job: &Job, java: &JavaCommand) -> Result<String> {
    let folder = job.options.report_dir.join("reproduce");
    let (runner, list) = (folder.join("runner.jar"), folder.join("tests.txt"));
    let lines: Vec<_> = (job.test_classes.iter().cloned())
        .chain(
            job.options
                .included_groups
                .iter()
                .map(|group| format!("+{group}")),
        )
        .chain(
            job.options
                .excluded_groups
                .iter()
                .map(|group| format!("-{group}")),
        )
        .collect();
    let write = || -> std::io::Result<Vec<PathBuf>> {
        fs::create_dir_all(&folder)?;
        fs::write(&runner, AGENT_JAR)?;
        fs::write(&list, lines.join("\n"))?;
        let keep = |entry: &PathBuf| match entry.strip_prefix(java.scratch()) {
            Ok(name) => fs::copy(entry, folder.join(name)).map(|_| folder.join(name)),
            Err(_) => Ok(entry.clone()),
        };
        java.class_path.iter().chain([&runner]).map(keep).collect()
    };
    let class_path = write().with_context(|| format!("cannot write in {}", folder.display()))?;
    let class_path = class_path_argument(&class_path, &folder)?;
    let [program, class_path, list] =
        [java.java.as_os_str(), &class_path, list.as_os_str()].map(|text| text.to_string_lossy());
    let words = [&*program, "-ea"]
        .into_iter()
        .chain(java.arguments.iter().map(String::as_str))
        .chain(["-cp", &class_path, "dev.opflip.agent.Reproduce", &list]);
    Ok(shlex::try_join(words)?)
}
