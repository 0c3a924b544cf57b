//! What a test looks at becomes an input of the run, and what cannot be seen is never reused.

use std::net::{Ipv4Addr, TcpListener};

use serde_json::{Value, json};

use crate::harness::{Project, copy_tree};

/// With a test class for each body, and a method `Sums.of<position>` with one mutant for each.
fn project_with(bodies: &[&str]) -> Project {
    let project = Project::empty("looks", "junit-4.13");
    let mut sums = String::new();
    for (i, body) in bodies.iter().enumerate() {
        sums += &format!("static int of{i}(int n) {{ return n + 1; }}\n");
        let test = format!(
            "import java.io.*; import java.nio.file.*; import java.nio.file.attribute.*; import java.util.*;
             public class N{i}Test {{
                 static File f(String name) {{ return new File(name); }}
                 static Path p(String name) {{ return Paths.get(name); }}
                 static void check() {{ org.junit.Assert.assertEquals(2, Sums.of{i}(1)); }}
                 @org.junit.Test public void looks() throws Exception {{ {body} }}
             }}"
        );
        project.write(&format!("test/N{i}Test.java"), test);
    }
    project.write("main/Sums.java", format!("class Sums {{ {sums} }}"));
    project.compile()
}

/// The first letter of each mutant's status, in lower case if it was reused.
fn judge(project: &Project, options: &[&str], variables: &[(&str, &str)]) -> String {
    let mut command = project.command("classes", &[&["--mutators=MATH"], options].concat());
    command.envs(variables.iter().copied());
    crate::harness::Run::to_the_end(project, command).assert_exit(0);
    let results: Value = serde_json::from_str(&project.read(Project::RESULTS_JSON)).unwrap();
    let letter = |mutant: &Value| {
        let letter = &mutant["status"].as_str().unwrap()[..1];
        match mutant["verdict"]["reused"].is_null() {
            true => letter.to_owned(),
            false => letter.to_lowercase(),
        }
    };
    results["mutants"]
        .as_array()
        .unwrap()
        .iter()
        .map(letter)
        .collect()
}

#[test]
fn each_way_to_look_at_a_file_or_a_variable_gives_its_input() {
    // In each, `@` is a file of its own that exists, and `#` a folder that holds a file `in`.
    let looks = [
        ("file", "new FileReader(f(@)).close()"),
        ("file", "Files.readAllBytes(p(@))"),
        ("file", "new RandomAccessFile(@, \"r\").close()"),
        (
            "file",
            "Files.copy(p(@), Files.createTempDirectory(\"a\").resolve(\"b\"))",
        ),
        ("entry", "f(@).canExecute()"),
        ("entry", "f(@).canWrite()"),
        ("entry", "f(@).createNewFile()"),
        ("entry", "f(#).mkdir()"),
        ("entry", "Files.isExecutable(p(@))"),
        ("entry", "Files.isWritable(p(@))"),
        ("entry", "Files.isSymbolicLink(p(@))"),
        ("entry", "Files.notExists(p(@))"),
        ("entry", "Files.size(p(@))"),
        ("listing", "f(#).listFiles(it -> true)"),
        ("listing", "Files.walk(p(#)).count()"),
        ("link", "f(@).getCanonicalFile()"),
        ("link", "p(@).toRealPath()"),
        ("link", "Files.isSameFile(p(\".\"), p(@))"),
        (
            "link",
            "try { Files.readSymbolicLink(p(@)); } catch (NotLinkException e) { }",
        ),
        #[cfg(unix)]
        ("permissions", "Files.getPosixFilePermissions(p(@))"),
        #[cfg(unix)]
        ("permissions", "Files.getOwner(p(@))"),
        #[cfg(unix)]
        ("permissions", "Files.getAttribute(p(@), \"unix:mode\")"),
        ("time", "f(@).lastModified()"),
        ("time", "Files.getLastModifiedTime(p(@))"),
        ("variable", "System.getenv(@)"),
        ("variable", "System.getenv().getOrDefault(@, \"\")"),
        ("variable", "System.getenv().keySet().contains(@)"),
        // On Windows it copies the whole environment.
        #[cfg(unix)]
        ("variable", "new ProcessBuilder().environment().get(@)"),
    ];
    let name = |i| format!("\"at{i}\"");
    let statements =
        (looks.iter().enumerate()).map(|(i, it)| it.1.replace(['@', '#'], &name(i)) + ";\n");
    let project = project_with(&[&(String::from_iter(statements) + "check();")]);
    for (i, (_, code)) in looks.iter().enumerate() {
        project.write(
            &format!("at{i}{}", if code.contains('#') { "/in" } else { "" }),
            "",
        );
    }
    let variable = looks.iter().position(|it| it.0 == "variable").unwrap();
    let variable = format!("at{variable}");
    assert_eq!(judge(&project, &[], &[(&variable, "hunter2")]), "K");
    let journal = project.read("opflip-reports/journal.jsonl");
    for (i, (kind, code)) in looks.into_iter().enumerate() {
        let name = format!("{}at{i}", if kind == "variable" { "" } else { "./" });
        let input = json!({ kind: name }).to_string();
        assert!(journal.contains(input.trim_end_matches('}')), "{code}");
    }
    assert!(!journal.contains("hunter2") && !journal.contains("\"environment\""));
}

#[test]
fn only_a_test_that_goes_through_the_environment_depends_on_all_of_it() {
    let project = project_with(&[
        "check();",
        "if (System.getenv(\"APP_ASKED\") == null) check();",
        "for (String it : System.getenv().keySet()) if (\"${CI_NIGHTLY}\".equals(\"${\" + it + \"}\")) return; check();",
    ]);
    let history = |variables| judge(&project, &["--with-history"], variables);
    assert_eq!(history(&[]), "KKK");
    assert_eq!(history(&[("SHLVL", "7"), ("GITHUB_RUN_ID", "8")]), "kkk");
    assert_eq!(history(&[("CI_NIGHTLY", "")]), "kkN");
    assert_eq!(history(&[("UNRELATED", "")]), "kkK");
}

#[test]
fn a_variable_counts_though_its_name_is_a_secret() {
    let body = "if (System.getenv(System.getProperty(\"app.token\")) == null) check();";
    let project = project_with(&[body]);
    let options = ["--with-history", "--jvm-arg=-Dapp.token=CI_ZQ81XKW7PD02"];
    assert_eq!(judge(&project, &options, &[]), "K");
    assert_eq!(judge(&project, &options, &[("UNRELATED", "")]), "k");
    assert_eq!(judge(&project, &options, &[("CI_ZQ81XKW7PD02", "")]), "N");
    assert!(
        !project
            .read("opflip-reports/journal.jsonl")
            .contains("ZQ81")
    );
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn jupiter_and_spring_do_not_make_a_history_depend_on_the_whole_environment() {
    let project = Project::build("spring-context");
    project.run(&["--with-history"]).assert_expected_verdicts();
    let mut command = project.command("classes", &["--with-history"]);
    command.env("NUMBER_OF_THE_JOB", "2");
    let again = crate::harness::Run::to_the_end(&project, command);
    assert!(!again.assert_expected_verdicts().output.contains("Running"));
}

#[test]
fn what_a_child_jvm_or_a_server_tells_a_test_is_judged_again() {
    let child = "String java = System.getProperty(\"java.home\") + \"/bin/java\";
        if (new ProcessBuilder(java, \"-cp\", \"absent\", \"Absent\").start().waitFor() != 0) check();";
    let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = server.local_addr().unwrap().port();
    let client = format!("new java.net.Socket(\"127.0.0.1\", {port}).close(); check();");
    let project = project_with(&["check();", child, &client]);
    for (other, first, again) in [("N2Test", "KKN", "kKN"), ("N1Test", "KNK", "kNK")] {
        let tests = format!("--excluded-test-classes={other}");
        let history = format!("--history-file={other}.json");
        assert_eq!(judge(&project, &[&tests, &history], &[]), first);
        assert_eq!(judge(&project, &[&tests, "--resume"], &[]), again);
        assert_eq!(
            judge(&project, &[&tests, &history], &[]).replace('n', "N"),
            again
        );
    }
}

#[test]
fn a_test_is_judged_with_those_that_leave_something_for_it_in_a_library() {
    let project = project_with(&[
        "java.security.Security.setProperty(\"row\", \"1\");",
        "if (java.security.Security.getProperty(\"row\") != null) check();",
    ]);
    assert_eq!(judge(&project, &["--with-history"], &[]), "NK");
    let sums = project.read("main/Sums.java");
    project.write(
        "main/Sums.java",
        sums.replace("of1(int n) { return n", "of1(int m) { return m"),
    );
    assert!(judge(&project.compile(), &["--with-history"], &[]).ends_with('K'));
}

#[test]
fn runs_merge_across_checkouts_and_jobs_but_not_across_builds_or_data() {
    let body = "f(\"number.txt\").lastModified(); new FileReader(\"number.txt\").close();
        Files.write(p(\"out.txt\"), new byte[0]); Files.readAllBytes(p(\"out.txt\")); f(\".\").list();
        new HashMap<>(System.getenv()).get(\"APP_MODE\"); check();";
    let here = project_with(&[body, "check();"]);
    here.write("number.txt", "1");
    let there = Project::empty("another checkout", "junit-4.13");
    copy_tree(here.folder(), there.folder());
    there.write("out.txt", "left by a build");
    let reports = there.path("opflip-reports");
    let refusal = || {
        let merge = [
            "merge",
            "opflip-reports",
            reports.to_str().unwrap(),
            "--report-dir=all",
        ];
        let run = here.opflip(&merge);
        let cause = run
            .output
            .split_once("they differ in ")
            .map(|it| it.1.trim().to_owned());
        run.assert_exit(if cause.is_some() { 2 } else { 0 });
        cause.unwrap_or_default()
    };
    judge(&here, &["--shard=1/2"], &[("JOB", "1")]);
    judge(&there, &["--shard=2/2"], &[("JOB", "2")]);
    assert_eq!(refusal(), "");
    judge(&there, &["--shard=2/2"], &[("APP_MODE", "quick")]);
    assert_eq!(refusal(), "the environment");
    there.write("one more.txt", "");
    judge(&there, &["--shard=2/2"], &[]);
    assert!(refusal().contains("folder"), "{}", refusal());
    std::fs::remove_file(there.path("one more.txt")).unwrap();

    judge(&here, &[], &[]);
    judge(&there, &["--target-tests=N0Test"], &[("APP_MODE", "quick")]);
    assert_eq!(refusal(), "");
    there.write("number.txt", "2");
    judge(&there, &[], &[]);
    assert_eq!(refusal(), "the file ./number.txt");
    there.write(
        "main/Sums.java",
        there.read("main/Sums.java").replace("n + 1", "1 + n"),
    );
    let there = there.compile();
    judge(&there, &[], &[]);
    assert_eq!(refusal(), "the class Sums");
}
