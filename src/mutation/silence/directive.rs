//! What follows `opflip:ignore`, or the target of an `--ignore` entry: `[NAMES] [: reason]`.

use crate::mutation::mutators::{self, Choice, Mutator};

#[derive(Clone, Debug, Default)]
pub struct Directive {
    /// Empty for all.
    pub mutators: Vec<&'static Mutator>,
    pub reason: Option<String>,
}

impl Directive {
    /// Names may be in any case when nothing but a colon follows them. Otherwise only words in
    /// capitals or with an underscore are names, since a reason may well start with "returns".
    pub fn parse(text: &str) -> Result<Self, String> {
        let is_separator = |c: char| c == ',' || c.is_whitespace();
        let head = &text[..text.find([':', '-']).unwrap_or(text.len())];
        let mut words = head.split(is_separator).filter(|word| !word.is_empty());
        let only_names = words.all(|word| named(word).is_some());

        let mut directive = Self::default();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(is_separator);
            let end = rest.find(|c| is_separator(c) || c == ':' || c == '-');
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            if word.is_empty() || !(only_names || looks_like_a_name(word)) {
                break;
            }
            let unknown = || format!("{word} is no mutator; put a colon before a reason");
            directive.mutators.extend(named(word).ok_or_else(unknown)?);
            rest = after;
        }
        let reason = rest.trim_start_matches([':', '-']).trim();
        directive.reason = (!reason.is_empty()).then(|| reason.to_owned());
        Ok(directive)
    }

    pub fn covers(&self, report_name: &str) -> bool {
        self.mutators.is_empty() || self.mutators.iter().any(|m| m.report_name == report_name)
    }
}

fn named(word: &str) -> Option<Vec<&'static Mutator>> {
    let choice: Choice = word.to_uppercase().parse().ok()?;
    Some(mutators::select(&[choice]))
}

fn looks_like_a_name(word: &str) -> bool {
    let is_word = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let in_capitals = word.len() > 1 && word.chars().all(|c| c.is_ascii_uppercase());
    is_word && (in_capitals || word.contains('_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_told_from_the_reason() {
        for (text, names, reason) in [
            ("", 0, None),
            (" MATH,\tINCREMENTS", 2, None),
            (
                " math returns: rounding, really",
                6,
                Some("rounding, really"),
            ),
            (" MATH only a hint", 1, Some("only a hint")),
            (" MATH -- MATH again", 1, Some("MATH again")),
            (" returns null anyway", 0, Some("returns null anyway")),
            (": TODO", 0, Some("TODO")),
        ] {
            let directive = Directive::parse(text).unwrap();
            let found = (directive.mutators.len(), directive.reason.as_deref());
            assert_eq!(found, (names, reason), "{text}");
        }
    }

    #[test]
    fn a_misspelt_name_does_not_widen_it_to_every_mutator() {
        for text in [" MTAH", " negate_conditional: why", " MATH, INCREMENT"] {
            assert!(
                Directive::parse(text)
                    .unwrap_err()
                    .contains("is no mutator"),
                "{text}"
            );
        }
    }
}
