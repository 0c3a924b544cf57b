//! A diff, applied and compiled, is the same program as its mutant.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use opflip::jvm::instrument::Forms;
use opflip::mutation::mutant::Mutant;
use opflip::mutation::source::{Location, SourceChange, Text};

use super::project::{Project, javac, testdata};
use crate::harness::write;

/// Left out: they can take `Log.tick` out of a loop, which then never ends.
const OF_CALLS: &str = "-NON_VOID_METHOD_CALLS,-EXPERIMENTAL_ARGUMENT_PROPAGATION";

fn applied(text: &Text, change: &SourceChange) -> String {
    let [start, end] = [change.start, change.end].map(|place| text.offset(place).unwrap());
    assert_eq!(text.as_str()[start..end], change.original);
    [
        &text.as_str()[..start],
        &change.replacement,
        &text.as_str()[end..],
    ]
    .concat()
}

/// Compiles every diff that is Java. Those without a note must also behave as their mutants do.
fn check(project: &Project, located: &[(Mutant, Location)]) {
    let mutants: Vec<_> = located.iter().map(|(mutant, _)| mutant.clone()).collect();
    let forms = Forms::new(&project.program, &mutants);
    let (mut files, mut to_compare) = (String::new(), String::new());
    for (number, (mutant, location)) in located.iter().enumerate() {
        let Some(change) = location.change.as_ref().filter(|change| change.is_java) else {
            continue;
        };
        let name = mutant.source_file.as_ref().unwrap();
        let source = applied(&location.source.as_ref().unwrap().load().unwrap(), change);
        let file = format!("diffs/{number}/{name}");
        write(
            &project.path(&file),
            source.replace("package fixture;", &format!("package diff{number};")),
        );
        files += &format!("{file}\n");
        let class = project.path(&format!("mutants/{number}/{}.class", mutant.class));
        write(&class, forms.plain(number, &mutant.class, false).unwrap());
        // What is still evaluated matters only if it has an effect.
        let has_effect = ["Log.", "/", "()"]
            .iter()
            .any(|mark| change.original.contains(mark));
        let is_call =
            mutant.mutator.ends_with("VoidMethodCallMutator") && !change.original.contains('/');
        if change.note.is_none() || !has_effect || is_call && !change.original.contains("->") {
            to_compare += &format!("{number} {}\n", name.trim_end_matches(".java"));
        }
    }
    fs::write(project.path("files.txt"), files).unwrap();
    fs::write(project.path("compare.txt"), &to_compare).unwrap();
    let here = project.path("");
    javac(&here)
        .args(["-cp", "classes", "-d", "compiled", "-nowarn", "@files.txt"])
        .args([testdata("Compare.java"), testdata("support/Log.java")])
        .assert()
        .success();
    // The one `Log` must come from the parent loader, and the diffs' classes may.
    let mut java = crate::harness::jdk::tool("java");
    java.current_dir(&here).args([
        "-XX:TieredStopAtLevel=1",
        "-cp",
        "compiled",
        "Compare",
        "compare.txt",
    ]);
    let output = String::from_utf8(java.assert().success().get_output().stdout.clone()).unwrap();
    assert_eq!(output.lines().count(), to_compare.lines().count());
    assert!(output.lines().count() > located.len() / 2);
    let differing = output
        .lines()
        .filter_map(|line| line.strip_suffix(" differs"));
    let differing = differing.map(|number| {
        let (mutant, location) = &located[number.parse::<usize>().unwrap()];
        format!(
            "{} {}: {:?}\n",
            mutant.class, mutant.description, location.change
        )
    });
    assert_eq!(String::from_iter(differing), "");
}

fn assert_all_have_diffs(located: &[(Mutant, Location)]) {
    let missed = located
        .iter()
        .filter(|(_, location)| location.change.is_none());
    let missed = missed.map(|(m, _)| format!("{}:{} {}", m.class, m.line, m.description));
    assert_eq!(Vec::from_iter(missed), [""; 0]);
}

#[test]
fn every_default_mutant_has_a_diff_that_behaves_as_it_does() {
    // The second has StringBuilder, accessors and no names of variables.
    for flags in [&["-g"][..], &["--release", "8"]] {
        let project = Project::of_fixtures(flags);
        let mut located = project.locate(&[]);
        if flags != ["-g"] {
            // Without names, `x -> x + a` and `x -> x + b` on one line cannot be told apart.
            located.retain(|(mutant, _)| !mutant.method.starts_with("lambda$streamed"));
        }
        assert_all_have_diffs(&located);
        check(&project, &located);
    }
}

#[test]
fn the_diffs_of_the_other_mutators_behave_as_their_mutants_do() {
    let project = Project::of_fixtures(&["-g"]);
    let mut located = project.locate(&["--mutators", &format!("ALL,{OF_CALLS}")]);
    located.retain(|(_, location)| location.change.is_some());
    // A sixth keeps the test short. OPFLIP_THOROUGH=1 takes all.
    let step = if std::env::var_os("OPFLIP_THOROUGH").is_some() {
        1
    } else {
        6
    };
    check(&project, &Vec::from_iter(located.into_iter().step_by(step)));
}
