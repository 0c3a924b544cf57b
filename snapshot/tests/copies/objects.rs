//! Each kind of kernel object is in a copy as it was at the snapshot, and is that copy's alone.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;

use rustix::event::{EventfdFlags, eventfd};
use rustix::time::{
    Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec, timerfd_create,
    timerfd_settime,
};

use crate::test_jvm::{Jvm, Setup, TestJvm};

/// A probe uses its state up, so each of these processes would spoil it for the next if they shared it.
fn check_all(test_jvm: &TestJvm, mut jvm: Jvm, method: &str, expected: &str) {
    jvm.prepare(method);
    let snapshot = test_jvm.take(&mut jvm).unwrap();
    let mut early = Jvm::copy_of(&snapshot);
    assert_eq!(jvm.probe(), expected, "the original");
    let mut late = Jvm::copy_of(&snapshot);
    let mut nested = test_jvm.copy(&mut late);
    assert_eq!(early.probe(), expected, "a copy");
    assert_eq!(late.probe(), expected, "a later copy");
    assert_eq!(nested.probe(), expected, "a copy of a copy");
}

fn check_plain(method: &str, expected: &str) {
    let (test_jvm, jvm) = TestJvm::start(Setup::default());
    check_all(&test_jvm, jvm, method, expected);
}

fn check_isolated_as(is_unprivileged: bool, method: &str, expected: &str) {
    let (test_jvm, mut jvm) = TestJvm::start(Setup {
        is_isolated: true,
        is_unprivileged,
        ..Setup::default()
    });
    check_all(&test_jvm, test_jvm.copy(&mut jvm), method, expected);
    assert_eq!(fs::read_dir(&test_jvm.work).unwrap().count(), 4);
    for file in ["given.txt", "gone.txt", "tree/leaf.txt"] {
        assert_eq!(fs::read_to_string(test_jvm.work.join(file)).unwrap(), "abc");
    }
}

fn check_isolated(method: &str, expected: &str) {
    check_isolated_as(false, method, expected);
    check_isolated_as(true, method, expected);
}

fn check(method: &str, expected: &str) {
    check_plain(method, expected);
    check_isolated(method, expected);
}

#[test]
fn memory() {
    check("OnThreads counter", "1");
}

#[test]
fn a_blocked_thread() {
    check("OnThreads blockedReader", "closed");
}

#[test]
fn a_child_process_may_look_into_a_copy() {
    check("OnThreads visible", "0");
}

#[test]
fn a_files_offset() {
    check("OnFiles offset", "b");
}

#[test]
fn unlinked_files() {
    check("OnFiles unlinked", "c");
    check("OnFiles unlinkedAndOnlyMapped", "8");
}

#[test]
fn a_file_open_for_writing() {
    check_isolated("OnFiles appending", "abcde");
    check_isolated("OnFiles script", "3");
}

#[test]
fn two_private_folders() {
    let (mut test_jvm, mut jvm) = TestJvm::start(Setup {
        is_isolated: true,
        is_unprivileged: true,
        ..Setup::default()
    });
    let classes = test_jvm.work.with_file_name("classes");
    fs::set_permissions(&classes, fs::Permissions::from_mode(0o1777)).unwrap();
    test_jvm.isolation.folders.push(classes.clone());
    check_all(
        &test_jvm,
        test_jvm.copy(&mut jvm),
        "OnFiles twoFolders",
        "xytrue",
    );
    assert!(!classes.join("new").exists());
}

#[test]
fn a_mapped_file() {
    check_isolated("OnFiles mapped", "8");
}

#[test]
fn a_file_lock() {
    check_isolated("OnFiles locked", "true");
}

#[test]
fn an_open_folder() {
    check_isolated("OnFiles openFolder", "tree/leaf.txt []");
}

#[test]
fn all_changes_to_a_private_folder() {
    check_isolated(
        "OnFiles changedTree",
        "[given.txt, hard, layers, made, soft, sparse, tree] [] 5000 7000 17179869185 rw----r-- xy true",
    );
}

#[test]
fn a_user_namespace_grants_tests_nothing() {
    check_isolated_as(true, "OnFiles forbidden", "denied");
}

#[test]
fn a_pipe_and_selectors() {
    check("OnSockets selectedPipe", "0 1 2 -1");
}

#[test]
fn a_socket_pair_a_duplicate_an_eventfd_and_a_timerfd() {
    let (near, far) = UnixStream::pair().unwrap();
    let twin = far.try_clone().unwrap();
    let counter = eventfd(5, EventfdFlags::CLOEXEC).unwrap();
    let timer = timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::CLOEXEC).unwrap();
    let soon = Itimerspec {
        it_interval: Timespec::default(),
        it_value: Timespec {
            tv_sec: 1,
            tv_nsec: 0,
        },
    };
    timerfd_settime(&timer, TimerfdTimerFlags::empty(), &soon).unwrap();
    let (test_jvm, jvm) = TestJvm::start(Setup {
        inherited: vec![near.into(), far.into(), twin.into(), counter, timer],
        ..Setup::default()
    });
    check_all(&test_jvm, jvm, "OnSockets inherited", "97 98 5 1");
}

#[test]
fn a_half_closed_connection_with_unread_data() {
    check("OnSockets connection", "ac b true");
}

#[test]
fn a_connection_whose_peer_has_closed() {
    check("OnSockets closedPeer", "z");
}

#[test]
fn an_unconnected_socket() {
    check("OnSockets unconnected", "true");
}

#[test]
fn a_web_server_and_its_client() {
    check_isolated("OnSockets webServer", "23");
}

#[test]
fn datagram_sockets() {
    check_isolated("OnSockets datagrams", "3");
}

#[test]
#[cfg_attr(before_jdk_16, ignore = "needs JDK 16")]
fn a_unix_listener() {
    check_isolated("OnSockets unixListener", "true");
}

#[test]
fn the_jvms_attach_listener() {
    let (test_jvm, jvm) = TestJvm::start(Setup {
        flags: &["-XX:+StartAttachListener"],
        ..Setup::default()
    });
    check_all(&test_jvm, jvm, "OnThreads counter", "1");
    let _ = fs::remove_file(format!("/tmp/.java_pid{}", test_jvm.original.id()));
}

#[test]
fn a_listener_keeps_its_port_only_in_a_private_network() {
    check_isolated("OnSockets listener", "true");
    let (test_jvm, mut jvm) = TestJvm::start(Setup::default());
    jvm.prepare("OnSockets listener");
    assert_eq!(test_jvm.copy(&mut jvm).probe(), "false");
}

#[test]
fn neither_a_snapshot_nor_a_copy_holds_the_originals_port() {
    let (test_jvm, mut jvm) = TestJvm::start(Setup::default());
    jvm.prepare("OnSockets freedPort");
    let snapshot = test_jvm.take(&mut jvm).unwrap();
    let _copy = Jvm::copy_of(&snapshot);
    assert_eq!(jvm.probe(), "true");
}
