//! However opflip is stopped, its processes end and the earlier report stays whole.

use std::process::{Child, ExitStatus, Stdio};
use std::time::Duration;

use crate::harness::Project;
use crate::harness::processes::{any_sees, assert_none_left_in, running_in, wait_until};

/// Stops opflip alone, not its process group, while a mutant's test is stuck.
fn stop_a_second_run_with(stop: impl FnOnce(&mut Child)) -> ExitStatus {
    let project = Project::build("stalls-on-request");
    project.run(&[]).assert_expected_verdicts();
    let reports = || [Project::MUTATIONS_XML, Project::RESULTS_JSON].map(|file| project.read(file));
    let earlier = reports();

    let mut command = project.command("classes", &["--jvm-arg=-Dapp.stall=true"]);
    let mut opflip = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let stalled = wait_until(Duration::from_secs(120), || {
        any_sees(project.folder(), "stalled")
    });
    let running = running_in(project.folder()).len();
    stop(&mut opflip);
    assert_none_left_in(project.folder());
    let status = opflip.wait().unwrap();

    assert!(stalled, "the mutant never ran");
    assert!(running >= 3, "expected opflip, a JVM and its child");
    assert_eq!(reports(), earlier);
    project
        .opflip(&["show"])
        .assert_prints(match status.code() {
            Some(130) => "This run was interrupted",
            _ => "These results are of an earlier run",
        });
    status
}

#[test]
fn sigkill_leaves_nothing_running() {
    assert!(!stop_a_second_run_with(|it| it.kill().unwrap()).success());
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::path::Path;
    use std::process::Command;

    use rustix::process::{Pid, Signal, kill_process};
    use serde_json::Value;

    use super::*;
    use crate::harness::binary;

    #[test]
    fn interrupt_exits_130_and_leaves_nothing_running() {
        let interrupt = |it: &mut Child| kill_process(Pid::from_child(it), Signal::INT).unwrap();
        assert_eq!(stop_a_second_run_with(interrupt).code(), Some(130));
    }

    /// Signals opflip alone once `is_due`, and returns its exit code.
    fn signal_when(
        mut command: Command,
        signal: Signal,
        is_due: impl FnMut() -> bool,
    ) -> Option<i32> {
        let mut opflip = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let was_due = wait_until(Duration::from_secs(120), is_due);
        kill_process(Pid::from_child(&opflip), signal).unwrap();
        let code = opflip.wait().unwrap().code();
        assert!(was_due, "the moment for the signal never came");
        code
    }

    fn names_in(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        Vec::from_iter(entries.map(|it| it.file_name().into_string().unwrap()))
    }

    #[test]
    fn an_interrupted_merge_or_report_leaves_no_draft() {
        let project = Project::build("one-of-each");
        project.run(&[]).assert_exit(0);
        let mut results: Value =
            serde_json::from_str(&project.read(Project::RESULTS_JSON)).unwrap();
        let copies = (0..10_000).map(|number| {
            let mut mutant = results["mutants"][0].clone();
            mutant["id"] = format!("{number:010x}").into();
            mutant
        });
        results["mutants"] = copies.collect();
        project.write("large/results.json", results.to_string());
        let formats = "--output-formats=html,sarif,stryker";
        for (arguments, folder, signal) in [
            (
                &["merge", "large", "--report-dir=joined"][..],
                "joined",
                Signal::TERM,
            ),
            (&["report", "large"], "large", Signal::HUP),
        ] {
            let mut command = binary();
            command
                .current_dir(project.folder())
                .args(arguments)
                .arg(formats);
            let others = || {
                names_in(&project.path(folder))
                    .into_iter()
                    .filter(|it| it != "results.json")
            };
            assert_eq!(
                signal_when(command, signal, || others().count() > 1),
                Some(130)
            );
            assert_eq!(Vec::from_iter(others()), [""; 0]);
        }
    }

    #[test]
    fn an_interrupted_command_ends_and_leaves_no_recording_and_no_earlier_run_to_show() {
        let project = Project::build("one-of-each");
        project.run(&[]).assert_exit(0);
        fs::create_dir(project.path("tmp")).unwrap();
        let mut command = binary();
        command
            .current_dir(project.folder())
            .env("TMPDIR", project.path("tmp"))
            .args([
                "run",
                "classes",
                "--",
                "sh",
                "-c",
                "sleep 200 & touch begun; wait",
            ]);
        let has_begun =
            || project.path("begun").exists() && !names_in(&project.path("tmp")).is_empty();
        assert_eq!(signal_when(command, Signal::TERM, has_begun), Some(130));
        assert_none_left_in(project.folder());
        assert_eq!(names_in(&project.path("tmp")), [""; 0]);
        let shown = project.opflip(&["show"]).output;
        assert_eq!(
            shown,
            "This run was interrupted, with 0 of its mutants judged\n"
        );
    }

    #[test]
    fn a_hangup_does_not_end_a_run_under_nohup() {
        let project = Project::build("one-of-each");
        let opflip = project.command("classes", &[]);
        let mut command = Command::new("nohup");
        command.arg(opflip.get_program()).args(opflip.get_args());
        command.current_dir(project.folder());
        let has_a_jvm = || running_in(project.folder()).len() > 2;
        assert_eq!(signal_when(command, Signal::HUP, has_a_jvm), Some(0));
    }

    /// A limit on file size stands in for a full disk, which only root could arrange.
    #[test]
    fn a_full_disk_is_an_error_that_spares_the_earlier_report() {
        let project = Project::build("one-of-each");
        project.run(&[]).assert_expected_verdicts();
        let reports =
            || [Project::MUTATIONS_XML, Project::RESULTS_JSON].map(|file| project.read(file));
        let earlier = reports();

        let opflip = project.command("classes", &[]);
        let output = Command::new("sh")
            .args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh"])
            .arg(opflip.get_program())
            .args(opflip.get_args())
            .current_dir(project.folder())
            .output()
            .unwrap();

        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && errors.contains("File too large"),
            "{errors}"
        );
        assert_none_left_in(project.folder());
        assert_eq!(reports(), earlier);
    }
}
