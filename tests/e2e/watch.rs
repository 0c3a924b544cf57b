//! After each of a seeded series of edits, `opflip watch` says what a full run says.

use std::process::{Child, Stdio};
use std::time::Duration;
use std::{env, fs};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rustix::process::{Pid, Signal, kill_process};

use crate::harness::processes::{assert_none_left_in, wait_until};
use crate::harness::{Project, binary, copy_tree};

const CODE: &str = "main/app/Gate.java";
const TEST: &str = "test/app/GateTest.java";

/// Each step makes one, or takes it back.
const EDITS: [(&str, &str, &str); 6] = [
    (
        TEST,
        "expect(5L, gate.fare(5, 0))",
        "expect(7L, gate.fare(5, 2))",
    ),
    (CODE, "return code;", "\nreturn code / 2 + 1;"),
    (
        TEST,
        "String.valueOf(gate.queue(3.5, 4) +",
        "expect(5, gate.queue(3.5, 4)); String.valueOf(0 +",
    ),
    (CODE, "minutes > 2.5", "minutes - 1 > 2.5"),
    (
        TEST,
        "@Test\n    void admitsTheTall",
        "void admitsTheTall /* off */",
    ),
    (CODE, "return pin;", "return pin * 1 + unused(pin) * 0;"),
];

/// A failing test must not leave it running.
struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn it_agrees_with_a_full_run_after_each_edit_and_outlasts_a_broken_class() {
    let number = |name, usual| env::var(name).map_or(usual, |it| it.parse().unwrap());
    let seed: u64 = number("OPFLIP_SEED", 1);
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let (project, mut edited) = (
        Project::build("explanations"),
        Project::build("explanations"),
    );
    project.run(&[]).assert_exit(0);
    let log = fs::File::create(project.path("watch.log")).unwrap();
    let mut command = binary();
    command
        .current_dir(project.folder())
        .arg("watch")
        .stdout(Stdio::null())
        .stderr(log);
    let mut watcher = Watcher(command.spawn().unwrap());
    let rounds = || project.read("watch.log").matches("Waiting for").count();
    let after_a_round = |change: &dyn Fn()| {
        let before = rounds();
        change();
        let has_ended = wait_until(Duration::from_secs(120), || rounds() > before);
        assert!(has_ended, "{}", project.read("watch.log"));
    };
    after_a_round(&|| {});

    after_a_round(&|| project.write("classes/app/Gate.class", b"\xca\xfe\xba\xbe\0"));
    assert!(project.read("watch.log").contains("Gate.class"));
    for step in 0..number("OPFLIP_STEPS", 2) {
        let (file, old, new) = EDITS[random.next_u32() as usize % EDITS.len()];
        match edited.read(file).contains(new) {
            true => edited.replace(file, new, old),
            false => edited.replace(file, old, new),
        }
        edited = edited.compile();
        edited.run(&[]).assert_exit(0);
        after_a_round(&|| {
            for folder in ["main", "test", "classes", "test-classes"] {
                copy_tree(&edited.path(folder), &project.path(folder));
            }
        });
        let [given, right] = [&project, &edited].map(|it| it.statuses("opflip-reports"));
        assert_eq!(given, right, "step {step}, with {new}");
    }
    kill_process(Pid::from_child(&watcher.0), Signal::INT).unwrap();
    assert_eq!(watcher.0.wait().unwrap().code(), Some(130));
    assert_none_left_in(project.folder());
}
