//! Other agents, loaders, threads and streams in the JVM, and what workers share outside it.

use std::fs::File;
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};

use crate::harness::{Project, Run, libraries, verdicts_hold};

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn mockito_inline_mocks_and_strict_stubs_work() {
    verdicts_hold("mockito");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn mockito_strict_runner_can_kill() {
    verdicts_hold("mockito-strict-runner");
}

#[test]
fn mutants_reach_the_tests_own_class_loaders() {
    verdicts_hold("own-class-loaders");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn named_module_is_mutated() {
    verdicts_hold("module-path");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn modules_may_be_named_in_an_argument_file_or_a_variable() {
    let project = Project::copy("module-path", "modules");
    let test = r#"package check;
        public class OnceTest {
            @org.junit.Test public void moduleIsNotOnTheClassPathToo() {
                assert !System.getProperty("java.class.path").matches(".*[/\\\\]classes.*");
            }
        }"#;
    project.write("test/check/OnceTest.java", test);
    project.write(
        "modules.txt",
        "# Ours\n--module-path \"./classes\"\n--add-modules app\n",
    );
    let project = project.without_options().compile();
    (project.run(&["--jvm-arg=@modules.txt"])).assert_expected_verdicts();
    let mut command = project.command("classes", &[]);
    command.env("JDK_JAVA_OPTIONS", "@modules.txt");
    Run::to_the_end(&project, command).assert_expected_verdicts();
}

/// A jar that only names the class, which is among the tests.
fn write_agent(project: &Project, class: &str) {
    let mut jar = zip::ZipWriter::new(File::create(project.path("agent.jar")).unwrap());
    let options = zip::write::SimpleFileOptions::default();
    jar.start_file("META-INF/MANIFEST.MF", options).unwrap();
    let abilities = "Can-Redefine-Classes: true\nCan-Retransform-Classes: true";
    writeln!(
        jar,
        "Premain-Class: {class}\nAgent-Class: {class}\n{abilities}"
    )
    .unwrap();
    jar.finish().unwrap();
}

fn verdicts_hold_beside_the_agent(options: &[&str]) {
    let project = Project::build("other-agent");
    write_agent(&project, "app.Reloader");
    (project.run(options))
        .assert_exit(4)
        .assert_prints("an agent rewrites app.Patched")
        .assert_verdicts_as_commented();
}

#[test]
fn an_agent_that_reloads_class_files_hides_no_mutant() {
    verdicts_hold_beside_the_agent(&["--jvm-arg=-javaagent:agent.jar"]);
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn nor_does_one_that_a_test_attaches() {
    verdicts_hold_beside_the_agent(&[]);
}

#[test]
fn openj9_is_refused() {
    let project = Project::copy("one-of-each", "openj9");
    let disguise = r#"public class Disguise {
        public static void premain(String options) {
            System.setProperty("java.vm.name", "Eclipse OpenJ9 VM");
        }
    }"#;
    project.write("test/Disguise.java", disguise);
    let project = project.compile();
    write_agent(&project, "Disguise");
    let mut command = project.command("classes", &[]);
    command.env("JAVA_TOOL_OPTIONS", "-javaagent:agent.jar");
    Run::to_the_end(&project, command)
        .assert_exit(3)
        .assert_prints("opflip does not support Eclipse OpenJ9 VM")
        .assert_no_report();
}

#[test]
fn mutants_reach_background_threads() {
    verdicts_hold("background-threads");
}

#[test]
fn tests_may_do_anything_with_the_standard_streams() {
    verdicts_hold("standard-streams");
}

#[test]
fn tests_cannot_see_the_instrumentation() {
    // An ordinary JVM would excuse a test that fails only in workers.
    (Project::build("declared-members").run(&["--verbose"]))
        .assert_expected_verdicts()
        .assert_prints("Warm pass: 3 tests, 0 failed");
}

#[test]
fn shared_file_gives_no_false_kills() {
    verdicts_hold("shared-file");
}

#[test]
fn shared_port_gives_no_false_kills() {
    // Below the ports that the system hands out, and apart from other runs of this suite.
    let first = 20_000 + (std::process::id() % 10_000) as u16;
    let port = (first..first + 100)
        .find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok())
        .unwrap();
    for name in ["shared-port", "held-port"] {
        Project::build(name)
            .run(&[&format!("--jvm-arg=-Dapp.port={port}")])
            .assert_expected_verdicts();
    }
}

#[test]
fn jacoco_argument_changes_neither_verdicts_nor_coverage_data() {
    let project = Project::build("one-of-each");
    project.write("jacoco.exec", "the user's coverage");
    let agent = &libraries::jars("jacoco-agent")[0];
    let argument = format!(
        "--jvm-arg=-javaagent:{}=destfile=jacoco.exec",
        agent.display()
    );
    project.run(&[&argument]).assert_expected_verdicts();
    assert_eq!(project.read("jacoco.exec"), "the user's coverage");
}

#[test]
fn a_class_that_a_loader_rewrites_is_mutated_too() {
    verdicts_hold("rewoven-class");
}

#[test]
fn a_loader_that_ignores_the_class_path_makes_no_false_survivors() {
    (Project::build("extended-class").run(&[]))
        .assert_exit(4)
        .assert_prints("a class loader or an agent rewrites app.Hob")
        .assert_verdicts_as_commented();
}

#[test]
fn a_reader_never_sees_another_workers_change_to_a_file() {
    verdicts_hold("shared-file-reader");
}

#[test]
fn a_loader_that_copies_every_class_still_reaches_the_probes() {
    verdicts_hold("sandbox");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn jmockit_keeps_its_mocks_and_its_classes_get_their_mutants() {
    let project = Project::build("jmockit");
    let jars = project
        .jars()
        .into_iter()
        .map(|jar| jar.display().to_string());
    let agent = jars
        .into_iter()
        .find(|jar| jar.contains("jmockit"))
        .unwrap();
    project
        .run(&[&format!("--jvm-arg=-javaagent:{agent}")])
        .assert_expected_verdicts();
}

#[test]
#[cfg(target_os = "linux")]
fn every_launcher_session_is_closed_and_a_suite_cannot_ask_for_parallel_tests() {
    let project = Project::build("launcher-session");
    let tally = std::net::UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let option = format!(
        "--jvm-arg=-Dapp.tally={}",
        tally.local_addr().unwrap().port()
    );
    project.run(&[&option]).assert_expected_verdicts();
    tally.set_nonblocking(true).unwrap();
    let (mut sessions, mut event) = (String::new(), [0; 16]);
    while let Ok(length) = tally.recv(&mut event) {
        sessions += str::from_utf8(&event[..length]).unwrap();
    }
    assert!(sessions.contains("opened"));
    assert_eq!(
        sessions.matches("opened").count(),
        sessions.matches("closed").count()
    );
}
