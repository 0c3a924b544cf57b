//! Every mutator, by family, and the groups that `--mutators` takes.

use super::*;

/// Each mutator is in just one family.
pub struct Family {
    pub name: &'static str,
    pub summary: &'static str,
    pub members: &'static [&'static Mutator],
}

pub static FAMILIES: [Family; 8] = [
    Family {
        name: "PIT",
        summary: "all of PIT's, under its names",
        members: &[
            &CONDITIONALS_BOUNDARY,
            &NEGATE_CONDITIONALS,
            &INCREMENTS,
            &INVERT_NEGS,
            &MATH,
            &VOID_METHOD_CALLS,
            &TRUE_RETURNS,
            &FALSE_RETURNS,
            &PRIMITIVE_RETURNS,
            &EMPTY_RETURNS,
            &NULL_RETURNS,
            &REMOVE_CONDITIONALS_EQUAL_IF,
            &REMOVE_CONDITIONALS_EQUAL_ELSE,
            &REMOVE_CONDITIONALS_ORDER_IF,
            &REMOVE_CONDITIONALS_ORDER_ELSE,
            &REMOVE_INCREMENTS,
            &NON_VOID_METHOD_CALLS,
            &CONSTRUCTOR_CALLS,
            &INLINE_CONSTS,
            &EXPERIMENTAL_SWITCH,
            &EXPERIMENTAL_MEMBER_VARIABLE,
            &EXPERIMENTAL_ARGUMENT_PROPAGATION,
            &EXPERIMENTAL_NAKED_RECEIVER,
            &EXPERIMENTAL_BIG_DECIMAL,
            &EXPERIMENTAL_BIG_INTEGER,
        ],
    },
    Family {
        name: "VALUE",
        summary: "another constant",
        members: &[
            &CONSTANT_PLUS_ONE,
            &CONSTANT_MINUS_ONE,
            &CONSTANT_ZERO,
            &CONSTANT_FAR_LARGER,
            &CONSTANT_FAR_SMALLER,
            &STRING_EMPTIED,
            &STRING_CHANGED,
        ],
    },
    Family {
        name: "DECISION",
        summary: "another condition",
        members: &[
            &RELATION_TO_LESS,
            &RELATION_TO_LESS_OR_EQUAL,
            &RELATION_TO_GREATER,
            &RELATION_TO_GREATER_OR_EQUAL,
            &RELATION_TO_EQUAL,
            &RELATION_TO_NOT_EQUAL,
            &CONDITION_TRUE,
            &CONDITION_FALSE,
            &AND_TO_OR,
            &OR_TO_AND,
        ],
    },
    Family {
        name: "ARITHMETIC",
        summary: "another operator, one less or one more",
        members: &[
            &ARITHMETIC_TO_ADD,
            &ARITHMETIC_TO_SUBTRACT,
            &ARITHMETIC_TO_MULTIPLY,
            &ARITHMETIC_TO_DIVIDE,
            &ARITHMETIC_TO_REMAINDER,
            &BITWISE_TO_AND,
            &BITWISE_TO_OR,
            &BITWISE_TO_XOR,
            &SHIFT_TO_LEFT,
            &SHIFT_TO_RIGHT,
            &SHIFT_TO_UNSIGNED_RIGHT,
            &LEFT_OPERAND_ONLY,
            &RIGHT_OPERAND_ONLY,
            &ABSOLUTE_VALUE,
            &NEGATIVE_ABSOLUTE_VALUE,
            &INSERT_MINUS,
            &INSERT_COMPLEMENT,
            &INSERT_NOT,
            &INSERT_INCREMENT,
            &INSERT_DECREMENT,
        ],
    },
    Family {
        name: "STATEMENT",
        summary: "an assignment or a call, lost or out of place",
        members: &[
            &STATEMENT_DELETED,
            &STATEMENT_DUPLICATED,
            &STATEMENTS_EXCHANGED,
        ],
    },
    Family {
        name: "EXTREME",
        summary: "another body for a whole method",
        members: &[
            &BODY_REMOVED,
            &BODY_RETURNS_TRUE,
            &BODY_RETURNS_FALSE,
            &BODY_RETURNS_ZERO,
            &BODY_RETURNS_ONE,
            &BODY_RETURNS_NULL,
            &BODY_RETURNS_EMPTY,
            &BODY_RETURNS_TEXT,
        ],
    },
    Family {
        name: "LIBRARY",
        summary: "a slip in a call",
        members: &[
            &STREAM_STEP_REMOVED,
            &OPTIONAL_STEP_REMOVED,
            &BUILDER_STEP_REMOVED,
            &ARGUMENTS_EXCHANGED_1,
            &ARGUMENTS_EXCHANGED_2,
            &ARGUMENTS_EXCHANGED_3,
        ],
    },
    Family {
        name: "OBJECT_ORIENTED",
        summary: "a slip in a class that keeps its shape",
        members: &[
            &OVERRIDE_CALLS_SUPER,
            &FIELD_INITIALISER_DELETED,
            &THIS_REMOVED,
            &EQUALS_TO_IDENTITY,
            &IDENTITY_TO_EQUALS,
            &OTHER_GETTER,
            &OTHER_SETTER,
        ],
    },
];

/// The other groups, as globs over ids and earlier groups.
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

impl Family {
    pub fn mutators(&self) -> impl Iterator<Item = &'static Mutator> + use<> {
        let switches = if self.name == "PIT" {
            &REMOVE_SWITCH[..]
        } else {
            &[]
        };
        self.members.iter().copied().chain(switches)
    }
}

pub fn all() -> impl Iterator<Item = &'static Mutator> {
    FAMILIES.iter().flat_map(Family::mutators)
}

/// The mutators that an id, a family or a group stands for, or that a glob matches by id.
pub fn named(name: &str) -> Vec<&'static Mutator> {
    if let Some(family) = FAMILIES.iter().find(|family| family.name == name) {
        return family.mutators().collect();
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
        let members = FAMILIES.iter().flat_map(|family| family.members);
        for name in members.map(|m| m.id).chain(GROUPS.map(|(name, _)| name)) {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
