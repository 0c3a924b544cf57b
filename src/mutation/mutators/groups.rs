//! The names for several mutators that `--mutators` takes.

use super::{FAMILIES, Mutator, all};

/// Those that are no family, as globs over ids and earlier groups.
pub static GROUPS: [(&str, &[&str]); 19] = [
    ("ALL", &["*"]),
    ("RETURNS", &["*_RETURNS"]),
    (
        "DEFAULTS",
        &[
            "CONDITIONALS_BOUNDARY",
            "INCREMENTS",
            "INVERT_NEGS",
            "MATH",
            "VOID_METHOD_CALLS",
            "RETURNS",
            "REMOVE_CONDITIONALS_*_ELSE",
        ],
    ),
    (
        "STRONGER",
        &[
            "DEFAULTS",
            "EXPERIMENTAL_SWITCH",
            "REMOVE_CONDITIONALS_*_IF",
        ],
    ),
    ("REMOVE_CONDITIONALS", &["REMOVE_CONDITIONALS_*"]),
    ("REMOVE_SWITCH", &["REMOVE_SWITCH_*"]),
    ("CONSTANTS", &["CONSTANT_*"]),
    ("STRINGS", &["STRING_*"]),
    ("RELATIONAL", &["RELATION_TO_*", "CONDITION_*"]),
    ("LOGICAL", &["AND_TO_OR", "OR_TO_AND"]),
    ("BITWISE", &["BITWISE_*", "SHIFT_*"]),
    ("ARGUMENTS_EXCHANGED", &["ARGUMENTS_EXCHANGED_*"]),
    ("ABS", &["*ABSOLUTE_VALUE"]),
    ("AOD", &["*_OPERAND_ONLY"]),
    ("AOR", &["ARITHMETIC_TO_*"]),
    ("CRCR", &["CONSTANTS"]),
    ("LCR", &["LOGICAL"]),
    ("ROR", &["RELATIONAL"]),
    ("UOI", &["INSERT_*"]),
];

/// The mutators that an id, a family or a group stands for, or that a glob matches by id.
pub fn named(name: &str) -> Vec<&'static Mutator> {
    if let Some(family) = FAMILIES.iter().find(|family| family.name == name) {
        return family.members.clone();
    }
    if let Some((_, members)) = GROUPS.iter().find(|(group, _)| *group == name) {
        return members.iter().flat_map(|member| named(member)).collect();
    }
    let matches = |id: &str| match name.split_once('*') {
        Some((start, end)) => id
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end)),
        None => id == name,
    };
    all().filter(|mutator| matches(mutator.id)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_names_every_mutator_and_group() {
        let manual = include_str!("../../../docs/mutators.md");
        let members = all().filter(|mutator| !mutator.id.starts_with("REMOVE_SWITCH_"));
        for name in members.map(|m| m.id).chain(GROUPS.map(|(name, _)| name)) {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
