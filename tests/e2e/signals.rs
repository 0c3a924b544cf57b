//! However opflip is stopped, its processes end and the earlier report stays whole.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::Project;
use crate::harness::processes::{any_sees, assert_none_left_in, running_in, wait_until};

/// Signals opflip alone, not its process group, while a mutant's test is stuck.
fn stop_a_second_run_with(signal: Signal) -> ExitStatus {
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
    kill_process(Pid::from_child(&opflip), signal).unwrap();
    assert_none_left_in(project.folder());
    let status = opflip.wait().unwrap();

    assert!(stalled, "the mutant never ran");
    assert!(running >= 3, "expected opflip, a JVM and its child");
    assert_eq!(reports(), earlier);
    status
}

#[test]
fn interrupt_exits_130_and_leaves_nothing_running() {
    assert_eq!(stop_a_second_run_with(Signal::INT).code(), Some(130));
}

#[test]
fn sigkill_leaves_nothing_running() {
    assert_eq!(
        stop_a_second_run_with(Signal::KILL).signal(),
        Some(Signal::KILL.as_raw())
    );
}

/// A limit on file size stands in for a full disk, which only root could arrange.
#[test]
fn a_full_disk_is_an_error_that_spares_the_earlier_report() {
    let project = Project::build("one-of-each");
    project.run(&[]).assert_expected_verdicts();
    let reports = || [Project::MUTATIONS_XML, Project::RESULTS_JSON].map(|file| project.read(file));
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
