//! From the names in `--mutators` to mutators.

use std::str::FromStr;

use super::{DEFAULT, Mutator};

const RETURNS: &str = "RETURNS";

/// One item of the list: an id or a group, to add or, after `-`, to take away.
#[derive(Clone, Debug)]
pub struct Choice {
    mutators: Vec<&'static Mutator>,
    subtract: bool,
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let name = text.strip_prefix('-').unwrap_or(text);
        let named = |m: &&Mutator| m.id == name || (name == RETURNS && m.id.ends_with(RETURNS));
        let mutators: Vec<_> = DEFAULT.into_iter().filter(named).collect();
        if mutators.is_empty() {
            let ids = DEFAULT.map(|mutator| mutator.id).join(", ");
            return Err(format!(
                "opflip has no such mutator. It has {ids}, and the group {RETURNS}"
            ));
        }
        Ok(Self {
            mutators,
            subtract: text.starts_with('-'),
        })
    }
}

/// Subtractions apply last, whatever their place. With no addition they apply to the default set.
pub fn select(choices: &[Choice]) -> Vec<&'static Mutator> {
    let (subtracted, added): (Vec<_>, Vec<_>) = choices.iter().partition(|c| c.subtract);
    let holds = |list: &[&Choice], mutator| list.iter().any(|c| c.mutators.contains(&mutator));
    DEFAULT
        .into_iter()
        .filter(|&mutator| added.is_empty() || holds(&added, mutator))
        .filter(|&mutator| !holds(&subtracted, mutator))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(names: &[&str]) -> Vec<&'static str> {
        let choices: Vec<_> = names.iter().map(|name| name.parse().unwrap()).collect();
        select(&choices).iter().map(|mutator| mutator.id).collect()
    }

    #[test]
    fn a_subtraction_wins_wherever_it_stands() {
        assert_eq!(
            ids(&["-TRUE_RETURNS", "RETURNS", "MATH", "-NULL_RETURNS"]),
            [
                "MATH",
                "FALSE_RETURNS",
                "PRIMITIVE_RETURNS",
                "EMPTY_RETURNS"
            ]
        );
    }

    #[test]
    fn subtractions_alone_start_from_the_default_set() {
        assert_eq!(ids(&[]).len(), 11);
        assert_eq!(ids(&["-RETURNS"]).len(), 6);
    }

    #[test]
    fn an_unknown_name_gets_the_known_ones() {
        let error = "math".parse::<Choice>().unwrap_err();
        assert!(error.contains("MATH, VOID_METHOD_CALLS"), "{error}");
    }
}
