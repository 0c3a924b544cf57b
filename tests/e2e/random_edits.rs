//! After each step of a seeded series of edits and interrupts, the history, `--resume` and merged
//! shards say what a full run says.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::harness::{Project, Run, copy_tree, files_under};

/// Each is off at first, and each edit turns one on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Switch {
    /// The other version of a class.
    Class(&'static str),
    /// A test class comes or goes.
    Test(&'static str),
    Number(&'static str),
    File(&'static str),
    Executable(&'static str),
    Variable(&'static str),
    Option(&'static str),
}

const SWITCHES: [Switch; 22] = [
    Switch::Class("classes/app/Rates.class"),
    Switch::Class("classes/app/Table.class"),
    Switch::Class("test-classes/app/NumberTest.class"),
    Switch::Class("test-classes/app/FirstTest.class"),
    Switch::Class("test-classes/app/SecondTest.class"),
    Switch::Test("test-classes/app/FirstTest.class"),
    Switch::Test("test-classes/app/NumberTest.class"),
    Switch::Test("test-classes/app/ProcessTest.class"),
    Switch::Test("test-classes/app/WholeEnvironmentTest.class"),
    Switch::Number("data/number.txt"),
    Switch::Number("data/piped.txt"),
    Switch::Number("data/unread.txt"),
    Switch::Number("test-classes/app/number.txt"),
    Switch::File("data/flag"),
    Switch::File("data/inbox/second"),
    Switch::Executable("data/tool"),
    Switch::Variable("APP_ASKED"),
    Switch::Variable("APP_COPIED"),
    Switch::Variable("APP_UNUSED"),
    Switch::Option("--jvm-arg=-Dapp.number=10"),
    Switch::Option("--excluded-test-classes=app.SecondTest"),
    Switch::Option("--snapshots=false"),
];

/// They keep much from being reused, so the series starts without them.
const ABSENT_AT_FIRST: [Switch; 2] = [SWITCHES[7], SWITCHES[8]];

struct Series {
    project: Project,
    /// Each version, compiled once.
    versions: [Project; 2],
    on: BTreeSet<Switch>,
    random: TestRng,
    /// Of the last full run.
    time: Duration,
}

impl Series {
    fn new(seed: u64) -> Self {
        let [first, second, project] = [(); 3].map(|()| Project::copy("random-edits", "shop"));
        for file in files_under(second.folder()) {
            let text = fs::read_to_string(&file).unwrap();
            fs::write(file, text.replace("5 /* or 10 */", "10")).unwrap();
        }
        let versions = [first, second].map(Project::compile);
        copy_tree(versions[0].folder(), project.folder());
        project.write("data/inbox/first", "");
        project.write("data/tool", "");
        Self {
            project,
            versions,
            on: ABSENT_AT_FIRST.into(),
            random: TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)),
            time: Duration::ZERO,
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn edit(&mut self) {
        let switch = SWITCHES[self.below(SWITCHES.len())];
        eprintln!("Turning {switch:?}");
        if !self.on.remove(&switch) {
            self.on.insert(switch);
        }
    }

    fn write_files(&self) {
        let is_on = |switch| self.on.contains(&switch);
        let remove = |file| drop(fs::remove_file(self.project.path(file)));
        for switch in SWITCHES {
            match switch {
                Switch::Class(file) | Switch::Test(file) if is_on(Switch::Test(file)) => {
                    remove(file)
                }
                Switch::Class(file) | Switch::Test(file) => {
                    let version = &self.versions[usize::from(is_on(Switch::Class(file)))];
                    fs::copy(version.path(file), self.project.path(file)).unwrap();
                }
                Switch::Number(file) => self
                    .project
                    .write(file, if is_on(switch) { "10" } else { "05" }),
                Switch::File(file) if is_on(switch) => self.project.write(file, ""),
                Switch::File(file) => remove(file),
                Switch::Executable(file) => {
                    let mode =
                        fs::Permissions::from_mode(if is_on(switch) { 0o755 } else { 0o644 });
                    fs::set_permissions(self.project.path(file), mode).unwrap();
                }
                Switch::Variable(_) | Switch::Option(_) => {}
            }
        }
    }

    fn command(&self, folder: &str, options: &[&str]) -> Command {
        let usual = [
            "--mutators=CONDITIONALS_BOUNDARY",
            "--quiet",
            "--report-dir",
            folder,
        ];
        let mut command = self.project.command("classes", &[&usual, options].concat());
        for switch in &self.on {
            match switch {
                Switch::Variable(name) => command.env(name, "yes"),
                Switch::Option(option) => command.arg(option),
                _ => continue,
            };
        }
        command
    }

    fn run(&self, folder: &str, options: &[&str]) -> Run<'_> {
        Run::to_the_end(&self.project, self.command(folder, options))
    }

    /// Late in the run, when the verdicts come.
    fn interrupt(&mut self, folder: &str, options: &[&str]) {
        let signal = [Signal::INT, Signal::KILL][self.below(2)];
        let delay = self.time.mul_f64(0.4 + self.below(60) as f64 / 100.0);
        let mut command = self.command(folder, options);
        let mut opflip = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        thread::sleep(delay);
        kill_process(Pid::from_child(&opflip), signal).unwrap();
        opflip.wait().unwrap();
    }

    fn results(&self, folder: &str) -> Value {
        serde_json::from_str(&self.project.read(&format!("{folder}/results.json"))).unwrap()
    }

    fn essence(&self, folder: &str) -> Value {
        let results = self.results(folder);
        let mutants = results["mutants"].as_array().unwrap().iter();
        let statuses =
            BTreeMap::from_iter(mutants.map(|it| (it["method"].to_string(), &it["status"])));
        json!([
            statuses,
            results["suite"]["tests"],
            results["suite"]["classes"]
        ])
    }

    /// Returns how many verdicts were reused.
    fn use_history(&mut self) -> u64 {
        if self.below(4) == 0 {
            self.interrupt("history", &["--with-history"]);
        }
        self.run("history", &["--with-history"]).assert_exit(0);
        self.results("history")["reused"]["history"]
            .as_u64()
            .unwrap()
    }

    /// From the journal of the step before, or else from one of this step.
    fn resume(&mut self) -> u64 {
        let output = self.run("resumed", &["--resume"]).output;
        if output.contains("run without --resume to start again") {
            fs::remove_dir_all(self.project.path("resumed")).unwrap();
            self.interrupt("resumed", &[]);
            self.run("resumed", &["--resume"]).assert_exit(0);
        }
        // As a SIGKILL would have left it.
        if self.below(2) == 0 {
            let journal = fs::read(self.project.path("resumed/journal.jsonl")).unwrap();
            let length = journal.len() - self.below(journal.len() / 2);
            self.project
                .write("resumed/journal.jsonl", &journal[..length]);
        }
        self.results("resumed")["reused"]["journal"]
            .as_u64()
            .unwrap()
    }

    /// One shard is left from the step before, unless the merge refuses that. Returns whether it was.
    fn merge(&mut self, has_stale_shard: bool) -> bool {
        let shard = |series: &Self, number: usize| {
            let shard = format!("--shard={}/2", number + 1);
            series
                .run(["first", "second"][number], &[&shard])
                .assert_exit(0);
        };
        let merge = ["merge", "first", "second", "--report-dir=merged", "--quiet"];
        let number = self.below(2);
        shard(self, number);
        if has_stale_shard {
            let run = self.project.opflip(&merge);
            if !run.output.contains("they differ in") {
                run.assert_exit(0);
                return true;
            }
        }
        shard(self, 1 - number);
        self.project.opflip(&merge).assert_exit(0);
        false
    }
}

#[test]
fn the_history_a_journal_and_shards_agree_with_a_full_run_after_each_random_step() {
    let number = |name, usual| env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (steps, seed) = (number("OPFLIP_STEPS", 3), number("OPFLIP_SEED", 1));
    let mut series = Series::new(seed);
    let (mut from_history, mut from_journal, mut stale_shards) = (0, 0, 0);
    for step in 0..=steps {
        eprintln!("Step {step} of seed {seed}");
        let piped = |series: &Series| series.on.contains(&Switch::Number("data/piped.txt"));
        let was_piped = piped(&series);
        for _ in 0..step.min(1 + series.below(2) as u64) {
            series.edit();
        }
        series.write_files();
        let start = Instant::now();
        series.run("full", &[]).assert_exit(0);
        series.time = start.elapsed();

        from_history += series.use_history();
        from_journal += series.resume();
        // A merge runs no test, so it cannot know what a child process has read.
        stale_shards += u32::from(series.merge(step > 0 && was_piped == piped(&series)));
        for folder in ["history", "resumed", "merged"] {
            let [given, right] = [folder, "full"].map(|it| series.essence(it));
            assert_eq!(
                given, right,
                "{folder} in step {step}, with {:?}",
                series.on
            );
        }
    }
    eprintln!(
        "Reused {from_history} verdicts of the history, {from_journal} of journals and {stale_shards} shards"
    );
    assert!(from_history > 0);
}
