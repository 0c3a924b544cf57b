//! The message for a suite that fails unmutated, with a command that shows the failure without opflip.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::{Error, Job};
use crate::jvm::agent::AGENT_JAR;
use crate::jvm::paths::for_launcher;
use crate::jvm::worker::command::JavaCommand;
use crate::jvm::worker::spill;
use crate::storage::{Digest, Draft, Readers, private_folder};
use crate::verdict::profile::Recording;

const FAILURES_SHOWN: usize = 5;

/// `failing` names the tests that fail each time. With none, the suite cannot be made green by leaving some out.
pub fn red_suite(
    job: &Job,
    java: &JavaCommand,
    pass: &Recording,
    failing: &BTreeSet<String>,
) -> Error {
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
    let advice = if !failing.is_empty() {
        "\nFix the tests, or leave them out with --skip-failing-tests."
    } else {
        ""
    };
    // Names have lost their secrets.
    let nodes = pass.tree.nodes().map(|it| &pass.tree[it]);
    let ids = nodes.filter(|it| failing.contains(&it.name));
    match command(job, java, &ids.map(|it| it.id.clone()).collect()) {
        Ok(command) => Error::RedSuite {
            failures,
            command,
            advice,
        },
        Err(error) => Error::CannotRun(error.context(failures)),
    }
}

/// The Platform has no runner on the class path, so ours is kept. It runs the suite in order, since
/// the failure may depend on the tests before it.
fn command(job: &Job, java: &JavaCommand, failing: &BTreeSet<String>) -> Result<String> {
    // Arguments, properties and variables can be secrets, and reports get published.
    let reports = std::path::absolute(&job.options.reporting.report_dir)?;
    let name = String::from(Digest::of(reports.as_os_str().as_encoded_bytes()));
    let folder = private_folder::make(&format!("reproduce/{name}"))?;
    let (runner, plan) = (folder.join("runner.jar"), folder.join("plan"));
    let write = || -> Result<()> {
        fs::write(&runner, AGENT_JAR)?;
        let keep = |entry: &PathBuf| match entry.strip_prefix(java.scratch()) {
            Ok(name) => fs::copy(entry, folder.join(name)).map(|_| folder.join(name)),
            Err(_) => Ok(entry.clone()),
        };
        let class_path: io::Result<Vec<_>> =
            java.class_path.iter().chain([&runner]).map(keep).collect();
        let arguments = spill::with_class_path(&java.arguments, &class_path?, &folder)?;
        let mut records = records(job, java, &arguments)?;
        records.extend(failing.iter().map(|id| ("failing", id.clone())));
        let draft = Draft::write(&plan, Readers::OwnerOnly, |out| {
            (records.iter()).try_for_each(|(kind, value)| write!(out, "{kind} {value}\0"))
        });
        Ok(draft?.replace()?)
    };
    write().with_context(|| format!("cannot write in {}", folder.display()))?;
    let (runner, plan) = (for_launcher(&runner), for_launcher(&plan));
    let [program, runner, plan] = [&java.java, &runner, &plan].map(|path| path.to_string_lossy());
    let words = [
        &program,
        "-cp",
        &runner,
        "dev.opflip.agent.Reproduce",
        &plan,
    ];
    Ok(match cfg!(windows) {
        true => words.map(quoted_for_cmd).join(" "),
        false => shlex::try_join(words)?,
    })
}

/// For `cmd.exe`, and then for the program, which splits its own command line. A path has no `"`.
fn quoted_for_cmd(word: &str) -> String {
    if (word.chars()).all(|it| it.is_ascii_alphanumeric() || r"\/:.-_".contains(it)) {
        return word.to_owned();
    }
    let quoted = |part: &str| {
        // Before a quote, backslashes escape.
        let backslashes = &part[part.trim_end_matches('\\').len()..];
        format!("\"{part}{backslashes}\"")
    };
    // `%NAME%` is expanded even between quotes, but no variable has quotes in its name.
    Vec::from_iter(word.split('%').map(quoted)).join("%")
}

/// What `Reproduce.java` reads.
fn records(
    job: &Job,
    java: &JavaCommand,
    arguments: &[OsString],
) -> io::Result<Vec<(&'static str, String)>> {
    let options = job.options;
    let text = |path: &PathBuf| path.to_string_lossy().into_owned();
    let pairs = |pairs: &[(String, String)]| {
        pairs
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect()
    };
    let mut command = vec![text(&java.java), "-ea".into()];
    command.extend(arguments.iter().map(|it| it.to_string_lossy().into()));
    let kinds = [
        ("command", command),
        ("directory", vec![text(&env::current_dir()?)]),
        ("variable", pairs(&options.environment)),
        ("property", pairs(&options.system_properties)),
        (
            "jvm-per-class",
            vec![options.suite.jvm_per_class.to_string()],
        ),
        ("included-test", options.suite.included_tests().to_vec()),
        ("listener", options.suite.listeners.clone()),
        ("class", job.test_classes.to_vec()),
        ("included-group", options.suite.included_groups.clone()),
        ("excluded-group", options.suite.excluded_groups.clone()),
        (
            "suite-file",
            options.suite.suite_xml_files.iter().map(text).collect(),
        ),
        (
            "excluded-method",
            options.suite.excluded_test_methods.clone(),
        ),
    ];
    let each = kinds
        .into_iter()
        .flat_map(|(kind, values)| values.into_iter().map(move |value| (kind, value)));
    Ok(each.collect())
}

#[cfg(test)]
mod tests {
    use super::quoted_for_cmd;

    #[test]
    fn cmd_takes_a_path_for_one_word_and_expands_nothing_in_it() {
        for (word, quoted) in [
            (r"C:\jdk-17\java.exe", r"C:\jdk-17\java.exe"),
            (r"C:\Ann's R&D\a.jar", r#""C:\Ann's R&D\a.jar""#),
            (r"C:\a b\%OS%\c d", r#""C:\a b\\"%"OS"%"\c d""#),
        ] {
            assert_eq!(quoted_for_cmd(word), quoted);
        }
    }
}
