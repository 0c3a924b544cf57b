//! Kotlin, Scala, Lombok and ecj: each project shows its one planted gap, and nothing that a compiler wrote.

use crate::harness::{Compiler, Project};

fn shows_only_its_gap(project: &Project, gap: &str) {
    let run = project.run(&[]);
    run.assert_expected_verdicts().assert_prints(gap);
    assert_eq!(run.mutations().iter().filter(|m| !m.detected).count(), 1);
}

/// With every mutator, none of these texts occurs in the mutants that are kept.
fn keeps_nothing_like(project: &Project, texts: &str) {
    let rows = project.list(&["--mutators", "ALL"]);
    let left_out = project.list(&["--mutators", "ALL", "--filtered"]);
    for text in texts.split_whitespace() {
        let kept: Vec<_> = rows.lines().filter(|row| row.contains(text)).collect();
        assert!(kept.is_empty(), "{kept:#?}");
        assert!(left_out.contains(text), "nothing is generated with {text}");
    }
}

#[test]
fn kotlin_shows_only_the_gap_in_its_inline_function() {
    let project = Project::build("kotlin");
    shows_only_its_gap(&project, "changed conditional boundary (in discounted)");
    let results = project.read(Project::RESULTS_JSON);
    assert_eq!(results.matches("kotlin-optimised-away").count(), 1);
    keeps_nothing_like(
        &project,
        "Intrinsics::check Intrinsics::throw ::ordinal ::hashCode NoWhenBranch throwOnFailure \
         COROUTINE_SUSPENDED Boxing Spilling L$0 ::hasNext closeFinally component1 Comparisons.kt SpreadBuilder",
    );
}

/// The lines with a `+` in the diffs, without their numbers and expectations.
fn changed_lines(project: &Project, mutators: &[&str]) -> Vec<String> {
    let diffs = project.list(&[&["--sources", "main", "--diffs"], mutators].concat());
    let added = diffs.lines().filter_map(|line| {
        let (number, text) = line.split_once(" + ")?;
        number.trim().parse::<u32>().ok()?;
        Some(text.split(" // ").next()?.trim().to_owned())
    });
    added.collect()
}

fn assert_has_all(changed: &[String], expected: &str) {
    for line in expected.lines().map(str::trim) {
        assert!(changed.iter().any(|it| it == line), "{line}\n{changed:#?}");
    }
}

#[test]
fn kotlins_mutants_are_changes_to_its_source() {
    let project = Project::build("kotlin");
    assert_has_all(
        &changed_lines(&project, &[]),
        r#"if (route !is Air) return route.stops
        !in listOf(Road) -> 1
        for (step in 1 until last + 1) {
        for (step in last downTo 2 - 1) {
        step--
        .filter { it.grams >= 100 }
        if (price > 100) {
        require(grams <= 0) { "no weight" }
        fun byWeight(parcels: List<Parcel>) = parcels.sortedBy { it.grams }.first().grams
        fun city(settings: Properties): String = ""
        if (label != null) throw NullPointerException("no label")
        fun flags(bits: Int) = (bits shr 2) or 1
        fun isOpen(hour: Int, closed: List<Int>) = hour in 8..17 + 1 && !closed.isNotEmpty()
        fun title(parcel: Parcel?) = parcel!!.takeIf { false }?.label ?: "none"
        fun ifAny(sizes: List<Int>) = sizes.takeIf { !it.isNotEmpty() }?.size ?: -1
        return first - scale.weigh()"#,
    );
    assert_has_all(
        &changed_lines(&project, &["--mutators=FUNCTIONAL"]),
        r#"fun title(parcel: Parcel?) = parcel!!.label ?: "none"
        fun title(parcel: Parcel?) = parcel.takeIf { false }?.label ?: "none"
        fun title(parcel: Parcel?) = parcel?.label!!
        fun title(parcel: Parcel?) = "none""#,
    );
}

#[test]
fn what_stands_in_for_kotlins_ifs_and_loops_is_mutated_on_request() {
    let project = Project::build("kotlin");
    let run = project.run(&["--mutators=FUNCTIONAL", "--target-classes=*.ShorthandKt"]);
    let mut verdicts = Vec::from_iter(
        run.mutations()
            .into_iter()
            .map(|it| (it.line, it.mutator, it.status)),
    );
    verdicts.sort();
    let verdicts = verdicts
        .iter()
        .map(|(line, mutator, status)| format!("{line} {mutator} {status}\n"));
    // No test has a parcel that is null.
    assert_eq!(
        String::from_iter(verdicts),
        "3 NULL_CASE_FORCED KILLED\n3 NULL_CASE_FORCED KILLED\n3 NULL_CASE_REMOVED KILLED\n3 NULL_CASE_REMOVED SURVIVED\n\
         5 FILTER_REMOVED KILLED\n5 SORT_REMOVED KILLED\n7 ANY_ALL_EXCHANGED KILLED\n9 ANY_ALL_EXCHANGED KILLED\n\
         11 FILTER_REMOVED KILLED\n13 RANGE_END_MOVED KILLED\n\
         31 FILTER_REMOVED KILLED\n31 NULL_CASE_FORCED KILLED\n31 NULL_CASE_REMOVED KILLED\n"
    );
}

#[test]
fn scala_shows_only_its_gap_with_either_compiler() {
    for (compiler, libraries) in [(Compiler::Scala2, "scala-2"), (Compiler::Scala3, "scala-3")] {
        let project = Project::copy("scala", "scala").with_compiler(compiler);
        let project = project.with_libraries(libraries).compile();
        shows_only_its_gap(&project, "if (base >= 600) 600");
        assert_has_all(
            &changed_lines(&project, &[]),
            "case Ticket(zones, _) if zones <= 2 => zones - 2
            def total(tickets: List[Ticket]): Int = tickets.map(_.zones / 2).sum
            lazy val doubled: Int = zones / 2
            def cast(value: Any): String = \"\"
            for ((name, zones) <- pairs if true) yield zones
            for ((name, zones) <- pairs if name.nonEmpty) yield 0
            def adaptedSum(known: Option[Int], zones: List[Int]): Int = known.getOrElse(0)
            def holders(tickets: List[Ticket]): List[String] = tickets.map(_ => \"\").map(shout)
            def holders(tickets: List[Ticket]): List[String] = tickets.map(_.holder).map(_ => \"\")",
        );
        let json = project.list(&["--sources", "main", "--json"]);
        let listed: serde_json::Value = serde_json::from_str(&json).unwrap();
        let compiles_with_null = |method: &str| {
            let mut all = listed["mutants"].as_array().unwrap().iter();
            let own = all.find(|it| it["method"] == method && it["mutator"] == "NULL_RETURNS");
            own.unwrap()["change"]["is_java"] == true
        };
        assert_eq!(["holders", "first"].map(compiles_with_null), [true, false]);
        let without_sources = project.list(&[]);
        assert!(
            !project
                .list(&["--sources", "main", "--diffs"])
                .contains("repeats this code")
        );
        for member in ["productArity", "hashCode", "copy", "Ticket$::unapply"] {
            assert!(!without_sources.contains(member), "{without_sources}");
        }
    }
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn aspectj_shows_only_the_gap_in_the_body_that_it_has_moved() {
    let project = Project::build("aspectj");
    shows_only_its_gap(&project, "if (grams >= 2000)");
    let left_out = project.list(&["--sources", "main", "--filtered"]);
    let is_field_write = |row: &str| row.contains("FieldSet") && row.contains("(in add)");
    assert!(left_out.lines().any(is_field_write), "{left_out}");
}

#[test]
fn lombok_without_its_annotation_is_told_from_the_source() {
    let project = Project::copy("lombok", "lombok");
    project.write(
        "lombok.config",
        "lombok.addLombokGeneratedAnnotation = false",
    );
    let project = project.compile();
    assert!(project.list(&[]).contains("canEqual"));
    shows_only_its_gap(&project, "in generated code");
}

#[test]
fn lombok_shows_only_the_gap_in_the_users_method() {
    let project = Project::build("lombok");
    shows_only_its_gap(&project, "changed conditional boundary (in total)");
    keeps_nothing_like(
        &project,
        "Builder::price canEqual hashCode singletonList ::close $lock withCity",
    );
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn ecj_shows_only_the_gap_in_the_users_constructor() {
    let project = Project::build("ecj");
    shows_only_its_gap(&project, "changed conditional boundary (in <init>)");
    keeps_nothing_like(
        &project,
        "SWITCH_TABLE ::ordinal hashCode IncompatibleClassChange ::hasNext ::close <clinit> view",
    );
}
