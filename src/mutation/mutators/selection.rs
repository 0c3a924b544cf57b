//! From the names in `--mutators` to mutators.

use std::str::FromStr;

use super::{DEFAULT, FAMILIES, Mutator, all, groups};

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
        let mutators = groups::named(name);
        if mutators.is_empty() {
            let families = FAMILIES.iter().map(|family| family.name);
            return Err(format!(
                "opflip has no such mutator or group. `opflip mutators` lists them; ALL consists of {}",
                families.collect::<Vec<_>>().join(", ")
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
    all()
        .filter(|&mutator| holds(&added, mutator) || added.is_empty() && DEFAULT.contains(&mutator))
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
    fn pits_groups_have_pits_members() {
        let sizes = [
            "DEFAULTS",
            "STRONGER",
            "RETURNS",
            "REMOVE_CONDITIONALS",
            "REMOVE_SWITCH",
        ];
        assert_eq!(sizes.map(|group| ids(&[group]).len()), [12, 15, 5, 4, 100]);
        assert!(!ids(&["STRONGER"]).contains(&"NEGATE_CONDITIONALS"));
        assert_eq!(
            ids(&["DEFAULTS", "-RETURNS"])[5..],
            [
                "REMOVE_CONDITIONALS_EQUAL_ELSE",
                "REMOVE_CONDITIONALS_ORDER_ELSE"
            ]
        );
    }

    #[test]
    fn every_name_is_unique_and_every_part_of_a_group_names_something() {
        let mut names = ids(&["ALL"]);
        names.extend(FAMILIES.iter().map(|family| family.name));
        for (name, parts) in groups::GROUPS {
            names.push(name);
            assert!(parts.iter().all(|part| !ids(&[part]).is_empty()));
        }
        let distinct: std::collections::HashSet<_> = names.iter().collect();
        assert_eq!(distinct.len(), names.len());
    }

    #[test]
    fn an_unknown_name_is_told_where_to_look() {
        let error = "math".parse::<Choice>().unwrap_err();
        assert!(error.contains("`opflip mutators`"), "{error}");
    }
}
