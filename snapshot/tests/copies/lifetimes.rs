//! Whose children snapshots and copies are, and what ends them.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::test_jvm::{self, Jvm, Setup, TestJvm};

fn pid(id: u32) -> Pid {
    Pid::from_raw(id as i32).unwrap()
}

#[test]
fn a_copy_is_our_child_in_a_group_of_its_own_and_outlives_the_original() {
    let (test_jvm, mut jvm) = TestJvm::start(Setup::default());
    let snapshot = test_jvm.take(&mut jvm).unwrap();
    let mut early = Jvm::copy_of(&snapshot);
    kill_process_group(pid(test_jvm.original.id()), Signal::KILL).unwrap();
    assert_eq!(jvm.hear(), "", "nothing else holds the original's channel");
    Jvm::copy_of(&snapshot);

    let mut process = early.process.take().unwrap();
    let family = [std::process::id(), process.id()].map(|id| id.to_string());
    assert_eq!(test_jvm::stat(process.id()).unwrap()[1..3], family);
    assert_eq!(process.try_wait(), None);
    early.tell("exit 7");
    assert_eq!(process.wait().unwrap().code(), Some(7));
    assert_eq!(process.try_wait().unwrap().code(), Some(7));
}

#[test]
fn the_thread_that_took_a_snapshot_may_end_in_the_copy() {
    let (test_jvm, mut jvm) = TestJvm::start(Setup::default());
    jvm.prepare("OnThreads counter");
    for count in 1..5 {
        jvm = Jvm::copy_of(
            &test_jvm
                .take_by("take-on-a-passing-thread", &mut jvm)
                .unwrap(),
        );
        assert_eq!(jvm.probe(), count.to_string());
    }
}

#[test]
fn a_sigkill_of_opflip_leaves_nothing_alive() {
    // The test starts itself again, to play the opflip that is killed.
    if env::var_os(test_jvm::ALREADY_BUILT).is_some() {
        return opflip_with_stalled_copies();
    }
    drop(TestJvm::start(Setup::default()));
    let folder = tempfile::tempdir().unwrap();
    std::fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let mut opflip = Command::new(env::current_exe().unwrap())
        .args([
            "--exact",
            "lifetimes::a_sigkill_of_opflip_leaves_nothing_alive",
            "--nocapture",
        ])
        .env(test_jvm::ALREADY_BUILT, "1")
        .env("TMPDIR", folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(opflip.stdout.take().unwrap()).lines();
    let ids = lines.find_map(|line| Some(line.ok()?.split_once("stalled: ")?.1.to_owned()));
    let ids: Vec<u32> = ids
        .unwrap()
        .split(' ')
        .map(|id| id.parse().unwrap())
        .collect();
    assert_eq!(ids.len(), 4);
    opflip.kill().unwrap();
    opflip.wait().unwrap();
    let start = Instant::now();
    while ids
        .iter()
        .any(|&id| test_jvm::stat(id).is_some_and(|stat| stat[0] != "Z"))
    {
        assert!(
            start.elapsed() < Duration::from_secs(20),
            "some of {ids:?} live on"
        );
        thread::sleep(Duration::from_millis(10));
    }
}

fn opflip_with_stalled_copies() {
    let (test_jvm, mut jvm) = TestJvm::start(Setup {
        is_isolated: true,
        is_unprivileged: true,
        ..Setup::default()
    });
    let first = test_jvm.take(&mut jvm).unwrap();
    let mut trunk = Jvm::copy_of(&first);
    let second = test_jvm.take(&mut trunk).unwrap();
    let mut copy = Jvm::copy_of(&second);
    // They no longer read their channels, so only the kernel can end them.
    for jvm in [&mut trunk, &mut copy] {
        jvm.tell("stall");
    }
    let ids = test_jvm::children()
        .into_iter()
        .filter(|&id| id != test_jvm.original.id());
    println!(
        "stalled: {}",
        ids.map(|id| id.to_string()).collect::<Vec<_>>().join(" ")
    );
    std::io::stdin().lines().next();
}
