//! Speaks of values in the terms of the source.

use crate::mutation::mutators::{self, Rewrite};
use crate::output::mutant_result::MutantResult;
use crate::verdict::evidence::Values;

/// What the source says at a mutant's place. Without source, only `result` is known.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    /// The text of the operands.
    pub names: &'a [String],
    /// The text that the mutant changes.
    pub original: &'a str,
    pub result: ValueOf,
    /// Other compilers compare and compute much that the source does not show.
    pub is_java: bool,
}

/// What `before` and `after` are values of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueOf {
    Result,
    Returned,
    Variable,
}

impl<'a> Wording<'a> {
    pub fn of(entry: &'a MutantResult) -> Self {
        let (change, mutator) = (entry.change.as_ref(), &entry.mutant.pit_mutator);
        Self {
            names: change.map_or(&[], |change| &change.operands),
            original: change.map_or("", |change| &change.original),
            is_java: entry
                .mutant
                .source_file
                .as_deref()
                .is_none_or(|it| it.ends_with(".java")),
            result: match mutators::with_report_name(mutator).map(|it| it.rewrite) {
                Some(Rewrite::Returns(_)) => ValueOf::Returned,
                Some(Rewrite::Reversed | Rewrite::Unchanged) => ValueOf::Variable,
                _ => ValueOf::Result,
            },
        }
    }

    pub fn result_name(&self) -> String {
        match (self.result, self.names) {
            (ValueOf::Result, _) => "the result".into(),
            (ValueOf::Returned, _) => "the returned value".into(),
            (ValueOf::Variable, [name]) => format!("the new value of `{name}`"),
            (ValueOf::Variable, _) => "the variable's new value".into(),
        }
    }

    /// The operand at `place`, as a character or a boolean where the source shows that it is one.
    pub fn operand(&self, values: &Values, place: usize) -> Option<String> {
        let value = values.operands.get(place)?;
        let character = value.parse().ok().and_then(char::from_u32);
        let is_comparison = values.before.is_none();
        Some(match (self.names, character) {
            ([_], _) if self.is_bare_test(values) => (value != "0").to_string(),
            (names, Some(c @ ' '..='~'))
                if is_comparison && names.iter().any(|n| is_character(n)) =>
            {
                format!("{c:?}")
            }
            _ => value.clone(),
        })
    }

    /// As in `if (flag)`, which the bytecode compares with 0.
    pub fn is_bare_test(&self, values: &Values) -> bool {
        self.names.len() == 1 && may_be_bare_test(values)
    }

    /// Whether the operands are values that a reader of the source would know.
    pub fn knows_operands(&self, values: &Values) -> bool {
        self.names.len() == 2
            || self.is_bare_test(values)
            || self.is_java && !may_be_bare_test(values)
    }

    /// "`a` was 1 and `b` was 2", without an operand that is a literal.
    pub fn given(&self, values: &Values) -> Option<String> {
        let [left, right] = &values.operands[..] else {
            return None;
        };
        if !self.knows_operands(values) {
            return None;
        }
        if self.names.len() != 2 && !self.is_bare_test(values) {
            return Some(format!("the operands were {left} and {right}"));
        }
        let variables = self
            .names
            .iter()
            .enumerate()
            .filter(|(_, name)| !is_literal(name));
        let each: Vec<_> = variables
            .filter_map(|(place, name)| {
                Some(format!("`{name}` was {}", self.operand(values, place)?))
            })
            .collect();
        (!each.is_empty()).then(|| each.join(" and "))
    }

    /// Whether the comparison held as it is written; the bytecode often tests its opposite.
    pub fn truth(&self, values: &Values) -> Option<bool> {
        let ([left_name, right_name], [left, right]) = (self.names, &values.operands[..]) else {
            return None;
        };
        let between = (self.original.strip_prefix(left_name.as_str()))
            .and_then(|rest| rest.strip_suffix(right_name.as_str()));
        let order = match (left.parse::<i64>(), right.parse::<i64>()) {
            (Ok(left), Ok(right)) => Some(left.cmp(&right)),
            _ => match (left.parse::<f64>(), right.parse::<f64>()) {
                (Ok(left), Ok(right)) => left.partial_cmp(&right),
                // One is null.
                _ => (left == right).then_some(std::cmp::Ordering::Equal),
            },
        };
        let is = |holds: fn(std::cmp::Ordering) -> bool| order.is_some_and(holds);
        Some(match between.unwrap_or(self.original).trim() {
            "<" => is(|order| order.is_lt()),
            "<=" => is(|order| order.is_le()),
            ">" => is(|order| order.is_gt()),
            ">=" => is(|order| order.is_ge()),
            "==" => is(|order| order.is_eq()),
            "!=" => !is(|order| order.is_eq()),
            _ => return None,
        })
    }
}

fn may_be_bare_test(values: &Values) -> bool {
    let is_bit = |value: &str| value == "0" || value == "1";
    values.before.is_none()
        && matches!(&values.operands[..], [left, right] if is_bit(left) && right == "0")
}

fn is_character(name: &str) -> bool {
    let inside = name
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    inside.is_some_and(|inside| inside == "\\'" || !inside.contains('\''))
}

fn is_literal(name: &str) -> bool {
    let number = name.trim_start_matches(['-', '.']);
    let is_number = number.starts_with(|c: char| c.is_ascii_digit()) && is_one_word(number);
    is_number || is_character(name) || ["null", "true", "false"].contains(&name)
}

/// A literal, or a name in capitals.
pub(super) fn is_constant(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or(name);
    is_literal(name) || is_one_word(name) && !last.contains(char::is_lowercase)
}

fn is_one_word(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_alphanumeric() || "_.".contains(c))
}
