//! Unreadable input and a JVM that cannot start are errors, never kills.

use std::fs;

use crate::harness::Project;

#[test]
fn truncated_class_is_named_with_exit_2() {
    let project = Project::build("one-of-each");
    let class = fs::read(project.path("classes/app/Recipe.class")).unwrap();
    project.write("classes/app/Recipe.class", &class[..class.len() / 2]);
    project
        .run(&[])
        .assert_exit(2)
        .assert_prints("Recipe.class");
}

#[test]
fn truncated_jar_is_named_with_exit_2() {
    let project = Project::build("one-of-each");
    let jar = fs::read(&project.jars()[0]).unwrap();
    project.write("broken.jar", &jar[..jar.len() / 2]);
    project
        .run_on("broken.jar", &[])
        .assert_exit(2)
        .assert_prints("broken.jar");
}

#[test]
fn missing_jvm_is_named_with_exit_3() {
    Project::build("one-of-each")
        .run(&["--jvm", "no-such-jdk/bin/java"])
        .assert_exit(3)
        .assert_prints("no-such-jdk")
        .assert_no_report();
}

#[test]
fn refused_jvm_argument_is_named_with_exit_3() {
    let project = Project::build("one-of-each");
    for method in [&[][..], &["--isolate"]] {
        let options = [&["--jvm-arg=-XX:+NoSuchFlag"], method].concat();
        project
            .run(&options)
            .assert_exit(3)
            .assert_prints("NoSuchFlag")
            .assert_no_report();
    }
}
