//! Puts a verdict into plain words.

use super::readable_test;
use super::wording::{ValueOf, Wording, is_constant};
use crate::output::mutant_result::MutantResult;
use crate::verdict::evidence::{Evidence, Relation, Values};
use crate::verdict::outcome::{Finding, Verdict};

/// Of a failure's message, in characters.
const MESSAGE_SHOWN: usize = 160;

/// One or two sentences, the most telling first. Source text stands between backticks. They hold
/// users' text, which the caller must escape.
pub fn sentences(entry: &MutantResult) -> Vec<String> {
    match &entry.verdict {
        Some(verdict) => of_verdict(verdict, Wording::of(entry)),
        None => vec!["The run was interrupted before this mutant was judged.".into()],
    }
}

/// Whether the mutant is accepted, and whether its verdict may be out of date.
pub fn standing(entry: &MutantResult) -> Vec<String> {
    let accepted = entry.accepted.iter().map(|reason| match reason.as_str() {
        "" => "It is accepted.".to_owned(),
        reason => format!("It is accepted: {reason}"),
    });
    let reused = entry.verdict.as_ref().and_then(|it| it.reused);
    let is_old = reused == Some(crate::verdict::outcome::Source::EarlierRun);
    let old = is_old.then(|| "The last recheck did not judge it again.".to_owned());
    accepted.chain(old).collect()
}

fn of_verdict(verdict: &Verdict, wording: Wording) -> Vec<String> {
    let nothing = Evidence::default();
    let evidence = verdict.evidence.as_deref().unwrap_or(&nothing);
    vec![match &verdict.finding {
        Finding::Unnoticed => return unnoticed(evidence, wording),
        Finding::NeverDiffers => return never_differs(evidence, wording),
        Finding::Unreached => "No test reaches this code.".into(),
        Finding::Failed { test, exception } => failed(test, exception, evidence),
        Finding::Exited { test } => format!("The JVM exited during {}.", readable_test(test)),
        Finding::Hung { test } => format!("{} did not finish.", readable_test(test)),
        Finding::OutOfMemory { test } => format!("{} ran out of memory.", readable_test(test)),
        Finding::Guarded { path } => format!("The file guard stopped it from changing {path}."),
        Finding::Unjudged { reason } => format!("opflip could not judge it: {reason}"),
    }]
}

fn failed(test: &str, exception: &str, evidence: &Evidence) -> String {
    let place = (evidence.failed_at.as_ref())
        .map(|frame| format!(" at {}:{}", frame.source_file, frame.line))
        .unwrap_or_default();
    let (kind, message) = exception.split_once(':').unwrap_or((exception, ""));
    let kind = kind.rsplit('.').next().unwrap_or(kind);
    let words = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let ending = match words.char_indices().nth(MESSAGE_SHOWN) {
        Some((cut, _)) => format!(": {}...", &words[..cut]),
        None if words.is_empty() => ".".into(),
        None => format!(": {words}"),
    };
    format!("{} failed{place} with {kind}{ending}", readable_test(test))
}

fn unnoticed(evidence: &Evidence, wording: Wording) -> Vec<String> {
    let Some(first) = evidence.tests.first() else {
        return vec!["Every test passes with this change.".into()];
    };
    let tests = tests(evidence);
    let Some(values) = evidence.values.first() else {
        let fate = if evidence.discarded {
            "but what it changed was thrown away"
        } else {
            "and no assertion noticed"
        };
        return vec![format!("The change ran in {tests}, {fate}.")];
    };
    let given = wording
        .given(values)
        .map_or(String::new(), |given| format!("{given}, and "));
    let result = wording.result_name();
    let change = match (&values.before, &values.after, wording.truth(values)) {
        (Some(before), Some(after), _) if before == after => format!("{result} was another object"),
        (Some(before), Some(after), _) => format!("{result} changed from {before} to {after}"),
        (.., Some(truth)) => format!("the condition changed from {truth} to {}", !truth),
        _ if wording.is_bare_test(values) => {
            format!("the change took it for {}", values.operands[0] == "0")
        }
        _ => "the condition went the other way".into(),
    };
    let fate = match (evidence.discarded, wording.result) {
        (false, _) => "but no assertion noticed",
        (true, ValueOf::Returned) => "but the caller threw it away",
        (true, _) if values.before.is_some() => "but the comparison that uses it came out the same",
        (true, _) => "but both ways led to the same",
    };
    let mut sentences = vec![format!(
        "In {}, {given}{change}, {fate}.",
        readable_test(first)
    )];
    if evidence.test_count > 1 {
        let likewise = if evidence.discarded {
            ", always to no effect"
        } else {
            ""
        };
        sentences.push(format!("It changes a value in {tests}{likewise}."));
    }
    sentences
}

fn never_differs(evidence: &Evidence, wording: Wording) -> Vec<String> {
    let reach = match evidence.test_count {
        0 => "Tests reach it".into(),
        1 => format!("{} reaches it", tests(evidence)),
        _ => format!("{} reach it", tests(evidence)),
    };
    let brought = match (evidence.values.first(), evidence.differs_when) {
        (None, _) => None,
        (Some(values), Some(_)) if !wording.knows_operands(values) => None,
        (Some(_), Some(relation)) => Some(compared(&evidence.values, relation, wording)),
        (Some(_), None) => computed(&evidence.values, wording),
    };
    let general = format!("{reach}, but never with values on which the change matters.");
    brought.into_iter().chain([general]).collect()
}

fn compared(cases: &[Values], missing: Relation, wording: Wording) -> String {
    let names = wording.names;
    let operands = |place| distinct(cases, |case| wording.operand(case, place));
    if cases.iter().all(|case| wording.is_bare_test(case)) {
        return format!("`{}` was always {}.", names[0], listed(&operands(0)));
    }
    for (fixed, varying, missing) in [(1, 0, missing), (0, 1, missing.mirrored())] {
        // Of two variables, either may be the one to change.
        let ([bound], [_, _]) = (&operands(fixed)[..], names) else {
            continue;
        };
        if is_constant(&names[fixed]) {
            let (name, seen) = (&names[varying], listed(&operands(varying)));
            return match missing {
                Relation::Equal => format!("`{name}` was {seen}, never {bound}."),
                Relation::Unequal => format!("`{name}` was always {bound}."),
                _ => format!("`{name}` was {seen}, never {} {bound}.", missing.words()),
            };
        }
    }
    let never = match (missing, names) {
        (Relation::Equal, _) => "never equal".into(),
        (Relation::Unequal, _) => "always equal".into(),
        (_, [left, right]) => format!("and `{left}` was never {} `{right}`", missing.words()),
        _ => format!("and the left was never {} the right", missing.words()),
    };
    format!("{}, {never}.", operands_were(cases, names))
}

fn computed(cases: &[Values], wording: Wording) -> Option<String> {
    let results = distinct(cases, |case| case.before.clone());
    let given = distinct(cases, |case| wording.given(case));
    let (result, results) = (wording.result_name(), listed(&results));
    match &given[..] {
        _ if results.is_empty() => None,
        [] => Some(format!("Even without the change, {result} was {results}.")),
        _ => Some(format!(
            "The result was {results} either way, since {}.",
            given.join(", or ")
        )),
    }
}

fn operands_were(cases: &[Values], names: &[String]) -> String {
    let subject = match names {
        [left, right] => format!("`{left}` and `{right}`"),
        _ => "The operands".into(),
    };
    let pairs = distinct(cases, |case| Some(case.operands.join(" and ")));
    format!("{subject} were {}", pairs.join(", or "))
}

fn tests(evidence: &Evidence) -> String {
    let mut names: Vec<_> = evidence.tests.iter().map(|t| readable_test(t)).collect();
    match (evidence.test_count as usize).saturating_sub(names.len()) {
        0 => {}
        1 => names.push("1 more test".into()),
        more => names.push(format!("{more} more tests")),
    }
    listed(&names)
}

fn distinct(cases: &[Values], part: impl Fn(&Values) -> Option<String>) -> Vec<String> {
    let mut seen = Vec::new();
    for value in cases.iter().filter_map(part) {
        if !seen.contains(&value) {
            seen.push(value);
        }
    }
    seen
}

fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

impl Relation {
    /// The same, said of the right operand.
    fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            symmetric => symmetric,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Less => "below",
            Self::AtMost => "at most",
            Self::Equal => "equal to",
            Self::Unequal => "other than",
            Self::AtLeast => "at least",
            Self::Greater => "above",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(
        finding: Finding,
        names: &[&str],
        cases: &[[&str; 2]],
        missing: Option<Relation>,
    ) -> String {
        let case = |pair: &[&str; 2]| Values {
            operands: pair.map(String::from).into(),
            ..Values::default()
        };
        let evidence = Evidence {
            tests: vec!["a.T.t".into()],
            test_count: 1,
            values: cases.iter().map(case).collect(),
            differs_when: missing,
            ..Evidence::default()
        };
        let verdict = Verdict {
            evidence: Some(Box::new(evidence)),
            ..crate::output::report::Results::sample(finding)
                .mutants
                .remove(0)
                .verdict
                .unwrap()
        };
        let names: Vec<_> = names.iter().map(|&name| name.to_owned()).collect();
        let wording = Wording {
            names: &names,
            original: &names.join(" < "),
            result: ValueOf::Result,
            is_java: true,
        };
        of_verdict(&verdict, wording).remove(0)
    }

    #[test]
    fn what_is_missing_is_said_of_the_operand_that_is_no_constant() {
        let never = |names: &[&str], cases: &[[&str; 2]], missing| {
            told(Finding::NeverDiffers, names, cases, Some(missing))
        };
        assert_eq!(
            never(&["MAX", "n"], &[["9", "3"]], Relation::Less),
            "`n` was 3, never above 9."
        );
        assert_eq!(
            never(&["c", "'z'"], &[["97", "122"]], Relation::Equal),
            "`c` was 'a', never 'z'."
        );
        assert_eq!(
            never(&["i", "n"], &[["1", "2"], ["5", "4"]], Relation::Equal),
            "`i` and `n` were 1 and 2, or 5 and 4, never equal."
        );
        assert_eq!(
            never(&[], &[["1", "2"]], Relation::Equal),
            "The operands were 1 and 2, never equal."
        );
        assert_eq!(
            never(&["ok"], &[["1", "0"]], Relation::Equal),
            "`ok` was always true."
        );
    }

    #[test]
    fn a_condition_has_the_value_of_its_source() {
        let changed = |names: &[&str], case| told(Finding::Unnoticed, names, &[case], None);
        assert!(changed(&["x", "y"], ["NaN", "1.0"]).contains("from false to true"));
        let beyond_doubles = ["9007199254740992", "9007199254740993"];
        assert!(changed(&["x", "y"], beyond_doubles).contains("from true to false"));
        assert!(
            changed(&["ok"], ["0", "0"])
                .contains("`ok` was false, and the change took it for true")
        );
        assert!(changed(&[], ["1", "2"]).contains("went the other way"));
    }

    #[test]
    fn a_long_message_is_cut_to_one_line() {
        let exception = format!("a.b.Oops: one\ntwo {}", "é".repeat(500));
        let told = failed("a.T.t", &exception, &Evidence::default());
        assert!(told.starts_with("T.t failed with Oops: one two é") && told.ends_with("é..."));
        assert!(told.chars().count() < 200);
    }
}
