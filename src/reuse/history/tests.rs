//! Records in which each input is a letter. A capital one is shared state.

use super::plan::Pending;
use super::record::{NO_CLASS, Record, StoredVerdict, TestClass};
use crate::reuse::inputs::{Input, Seen};
use crate::reuse::tracer::Case;
use crate::storage::Digest;
use crate::verdict::block_coverage::NumberRanges;
use crate::verdict::outcome::{Finding, Verdict};

const LETTERS: &str = "abcdS";

fn input(letter: char) -> Input {
    match letter.is_uppercase() {
        true => Input::Shared(letter.into()),
        false => Input::Method("C".into(), letter.into()),
    }
}

fn places(letters: &str) -> NumberRanges {
    (letters
        .chars()
        .map(|letter| LETTERS.find(letter).unwrap() as u32))
    .collect()
}

/// Each test class has one case: its name, its inputs and what it changes.
fn record(cases: &[(&str, &str, &str)]) -> Record {
    let setting =
        r#"{"opflip": "1", "jvm": "0", "arguments": "0", "options": "0", "libraries": "0"}"#;
    let mut record = Record::new(serde_json::from_str(setting).unwrap(), Digest::default());
    let seen = |letter| Seen::new(input(letter), Digest::default());
    record.inputs = LETTERS.chars().map(seen).collect();
    let class = TestClass {
        is_current: true,
        ..TestClass::default()
    };
    record.classes.insert(NO_CLASS.into(), class.clone());
    for &(name, inputs, changes) in cases {
        record.classes.insert(name.into(), class.clone());
        let case = Case {
            class: name.into(),
            is_valid: true,
            tests: 1,
            inputs: places(inputs),
            changes: places(changes),
            ..Case::default()
        };
        record.cases.insert(Digest::of(name), case);
    }
    record
}

impl Record {
    /// A mutant of the method, with its killer if it has one.
    fn with(mut self, method: &str, killer: Option<&str>) -> Self {
        let verdict = r#"{"finding": {"kind": "unnoticed"}, "level": null, "tests_run": 1}"#;
        let mut verdict: Verdict = serde_json::from_str(verdict).unwrap();
        if let Some(test) = killer {
            verdict.finding = Finding::Hung { test: test.into() };
        }
        let kept = StoredVerdict {
            verdict,
            cases: killer.map(Digest::of).into_iter().collect(),
            inputs: places(method),
            watched: places(if killer.is_some() { "" } else { method }),
            rows: Default::default(),
            failed_at: None,
            cost: 0,
            is_void: false,
        };
        self.verdicts.insert(Digest::of(method), kept);
        self
    }

    fn edit(&mut self, letter: char) {
        self.compare(|other| match *other == input(letter) {
            true => Some(Digest::of("edited")),
            false => Some(Digest::default()),
        });
    }

    fn holds(&self, method: &str) -> bool {
        !self.verdicts[&Digest::of(method)].is_void
    }

    fn plan(&self, method: char) -> Vec<String> {
        let (key, site) = (Digest::of(method.to_string()), input(method));
        let sites = vec![&site];
        self.classes_needed(
            &["x", "y", "z"].map(String::from),
            &[Pending { key, sites }],
        )
    }
}

#[test]
fn a_kill_needs_only_its_killer_and_a_survivor_every_test_that_reaches_it() {
    let suite = record(&[("x", "ab", ""), ("y", "abc", ""), ("z", "d", "")]);
    let mut suite = suite.with("a", Some("x")).with("b", None).with("d", None);
    suite.edit('c');
    assert_eq!(
        ["a", "b", "d"].map(|method| suite.holds(method)),
        [true, false, true]
    );
    assert_eq!(suite.plan('b'), ["x", "y"]);
}

#[test]
fn a_change_follows_shared_state_forwards_and_a_plan_backwards() {
    let suite = record(&[("x", "aS", "S"), ("y", "bcS", ""), ("z", "d", "")]).with("b", Some("y"));
    let mut of_writer = suite.clone();
    of_writer.edit('a');
    assert!(!of_writer.holds("b") && of_writer.is_current("z"));

    let mut of_reader = suite;
    of_reader.edit('c');
    assert!(of_reader.is_current("x"));
    assert_eq!(of_reader.plan('b'), ["x", "y"]);
}

#[test]
fn a_new_test_voids_the_survivors_that_it_reaches_and_the_tests_whose_state_it_changes() {
    let mut suite = record(&[("x", "a", ""), ("y", "bS", "")])
        .with("a", None)
        .with("b", Some("y"));
    let mut harmless = suite.clone();
    harmless.absorb(record(&[("z", "bc", "")]));
    assert!(harmless.holds("a") && harmless.holds("b"));

    suite.absorb(record(&[("z", "aS", "S")]));
    assert!(!suite.holds("a") && !suite.holds("b") && !suite.is_current("y"));
}

#[test]
fn a_survivor_of_too_few_tests_is_not_taken() {
    let mut suite = record(&[("x", "ab", ""), ("y", "a", ""), ("z", "d", "")]);
    suite.absorb(record(&[("x", "ab", "")]).with("a", None).with("b", None));
    assert!(!suite.holds("a") && suite.holds("b"));
    assert_eq!(suite.plan('a'), ["x", "y"]);
}

#[test]
fn a_test_that_turns_out_flaky_loses_its_kills() {
    let mut suite = record(&[("x", "a", "")]).with("a", Some("x"));
    let mut again = record(&[("x", "a", "")]);
    (again.cases.values_mut()).for_each(|case| case.flaky.push("x".into()));
    suite.absorb(again);
    assert!(!suite.holds("a") && suite.is_current("x"));
}
