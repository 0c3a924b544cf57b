//! `opflip watch` says what a full run says, and keeps a JVM ready for the next test.

use std::process::Child;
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
struct Watcher<'a>(Child, &'a Project);

impl<'a> Watcher<'a> {
    /// Returns after its first round.
    fn start(project: &'a Project) -> Self {
        let log = fs::File::create(project.path("watch.log")).unwrap();
        let mut command = binary();
        command.current_dir(project.folder()).arg("watch");
        command.stdout(log.try_clone().unwrap()).stderr(log);
        let watcher = Self(command.spawn().unwrap(), project);
        watcher.output_until_idle(0);
        watcher
    }

    /// Gives what it prints in the round that follows the change.
    fn round_after(&self, change: impl FnOnce()) -> String {
        let before = self.1.read("watch.log").len();
        change();
        self.output_until_idle(before)
    }

    fn output_until_idle(&self, from: usize) -> String {
        let output = || self.1.read("watch.log").split_off(from);
        let has_ended = wait_until(Duration::from_secs(120), || {
            output().contains("Waiting for")
        });
        assert!(has_ended, "{}", output());
        output()
    }

    fn interrupt(mut self) {
        kill_process(Pid::from_child(&self.0), Signal::INT).unwrap();
        assert_eq!(self.0.wait().unwrap().code(), Some(130));
        assert_none_left_in(self.1.folder());
    }
}

impl Drop for Watcher<'_> {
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
    let watcher = Watcher::start(&project);

    let said =
        watcher.round_after(|| project.write("classes/app/Gate.class", b"\xca\xfe\xba\xbe\0"));
    assert!(said.contains("Gate.class"), "{said}");
    for step in 0..number("OPFLIP_STEPS", 2) {
        let (file, old, new) = EDITS[random.next_u32() as usize % EDITS.len()];
        match edited.read(file).contains(new) {
            true => edited.replace(file, new, old),
            false => edited.replace(file, old, new),
        }
        edited = edited.compile();
        edited.run(&[]).assert_exit(0);
        watcher.round_after(|| {
            for folder in ["main", "test", "classes", "test-classes"] {
                copy_tree(&edited.path(folder), &project.path(folder));
            }
        });
        let [given, right] = [&project, &edited].map(|it| it.statuses("opflip-reports"));
        assert_eq!(given, right, "step {step}, with {new}");
    }
    watcher.interrupt();
}

#[cfg(target_os = "linux")]
mod standby {
    use std::collections::BTreeSet;
    use std::time::SystemTime;

    use super::*;
    use crate::harness::processes::each_in;

    const FIRST_TEST: &str = "package app; class ATest { @org.junit.jupiter.api.Test void runs() { \
                              System.setProperty(\"is.in.suite\", \"\"); } }";

    /// A kill that is taken back cannot have come from the run itself.
    #[track_caller]
    fn assert_only_forecast(said: &str) {
        assert!(said.contains("now killed by GateTest.admits120"), "{said}");
        assert!(said.contains("not killed after all"), "{said}");
    }

    fn sources() -> Project {
        let project = Project::copy("explanations", "standby");
        project.write("test/app/ATest.java", FIRST_TEST);
        project
    }

    fn await_jvm(project: &Project) {
        let is_there = || each_in(project.folder(), |it| it.name() == "java").contains(&true);
        assert!(wait_until(Duration::from_secs(60), is_there));
    }

    /// A copy of the project, in whose test class a new method checks a boundary if `condition` holds.
    fn with_new_test(condition: &str) -> Project {
        let edited = sources();
        let test = format!(
            "@Test void admits120() {{ if ({condition}) expect(true, gate.admits(120)); }}\n    @Test"
        );
        let old = "@Test\n    void admitsTheTall";
        edited.replace(TEST, old, &old.replace("@Test", &test));
        edited.compile()
    }

    fn watched() -> Project {
        let project = sources().compile();
        project
            .run(&["--mutators=CONDITIONALS_BOUNDARY"])
            .assert_exit(0);
        project
    }

    #[test]
    fn an_edited_test_first_runs_in_a_jvm_that_is_older_than_the_edit() {
        let project = watched();
        let watcher = Watcher::start(&project);
        await_jvm(&project);
        // Another compile gives the JVM time to note its start.
        drop(with_new_test("true"));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis();
        let edited = with_new_test(&format!(
            "java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime() < {now}L"
        ));
        let said = watcher.round_after(|| {
            // As Maven does, long before it writes the new one.
            fs::remove_file(project.path("test-classes/app/GateTest.class")).unwrap();
            std::thread::sleep(Duration::from_secs(1));
            copy_tree(&edited.path("test-classes"), &project.path("test-classes"));
        });
        assert_eq!(said.matches("Judging today's").count(), 1, "{said}");
        assert_only_forecast(&said);

        await_jvm(&project);
        drop(watcher);
        assert_none_left_in(project.folder());
    }

    #[test]
    fn a_forecast_comes_after_a_clean_build_too() {
        for deleted in ["test-classes", "classes"] {
            let project = watched();
            let watcher = Watcher::start(&project);
            await_jvm(&project);
            let edited = with_new_test("System.getProperty(\"is.in.suite\") == null");
            let said = watcher.round_after(|| {
                fs::remove_dir_all(project.path(deleted)).unwrap();
                for folder in BTreeSet::from([deleted, "test-classes"]) {
                    copy_tree(&edited.path(folder), &project.path(folder));
                }
            });
            assert_only_forecast(&said);
            watcher.interrupt();
        }
    }
}
