//! What cannot be copied is refused with a reason, and the original goes on unharmed.

use std::net::{TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use crate::test_jvm::{Setup, TestJvm};

fn check(setup: Setup, method: &str, reason: &str, probed: &str) {
    let (test_jvm, mut jvm) = TestJvm::start(setup);
    jvm.prepare(method);
    let refusal = test_jvm.take(&mut jvm).err().unwrap().to_string();
    assert_eq!(
        refusal.replace(test_jvm.work.to_str().unwrap(), "."),
        reason
    );
    assert_eq!(jvm.probe(), probed);
}

fn check_inherited(fd: impl Into<OwnedFd>, reason: &str) {
    let setup = Setup {
        inherited: vec![fd.into()],
        ..Setup::default()
    };
    check(setup, "OnThreads counter", reason, "1");
}

#[test]
fn a_connection_to_another_process() {
    const REASON: &str = "a test holds a connection to another process";
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    check_inherited(
        TcpStream::connect(server.local_addr().unwrap()).unwrap(),
        REASON,
    );
    let (_ours, theirs) = UnixStream::pair().unwrap();
    check_inherited(theirs, REASON);
}

#[test]
fn a_pipe_to_another_process() {
    let (reader, _writer) = std::io::pipe().unwrap();
    check_inherited(reader, "a test holds a pipe to another process");
}

#[test]
fn an_unknown_kind_of_descriptor() {
    let process = rustix::process::pidfd_open(
        rustix::process::getpid(),
        rustix::process::PidfdFlags::empty(),
    );
    check_inherited(
        process.unwrap(),
        "a test holds anon_inode:[pidfd], which cannot be copied",
    );
}

#[test]
fn a_connection_that_is_not_yet_accepted() {
    check(
        Setup::default(),
        "OnSockets unaccepted",
        "a connection is waiting to be accepted",
        "true",
    );
}

#[test]
fn a_child_process_until_it_ends() {
    let (test_jvm, mut jvm) = TestJvm::start(Setup::default());
    jvm.prepare("OnThreads child");
    let refusal = test_jvm.take(&mut jvm).err().unwrap();
    assert_eq!(refusal.to_string(), "a test has a child process running");
    assert_eq!(jvm.probe(), "0");
    test_jvm.copy(&mut jvm);
}

#[test]
fn writing_outside_the_private_folders() {
    check(
        Setup::default(),
        "OnFiles appending",
        "a test has ./given.txt open for writing",
        "abcde",
    );
    check(
        Setup::default(),
        "OnFiles mapped",
        "the JVM has ./mapped mapped for writing",
        "8",
    );
}

#[test]
fn threads_that_do_not_stop() {
    let setup = Setup {
        is_deaf: true,
        ..Setup::default()
    };
    check(
        setup,
        "OnThreads counter",
        "a thread of the JVM did not stop in time",
        "1",
    );
}

#[test]
fn inotify() {
    check(
        Setup::default(),
        "OnFiles watched",
        "a test watches files with inotify",
        "true",
    );
}

#[test]
fn isolation_that_fails_is_refused_at_once_and_can_be_done_without() {
    let (mut test_jvm, mut jvm) = TestJvm::start(Setup {
        is_isolated: true,
        ..Setup::default()
    });
    test_jvm.isolation.layers.push("missing");
    let refusal = test_jvm.take(&mut jvm).err().unwrap().to_string();
    assert!(
        refusal.starts_with("cannot mount a tmpfs: No such file"),
        "{refusal}"
    );
    test_jvm.isolation = Default::default();
    test_jvm.copy(&mut jvm);
}
