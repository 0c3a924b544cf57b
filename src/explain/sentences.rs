//! Puts a verdict into plain words.

use super::{Evidence, Relation, Values, readable_test};
use crate::outcome::{Finding, Verdict};
use crate::report::Entry;

/// Of a failure's message, in characters.
const MESSAGE_SHOWN: usize = 160;

/// One to three sentences, the most telling first. Source text stands between backticks. They hold
/// users' text, which the caller must escape.
pub fn sentences(entry: &Entry) -> Vec<String> {
    let names = (entry.change.as_ref()).map_or(&[][..], |change| &change.operands);
    match &entry.verdict {
        Some(verdict) => of_verdict(verdict, names),
        None => vec!["The run was interrupted before this mutant was judged.".into()],
    }
}

/// `names` are the source text of the operands, where it is known.
fn of_verdict(verdict: &Verdict, names: &[String]) -> Vec<String> {
    let nothing = Evidence::default();
    let evidence = verdict.evidence.as_deref().unwrap_or(&nothing);
    vec![match &verdict.finding {
        Finding::Unnoticed => return unnoticed(evidence, names),
        Finding::NeverDiffers => return never_differs(evidence, names),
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

fn unnoticed(evidence: &Evidence, names: &[String]) -> Vec<String> {
    let Some(first) = evidence.tests.first() else {
        return vec!["Every test passes with this change.".into()];
    };
    let tests = tests(evidence);
    let Some(values) = evidence.values.first() else {
        return vec![format!(
            "The change ran in {tests}, and no assertion noticed."
        )];
    };
    let given = match (&values.operands[..], names) {
        ([left, right], [left_name, right_name]) => {
            let operands = [(left_name, left), (right_name, right)].into_iter();
            let variable = operands.filter(|(name, value)| !spells(name, value));
            let each: Vec<_> = variable
                .map(|(name, value)| format!("`{name}` was {value}"))
                .collect();
            (!each.is_empty()).then(|| each.join(" and "))
        }
        ([left, right], _) => Some(format!("the operands were {left} and {right}")),
        _ => None,
    };
    let change = match (&values.before, &values.after) {
        (Some(before), Some(after)) if before == after => "the result was another object".into(),
        (Some(before), Some(after)) => format!("the result changed from {before} to {after}"),
        _ => "the condition went the other way".into(),
    };
    let given = given.map_or(String::new(), |given| format!("{given}, and "));
    let fate = if evidence.discarded {
        "but it was thrown away"
    } else {
        "but no assertion noticed"
    };
    let mut sentences = vec![format!(
        "In {}, {given}{change}, {fate}.",
        readable_test(first)
    )];
    if evidence.test_count > 1 {
        sentences.push(format!("It changes a value in {tests}."));
    }
    sentences
}

fn never_differs(evidence: &Evidence, names: &[String]) -> Vec<String> {
    let reach = match evidence.test_count {
        0 => "Tests reach it".into(),
        1 => format!("{} reaches it", tests(evidence)),
        _ => format!("{} reach it", tests(evidence)),
    };
    let brought = match (evidence.values.first(), evidence.differs_when) {
        (None, _) => None,
        (Some(_), Some(relation)) => Some(compared(&evidence.values, relation, names)),
        (Some(_), None) => computed(&evidence.values, names),
    };
    let general = format!("{reach}, but never with values on which the change matters.");
    brought.into_iter().chain([general]).collect()
}

fn compared(cases: &[Values], missing: Relation, names: &[String]) -> String {
    for (fixed, varying, missing) in [(1, 0, missing), (0, 1, missing.mirrored())] {
        let [bound] = &distinct(cases, |case| case.operands.get(fixed))[..] else {
            continue;
        };
        // Of two variables, either may be the one to change.
        if names.len() == 2 && !is_constant(&names[fixed]) {
            continue;
        }
        let name = (names.get(varying)).map_or("The value".into(), |name| format!("`{name}`"));
        let seen = listed(&distinct(cases, |case| case.operands.get(varying)));
        let words = match missing {
            Relation::Equal => "",
            other => &format!("{} ", other.words()),
        };
        return format!("{name} was {seen}, never {words}{bound}.");
    }
    let never = match (missing, names) {
        (Relation::Equal, _) => "never equal".into(),
        (Relation::Unequal, _) => "always equal".into(),
        (_, [left, right]) => format!("and `{left}` was never {} `{right}`", missing.words()),
        _ => format!("and the left was never {} the right", missing.words()),
    };
    format!("{}, {never}.", operands_were(cases, names))
}

fn computed(cases: &[Values], names: &[String]) -> Option<String> {
    let results = listed(&distinct(cases, |case| case.before.as_ref()));
    match cases {
        _ if results.is_empty() => None,
        [first, ..] if first.operands.len() == 2 => Some(format!(
            "{}, for which the result is {results} either way.",
            operands_were(cases, names)
        )),
        _ => Some(format!(
            "The result was {results}, as it is with the change."
        )),
    }
}

fn operands_were(cases: &[Values], names: &[String]) -> String {
    let subject = match names {
        [left, right] => format!("`{left}` and `{right}`"),
        _ => "The operands".into(),
    };
    let pairs: Vec<_> = cases
        .iter()
        .map(|case| case.operands.join(" and "))
        .collect();
    format!("{subject} were {}", pairs.join(", or "))
}

/// Whether the source text is just the value again.
fn spells(name: &str, value: &str) -> bool {
    let number = name.trim_end_matches(['l', 'L', 'f', 'F', 'd', 'D']);
    let number = number.replace('_', "").parse::<f64>().ok();
    name == value || number.is_some() && number == value.parse().ok()
}

/// A literal, or a name in capitals.
fn is_constant(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or(name);
    let is_capitals = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let digits = name.trim_start_matches(['-', '.']);
    name == "null"
        || name.starts_with('\'') && name.ends_with('\'') && !name.contains(" '")
        || digits.starts_with(|c: char| c.is_ascii_digit()) && !name.contains([' ', '('])
        || last.chars().all(is_capitals) && !name.contains(' ')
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

fn distinct(cases: &[Values], part: impl Fn(&Values) -> Option<&String>) -> Vec<String> {
    let mut seen = Vec::new();
    for value in cases.iter().filter_map(part) {
        if !seen.contains(value) {
            seen.push(value.clone());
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
