//! After any edit, a run with history says what a full run says, and reuses what it safely can.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::harness::{Project, Run, copy_tree, jdk};

const HISTORY: &str = "opflip-reports/history.json";
const SECRET: &str = "hunter2-hunter2";

struct Shop {
    project: Project,
    options: Vec<String>,
    is_heavy: bool,
}

impl Shop {
    fn new() -> Self {
        let project = Project::build("edited");
        let mut class_path = project.jars();
        class_path.push("sample.jar".into());
        let class_path = std::env::join_paths(class_path).unwrap();
        project.write("libraries.txt", class_path.as_encoded_bytes());
        let shop = Self {
            project,
            options: vec![format!("--jvm-arg=-Dapp.password={SECRET}")],
            is_heavy: false,
        };
        shop.build_library();
        shop
    }

    fn build_library(&self) {
        let project = &self.project;
        jdk::compile(&project.path("lib"), &project.path("lib-classes"), &[], 8);
        let mut jar = zip::ZipWriter::new(fs::File::create(project.path("sample.jar")).unwrap());
        let options = zip::write::SimpleFileOptions::default();
        jar.start_file("lib/Sample.class", options).unwrap();
        jar.write_all(&fs::read(project.path("lib-classes/lib/Sample.class")).unwrap())
            .unwrap();
        jar.finish().unwrap();
    }

    fn replace(&self, file: &str, old: &str, new: &str) -> &Self {
        let text = self.project.read(file);
        assert!(text.contains(old), "{file} has no {old}");
        self.project.write(file, text.replacen(old, new, 1));
        self
    }

    fn compile(&self, sources: &str) {
        let output = if sources == "main" {
            "classes"
        } else {
            "test-classes"
        };
        let class_path = [self.project.jars(), vec![self.project.path("classes")]].concat();
        jdk::compile(
            &self.project.path(sources),
            &self.project.path(output),
            &class_path,
            8,
        );
    }

    fn run(&self, more: &[&str]) -> Run<'_> {
        let options = self
            .options
            .iter()
            .map(String::as_str)
            .chain(more.iter().copied());
        let mut command = self
            .project
            .command("classes", &options.collect::<Vec<_>>());
        command.envs(self.is_heavy.then_some(("APP_HEAVY", "yes")));
        let run = Run::to_the_end(&self.project, command);
        run.assert_exit(0);
        run
    }

    fn results(&self, folder: &str) -> Value {
        serde_json::from_str(&self.project.read(&format!("{folder}/results.json"))).unwrap()
    }

    fn with_history(&self) -> Value {
        self.run(&["--with-history"]);
        self.results("opflip-reports")
    }

    /// Returns the results of the run with history.
    #[track_caller]
    fn assert_agrees_with_a_full_run(&self) -> Value {
        let results = self.with_history();
        self.run(&["--report-dir", "full"]);
        assert_agree(&results, &self.results("full"));
        results
    }
}

fn mutants(results: &Value) -> impl Iterator<Item = &Value> {
    results["mutants"].as_array().unwrap().iter()
}

/// Of a kill, the test and the kind depend on what ran first.
fn verdicts(results: &Value) -> BTreeMap<String, Value> {
    let said = |mutant: &Value| {
        let name = format!(
            "{} {} {}",
            mutant["method"], mutant["mutator"], mutant["id"]
        );
        let verdict = &mutant["verdict"];
        let why =
            (mutant["status"] != "KILLED").then(|| [&verdict["finding"], &verdict["evidence"]]);
        (
            name,
            json!([mutant["status"], mutant["line"], why, verdict["tests"]]),
        )
    };
    mutants(results).map(said).collect()
}

#[track_caller]
fn assert_agree(results: &Value, full: &Value) {
    let (given, right) = (verdicts(results), verdicts(full));
    assert!(given.keys().eq(right.keys()));
    for (name, verdict) in right {
        assert_eq!(given[&name], verdict, "{name}");
    }
    assert_eq!(results["suite"], full["suite"]);
}

/// Of the method's boundary mutant, or else of the one that negates its condition.
fn status<'a>(results: &'a Value, method: &str) -> &'a str {
    let find =
        |mutator| mutants(results).find(|m| m["method"] == method && m["mutator"] == mutator);
    let mutator = if method.starts_with("by") {
        "NEGATE_CONDITIONALS"
    } else {
        "CONDITIONALS_BOUNDARY"
    };
    find(mutator).expect(method)["status"].as_str().unwrap()
}

fn reused(results: &Value) -> f64 {
    results["reused"]["history"].as_f64().unwrap() / mutants(results).count() as f64
}

/// Its name, whether it concerns only a few tests, and the edit itself.
type Edit = (&'static str, bool, fn(&mut Shop));

const EDITS: [Edit; 8] = [
    ("code", true, |shop| {
        shop.replace(
            "main/app/Till.java",
            "paid - cost",
            "paid < cost ? 0 : paid - cost",
        )
        .compile("main")
    }),
    ("callee", true, |shop| {
        shop.replace("main/app/Rates.java", "return 5", "return 10")
            .compile("main")
    }),
    ("test", true, |shop| {
        shop.replace(
            "test/app/TillTest.java",
            "assertEquals(12, Till.total(3, 4))",
            "Till.total(3, 4)",
        )
        .compile("test")
    }),
    ("helper", true, |shop| {
        shop.replace("test/app/Samples.java", "return 5", "return 10")
            .compile("test")
    }),
    ("resource", false, |shop| {
        for folder in ["test", "test-classes"] {
            shop.replace(&format!("{folder}/app/limits.properties"), "5", "10");
        }
    }),
    ("data file", true, |shop| {
        shop.project.write("data/weight.txt", "10\n")
    }),
    ("jar", false, |shop| {
        shop.replace("lib/lib/Sample.java", "return 5", "return 10")
            .build_library()
    }),
    ("JVM argument", false, |shop| {
        shop.options.push("--jvm-arg=-Dapp.value=10".into())
    }),
];

#[test]
fn each_edit_of_a_seeded_series_gives_the_verdicts_of_a_full_run() {
    let order = Just(Vec::from_iter(0..EDITS.len())).prop_shuffle();
    let order = order
        .new_tree(&mut TestRunner::deterministic())
        .unwrap()
        .current();
    let mut shop = Shop::new();
    let mut before = shop.with_history();
    for (name, is_local, edit) in order.into_iter().map(|place| EDITS[place]) {
        eprintln!("Editing the {name}");
        edit(&mut shop);
        let after = shop.assert_agrees_with_a_full_run();
        assert_ne!(
            verdicts(&after),
            verdicts(&before),
            "the edit changes no verdict"
        );
        assert!(!is_local || reused(&after) > 0.8, "{}", reused(&after));
        before = after;
    }
}

#[test]
fn what_a_test_depends_on_without_running_it_is_seen_too() {
    let mut shop = Shop::new();
    let before = shop.with_history();
    shop.replace("main/app/Rates.java", "return 6", "return 10")
        .replace("main/app/Rates.java", "return 7", "return 10")
        .replace(
            "main/app/Crate.java",
            "{\n",
            "{\nint size() { return 10; }\n",
        )
        .replace("main/app/Labelled.java", "(5)", "(10)")
        .replace("main/app/Fallback.java", "return 1;", "return 2;")
        .compile("main");
    let doomed = shop.project.read("test/app/DoomedTest.java");
    let new_test = doomed.replace("Doomed", "Young").replace("Deleted", "New");
    shop.project.write(
        "test/app/YoungTest.java",
        new_test.replace("2, Colours.count", "2, 2"),
    );
    for file in [
        "test/app/DoomedTest.java",
        "test-classes/app/DoomedTest.class",
    ] {
        fs::remove_file(shop.project.path(file)).unwrap();
    }
    shop.replace("test/app/CodeTest.java", "ud805", "ud80a")
        .compile("test");
    for file in ["data/heavy", "data/detour", "data/inbox/second.txt"] {
        shop.project.write(file, "");
    }
    shop.is_heavy = true;

    let after = shop.assert_agrees_with_a_full_run();
    let edited = "forInitialiser forLazy forOverride forAnnotation forAbsentFile forListing \
                  forVariable forSurrogate forNewTest forDeletedTest byCode byFile";
    for method in edited.split_whitespace() {
        assert_ne!(status(&before, method), status(&after, method), "{method}");
    }
    assert!(reused(&after) > 0.3, "{}", reused(&after));

    shop.project
        .write("test/app/Plugin.java", "package app; class Plugin {}");
    shop.compile("test");
    assert_eq!(status(&shop.with_history(), "forPlugin"), "KILLED");
}

#[test]
fn moved_lines_and_a_moved_checkout_keep_every_verdict_and_start_no_test() {
    let mut shop = Shop::new();
    shop.with_history();
    let history = shop.project.read(HISTORY);
    assert!(
        !history.contains(SECRET) && !history.contains(shop.project.folder().to_str().unwrap())
    );
    assert!(
        !shop
            .project
            .read("opflip-reports/journal.jsonl")
            .contains(SECRET)
    );

    let moved = Project::copy("edited", "another place");
    copy_tree(shop.project.folder(), moved.folder());
    shop.project = moved;
    for (sources, class) in [("main", "Till"), ("main", "Limits"), ("test", "TillTest")] {
        let file = format!("{sources}/app/{class}.java");
        shop.project
            .write(&file, shop.project.read(&file).replace("{\n", "{\n\n"));
    }
    shop.compile("main");
    shop.compile("test");
    let output = shop.run(&["--with-history"]).output;
    assert!(!output.contains("Running") && output.contains("verdicts from the history"));
    assert_eq!(reused(&shop.results("opflip-reports")), 1.0);

    shop.run(&["--report-dir", "full"]);
    let [results, full] = ["opflip-reports", "full"].map(|folder| shop.results(folder));
    assert_agree(&results, &full);
    let why_killed = |results| {
        let mutant = mutants(results).find(|mutant| mutant["method"] == "change");
        let verdict = &mutant.unwrap()["verdict"];
        json!([
            verdict["finding"],
            verdict["evidence"]["failed_at"]["line"].as_u64().unwrap()
        ])
    };
    assert_eq!(why_killed(&results), why_killed(&full));
    assert!(why_killed(&results).to_string().contains("another place"));
}

#[test]
fn shards_and_the_kill_matrix_keep_their_history() {
    let mut shop = Shop::new();
    shop.options.push("--full-mutation-matrix".into());
    for shard in ["1", "2"] {
        shop.run(&[
            "--with-history",
            "--shard",
            &format!("{shard}/2"),
            "--report-dir",
            shard,
        ]);
    }
    let parts = ["1", "2"].map(|shard| shop.project.path(shard).join("history.json"));
    opflip::reuse::history::merge(&parts, &shop.project.path(HISTORY)).unwrap();
    shop.replace(
        "test/app/CodeTest.java",
        "    @Test\n",
        "@Test public void added() { assertEquals(1, Till.change(3, 2)); }\n@Test\n",
    )
    .compile("test");
    let results = shop.assert_agrees_with_a_full_run();
    assert!(reused(&results) > 0.6, "{}", reused(&results));
}

#[test]
fn a_damaged_or_foreign_history_gets_a_message_and_a_full_run() {
    let project = Project::build("one-of-each");
    project.write("notes.txt", "somebody's notes");
    let run = || project.run(&["--history-file", "notes.txt"]);
    run()
        .assert_prints("notes.txt is not a history")
        .assert_expected_verdicts();
    assert_eq!(project.read("notes.txt.bak"), "somebody's notes");

    let history = project.read("notes.txt");
    project.write("notes.txt", format!("\u{feff}{}\r\n\r\n", history.trim()));
    run()
        .assert_prints("from the history")
        .assert_expected_verdicts();
    project.write(
        "notes.txt",
        history.replacen("\"unreached\"", "\"unnoticed\"", 1),
    );
    run()
        .assert_prints("notes.txt is damaged")
        .assert_expected_verdicts();
}

/// Mockito attaches to its JVM, retransforms classes, and makes up names for new ones.
#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn a_suite_with_mocks_keeps_its_verdicts_and_depends_on_nothing_that_comes_and_goes() {
    let project = Project::build("mockito");
    project.run(&["--with-history"]).assert_expected_verdicts();
    let again = project.run(&["--with-history"]);
    assert!(!again.assert_expected_verdicts().output.contains("Running"));
}

#[test]
fn a_survivor_is_judged_again_when_a_later_test_begins_to_look_at_what_it_leaves() {
    const LOOKING: &str = "test/app/SecondTest.java";
    for options in [&["--with-history"][..], &["--with-history", "--isolate"]] {
        let project = Project::copy("mutant-only-state", "mutant-only-state");
        let looking = project.read(LOOKING);
        let blind = looking.lines().filter(|it| !it.contains("assertFalse("));
        project.write(LOOKING, Vec::from_iter(blind).join("\n"));
        let project = project.compile();
        project
            .run(options)
            .assert_exit(0)
            .assert_prints("4 survived");
        project.write(LOOKING, looking);
        project.compile().run(options).assert_expected_verdicts();
    }
}
