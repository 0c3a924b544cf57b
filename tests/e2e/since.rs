//! `--since`, on `bakery` in a subfolder of a repository. Nothing ignores its classes or its reports.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::harness::Project;

/// Settings that reshape what `git diff` prints.
const ODD_SETTINGS: [(&str, &str); 8] = [
    ("diff.external", "false"),
    ("diff.noprefix", "true"),
    ("diff.relative", "true"),
    ("diff.renames", "copies"),
    ("color.ui", "always"),
    ("core.quotepath", "true"),
    ("core.autocrlf", "input"),
    ("status.showUntrackedFiles", "no"),
];

fn git(folder: &Path, arguments: &[&str]) {
    let mut git = Command::new("git");
    git.current_dir(folder)
        .env_remove("GIT_DIR")
        .env_remove("GIT_INDEX_FILE")
        .env("GIT_CONFIG_GLOBAL", folder.join("none"))
        .args([
            "-c",
            "user.name=opflip",
            "-c",
            "user.email=opflip@example.com",
        ]);
    let ended = git.args(arguments).output().unwrap();
    assert!(ended.status.success(), "{ended:?}");
}

/// On a branch of `main`, and not yet compiled.
fn bakery() -> Project {
    let project = Project::copy("bakery", "shops/bä ckerei");
    let top = project.path("../..");
    git(&top, &["init", "--initial-branch=main"]);
    fs::write(top.join(".gitattributes"), "*.java -diff\n").unwrap();
    for (name, value) in ODD_SETTINGS {
        git(&top, &["config", name, value]);
    }
    commit(&project);
    git(&top, &["switch", "--create", "topic"]);
    project
}

fn commit(project: &Project) {
    git(project.folder(), &["add", "--all"]);
    git(project.folder(), &["commit", "--message", "Change"]);
}

fn edit(project: &Project, file: &str, old: &str, new: &str) {
    let text = project.read(file);
    assert!(text.contains(old), "{file} lacks {old}");
    project.write(file, text.replace(old, new));
}

/// Each mutant that was judged, with the first letter of its status.
fn judged(project: &Project, options: &[&str]) -> String {
    let run = project.run(&[&["--since", "main"], options].concat());
    let mutations = run.assert_exit(0).mutations().into_iter();
    let rows = mutations.map(|m| {
        format!(
            "{}:{}{}",
            m.file.replace(".java", ""),
            m.line,
            &m.status[..1]
        )
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort();
    rows.join(" ")
}

#[test]
fn no_change_succeeds_without_a_jvm_whatever_the_gates() {
    let project = bakery();
    project.write("notes.md", "Up at four.");
    let oven = project.read("main/app/Oven.java");
    project.write("main/app/Oven.java", oven.replace('\n', "\r\n"));
    let strict = [
        "--mutation-threshold=100",
        "--coverage-threshold=100",
        "--jvm-arg=-XX:NoSuchFlag",
    ];
    assert_eq!(judged(&project.compile(), &strict), "");
}

#[test]
fn changed_lines_count_from_the_merge_base_whether_committed_or_not() {
    let project = bakery();
    git(project.folder(), &["switch", "main"]);
    edit(&project, "main/app/Till.java", "rolls * 3", "3 * rolls");
    commit(&project);
    git(project.folder(), &["switch", "topic"]);
    edit(
        &project,
        "main/app/Oven.java",
        "degrees + by",
        "degrees + (by)",
    );
    commit(&project);
    edit(&project, "main/app/Oven.java", "degrees * 2", "degrees * 3");
    edit(
        &project,
        "main/app/Oven.java",
        "final class",
        "// Moves the rest.\nfinal class",
    );
    let shelf = "package app;\nclass Shelf { int room; void clear(int a) { room = a + 1; } }";
    project.write("main/-odd \"földer\"/Shelf.java", shelf);
    // A file that is moved and renamed behind git's back.
    let trays = project.read("main/app/Trays.java");
    fs::remove_file(project.path("main/app/Trays.java")).unwrap();
    project.write("main/elsewhere/Tray.java", trays);

    let project = project.compile();
    assert_eq!(judged(&project, &[]), "Oven:16N Oven:8K Shelf:2N");
    project
        .run(&["--since=main", "--max-surviving=1"])
        .assert_exit(1)
        .assert_prints("Only what has changed since main")
        .assert_prints("Line coverage   33% (1/3)")
        .assert_prints("Had 2 surviving mutants");
}

#[test]
fn a_removed_assertion_shows_its_survivor_and_what_no_test_reaches_now() {
    let project = bakery();
    edit(
        &project,
        "test/app/OvenTest.java",
        "assertEquals(150, oven.degrees);",
        "",
    );
    let expected = "Oven:11S Oven:15N Oven:7K Trays:9K";
    assert_eq!(judged(&project.compile(), &[]), expected);
}

#[test]
fn a_changed_test_counts_for_the_initialiser_that_an_earlier_test_runs() {
    let project = bakery();
    edit(
        &project,
        "test/app/TraysTest.java",
        "24, Trays.USUAL.rolls",
        "Trays.USUAL, Trays.USUAL",
    );
    assert_eq!(judged(&project.compile(), &[]), "Oven:15N Trays:9S");
}

#[test]
fn a_changed_helper_or_data_file_counts_for_the_tests_that_use_it() {
    for (file, old, new) in [
        ("test/app/Sales.java", "sum, till.sum", "sum, sum"),
        ("test/app/sales.txt", "4 12", "0 0"),
    ] {
        let project = bakery();
        edit(&project, file, old, new);
        assert_eq!(judged(&project.compile(), &[]), "Oven:15N Till:8S Till:9S");
    }
}

#[test]
fn a_deleted_test_leaves_its_mutants_unreached_but_a_new_one_or_another_modules_leaves_none() {
    let project = bakery();
    git(project.folder(), &["switch", "main"]);
    project.write(
        "../cafe/test/app/CupTest.java",
        "package app; class CupTest {}",
    );
    project.write("../cafe/main/app/Cup.java", "package app; class Cup {}");
    commit(&project);
    git(project.folder(), &["switch", "-C", "topic"]);
    fs::remove_file(project.path("../cafe/test/app/CupTest.java")).unwrap();
    let new = "package app; public class CoolTest { @org.junit.Test public void cools() { new Oven().cool(1); } }";
    project.write("test/app/CoolTest.java", new);
    let project = project.compile();
    assert_eq!(judged(&project, &[]), "Oven:11K");

    for file in ["test/app/TillTest.java", "test-classes/app/TillTest.class"] {
        fs::remove_file(project.path(file)).unwrap();
    }
    assert_eq!(judged(&project, &[]), "Oven:11K Oven:15N Till:8N Till:9N");
}

#[test]
fn an_unknown_reference_or_a_shallow_clone_is_told_what_to_run() {
    let project = bakery();
    project.write("notes.md", "Up at four.");
    commit(&project);
    let project = project.compile();
    let refused = |reference: &str, advice: &str| {
        project
            .run(&["--since", reference])
            .assert_exit(2)
            .assert_prints(advice);
    };
    refused(
        "origin/trunk",
        "`git fetch origin trunk:refs/remotes/origin/trunk`",
    );

    let top = project.path("../..");
    git(
        &top,
        &[
            "clone",
            "--no-local",
            "--depth=1",
            "--no-single-branch",
            "--no-checkout",
            ".",
            "clone",
        ],
    );
    fs::remove_dir_all(top.join(".git")).unwrap();
    refused("main", "cannot use git in");
    fs::rename(top.join("clone/.git"), top.join(".git")).unwrap();
    refused("main", "Did you mean origin/main?");
    refused("origin/main", "`git fetch --unshallow`");
    refused("HEAD~1", "`git fetch --unshallow`");
    refused("v1", "`git fetch --unshallow origin v1:v1`");
}

#[test]
fn the_history_tells_what_a_changed_test_used_to_reach_as_often_as_it_is_asked() {
    let project = bakery();
    git(project.folder(), &["switch", "main"]);
    let other = "package app; public class CoolTest { @org.junit.Test public void cools() { new Oven().cool(0); } }";
    project.write("test/app/CoolTest.java", other);
    commit(&project);
    git(project.folder(), &["switch", "-C", "topic"]);
    let project = project.compile();
    project.run(&["--with-history"]).assert_exit(0);

    edit(
        &project,
        "test/app/OvenTest.java",
        "oven.cool(50);",
        "oven.degrees = 150;",
    );
    let project = project.compile();
    for _ in 0..2 {
        assert_eq!(
            judged(&project, &["--with-history"]),
            "Oven:11S Oven:7K Trays:9K"
        );
    }
}

#[test]
fn a_file_on_the_class_path_that_no_test_names_counts_for_all() {
    let project = bakery();
    project.write("test/logging.properties", "level = OFF");
    let all = "Oven:11K Oven:15N Oven:7K Till:8K Till:9S Trays:9K";
    assert_eq!(judged(&project.compile(), &[]), all);
}

/// On `main`, with these files too.
fn bakery_with(files: &[(&str, &str)]) -> Project {
    let project = bakery();
    git(project.folder(), &["switch", "main"]);
    for (file, text) in files {
        project.write(file, text);
    }
    commit(&project);
    git(project.folder(), &["switch", "-C", "topic"]);
    project
}

#[test]
fn a_data_file_counts_for_the_tests_that_list_its_folder_or_else_for_all() {
    let lister = "package app; public class BatchTest { @org.junit.Test public void cools() {
        new Oven().cool(new java.io.File(\"recipes/batches\").list().length); } }";
    let project = bakery_with(&[
        ("test/app/BatchTest.java", lister),
        ("recipes/batches/rye.txt", "1"),
        ("test/samples/old.txt", ""),
        (
            "../cafe/test/app/CupTest.java",
            "package app; class CupTest {}",
        ),
        ("../cafe/test/samples/cup.txt", ""),
    ]);
    project.write("recipes/batches/rye.txt", "2");
    fs::remove_file(project.path("../cafe/test/samples/cup.txt")).unwrap();
    let project = project.compile();
    assert_eq!(judged(&project, &[]), "Oven:11K Oven:15N");

    fs::remove_file(project.path("test/samples/old.txt")).unwrap();
    let all = "Oven:11K Oven:15N Oven:7K Till:8K Till:9S Trays:9K";
    assert_eq!(judged(&project, &[]), all);
}

#[test]
fn a_test_that_is_switched_off_or_deleted_counts_for_what_another_still_reaches() {
    let smoke = "package app; public class SmokeTest { @org.junit.Test public void runs() {
        new Oven().warm(1); new Till().sell(1); } }";
    let project = bakery_with(&[("test/app/SmokeTest.java", smoke)]);
    fs::remove_file(project.path("test/app/TillTest.java")).unwrap();
    let (test, old) = ("test/app/OvenTest.java", "public void warms");
    edit(&project, test, old, "@org.junit.Ignore public void warms");
    let expected = "Oven:11N Oven:15N Oven:7S Till:8S Till:9S Trays:9K";
    assert_eq!(judged(&project.compile(), &[]), expected);
}

#[test]
fn a_history_finds_what_a_constant_lets_through_and_without_one_the_summary_says_so() {
    let rules = "package app;\nclass Rules {\n static final int FULL = 12;\n}";
    let tray = "package app;\nclass Box {\n static int left(int n) { return n - Rules.FULL; }\n}";
    let test = "package app; public class BoxTest { @org.junit.Test public void fits() {
        org.junit.Assert.assertTrue(Box.left(0) < 5); } }";
    let project = bakery_with(&[
        ("main/app/Rules.java", rules),
        ("main/app/Box.java", tray),
        ("test/app/BoxTest.java", test),
    ]);
    let project = project.compile();
    let history = ["--with-history", "--mutators=MATH"];
    project.run(&history).assert_exit(0);
    edit(&project, "main/app/Rules.java", "12", "2");
    let project = project.compile();
    let blind = project.run(&["--since=main", "--report-dir=blind"]);
    blind.assert_prints("Not judged: mutants on other lines");
    for _ in 0..2 {
        assert_eq!(judged(&project, &history), "Box:3S");
        assert!(
            project
                .read(Project::RESULTS_JSON)
                .contains(r#""is_uncertain": false"#)
        );
    }
    project.run(&history).assert_exit(0);
    let late = project.run(&[&["--since=main"], &history[..]].concat());
    late.assert_prints("Not judged: mutants on other lines");
}

#[test]
fn a_kill_that_still_holds_does_not_raise_the_score_of_a_change() {
    let project = bakery_with(&[("limit.txt", "1")]).compile();
    project.run(&["--with-history"]).assert_exit(0);
    edit(&project, "limit.txt", "1", "2");
    // Another argument voids every stored verdict.
    assert_eq!(judged(&project, &["--with-history", "--jvm-arg=-Da=b"]), "");
}
