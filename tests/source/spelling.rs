//! Diffs are spelled as a person would write the change.

use super::project::{FIXTURES, Project, diffs};

fn diffs_of(method: &str, mutators: &str) -> Vec<String> {
    diffs(&FIXTURES.locate(&["--mutators", mutators]), method)
}

#[test]
fn each_of_two_conditions_on_a_line_has_its_own_span() {
    assert_eq!(
        diffs_of("twoOnALine", "CONDITIONALS_BOUNDARY"),
        [
            "7:16 length >= 120 => length > 120",
            "7:33 age >= 5 => age > 5"
        ]
    );
    let located = FIXTURES.locate(&[
        "--mutators=CONDITIONALS_BOUNDARY",
        "--target-classes=*.Conditions",
    ]);
    let (_, first) = located
        .iter()
        .find(|(mutant, _)| mutant.method == "twoOnALine")
        .unwrap();
    assert_eq!(first.change.as_ref().unwrap().operands, ["length", "120"]);
}

#[test]
fn a_condition_is_changed_as_written_and_not_as_compiled() {
    assert_eq!(
        diffs_of("inverted", "NEGATE_CONDITIONALS"),
        [
            "11:15 a < b => a >= b",
            "11:25 !isSmall(b) => isSmall(b)",
            "17:16 a == 0 => a != 0",
            "17:29 0 < b => 0 >= b",
        ]
    );
}

#[test]
fn the_negation_of_an_order_of_doubles_holds_for_nan() {
    assert_eq!(
        diffs_of("notANumber", "NEGATE_CONDITIONALS"),
        [
            "5:13 a < b => !(a < b)",
            "8:16 !(a >= 1) => a >= 1",
            "8:32 a == b => a != b"
        ]
    );
}

#[test]
fn another_operator_keeps_its_operands() {
    let diffs = diffs_of("bits", "MATH");
    assert!(
        diffs.contains(&"18:24 a & b => (a | b)".into()),
        "{diffs:?}"
    );
    assert!(
        diffs.contains(&"18:16 a ^ b | a & b & 7 => (a ^ b) & (a & b & 7)".into()),
        "{diffs:?}"
    );
    assert!(
        diffs_of("several", "MATH")
            .last()
            .unwrap()
            .ends_with("b*a- -b")
    );
}

#[test]
fn what_the_compiler_folds_or_concatenates_is_passed_over() {
    assert_eq!(
        diffs_of("joined", "MATH"),
        [
            "8:23 a + b => a - b",
            "8:42 a + b => a - b",
            "9:17 a + 1 => a - 1"
        ]
    );
    assert_eq!(
        diffs_of("folded", "MATH")[0],
        "23:28 a * (WIDTH + 1) => a / (WIDTH + 1)"
    );
}

#[test]
fn a_return_and_a_removed_call_say_what_still_runs() {
    let located = FIXTURES.locate(&["--target-classes=*.Cleanup"]);
    let change = |original: &str, replacement: &str| {
        let mut changes = located
            .iter()
            .filter_map(|(_, location)| location.change.clone());
        changes
            .find(|c| c.original == original && c.replacement == replacement)
            .unwrap()
    };
    assert_eq!(
        change("b", "0").note.unwrap(),
        "The original expression is still evaluated."
    );
    assert_eq!(
        change("Log.add(10 / b);", "").note.unwrap(),
        "The arguments are still evaluated."
    );
    // All four copies of the `finally` block are one mutant.
    assert_eq!(change("a * b", "a / b").note, None);
    assert!(change("Log.add(a * b);", "{}").is_java);
}

#[test]
fn a_change_to_one_copy_of_an_initialiser_says_so() {
    let source = "class A { int n = Integer.parseInt(\"1\") * 3;\n A() {}\n A(int x) {} }";
    let located = Project::of_one("A.java", source).locate(&["--mutators=MATH"]);
    assert_eq!(located.len(), 2);
    for (_, location) in located {
        assert!(
            location
                .change
                .unwrap()
                .note
                .unwrap()
                .contains("only one copy")
        );
    }
}

#[test]
fn twins_on_one_line_get_no_diff() {
    let source = "import java.util.stream.IntStream;
        class A { IntStream f(IntStream s) { return s.map(x -> x * 3).map(x -> x * 3).map(x -> x * 4); } }";
    let located = Project::of_one("A.java", source).locate(&["--mutators=MATH"]);
    assert_eq!(located.len(), 3);
    assert_eq!(diffs(&located, "lambda"), ["2:96 x * 4 => x / 4"]);
}

#[test]
fn patterns_and_switch_expressions_are_followed() {
    let source = "record A(int n) { int f(Object o) {
        if (!(o instanceof String s) || s.length() < n) return 1;
        return switch (n) { case 1 -> n * 3; default -> { yield n * 5; } }; } }";
    let located =
        Project::of_one("A.java", source).locate(&["--mutators=MATH,NEGATE_CONDITIONALS"]);
    assert_eq!(
        diffs(&located, "f"),
        [
            "2:13 !(o instanceof String s) => o instanceof String s",
            "2:41 s.length() < n => s.length() >= n",
            "3:39 n * 3 => n / 3",
            "3:65 n * 5 => n / 5",
        ]
    );
    // `s` would be out of scope.
    assert!(!located[0].1.change.as_ref().unwrap().is_java);
}

#[test]
fn the_compilers_test_for_a_lone_case_has_no_diff() {
    let source =
        "class A { int f(String s) { switch (s) { case \"a\": return 2; default: return 3; } } }";
    let located = Project::of_one("A.java", source).locate(&[]);
    assert_eq!(located.len(), 3);
    assert_eq!(diffs(&located, "f"), ["1:59 2 => 0", "1:78 3 => 0"]);
}

#[test]
fn an_expression_too_deep_to_follow_costs_only_its_own_method() {
    let sum = vec!["a"; 600].join(" + ");
    let source = format!(
        "class A {{ int deep(int a) {{ return {sum}; }}\n int flat(int a) {{ return a * 3; }} }}"
    );
    let located = Project::of_one("A.java", &source).locate(&["--mutators=MATH"]);
    assert_eq!(diffs(&located, ""), ["2:27 a * 3 => a / 3"]);
}
