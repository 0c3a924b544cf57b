//! The list of mutators. Each looks at one instruction and may offer a change there.

mod accessors;
mod arguments;
mod arithmetic;
mod big_numbers;
pub mod boolean_returns;
mod boundary;
mod call;
mod call_sites;
mod constants;
mod definition;
pub mod empty_returns;
mod equality;
mod extreme;
mod fields;
mod forced_jumps;
pub mod functional;
pub mod groups;
mod increments;
mod inheritance;
mod invert_negs;
mod library_steps;
mod logical;
mod math;
mod negate_conditionals;
pub mod null_returns;
mod number;
pub mod primitive_returns;
mod relational;
mod removed_calls;
mod returns;
mod selection;
mod statements;
mod steps;
mod strings;
mod suspending;
pub mod switches;
mod unary;

use std::sync::LazyLock;

use definition::mutator;
pub use definition::{DescribedEdit, Mutator, OWN_PACKAGE, Returned, Rewrite};
pub use number::Number;
pub use selection::{Choice, select};
pub use suspending::result_type;

/// Those that PIT runs when none is configured.
pub static DEFAULT: [&Mutator; 11] = [
    &boundary::CONDITIONALS_BOUNDARY,
    &negate_conditionals::NEGATE_CONDITIONALS,
    &increments::INCREMENTS,
    &invert_negs::INVERT_NEGS,
    &math::MATH,
    &removed_calls::VOID_METHOD_CALLS,
    &boolean_returns::TRUE_RETURNS,
    &boolean_returns::FALSE_RETURNS,
    &primitive_returns::PRIMITIVE_RETURNS,
    &empty_returns::EMPTY_RETURNS,
    &null_returns::NULL_RETURNS,
];

/// Each mutator is in just one family.
pub struct Family {
    pub name: &'static str,
    pub summary: &'static str,
    pub members: Vec<&'static Mutator>,
}

pub static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    vec![
        Family {
            name: "PIT",
            summary: "all of PIT's, under its names",
            members: (DEFAULT.into_iter())
                .chain([
                    &forced_jumps::REMOVE_CONDITIONALS_EQUAL_IF,
                    &forced_jumps::REMOVE_CONDITIONALS_EQUAL_ELSE,
                    &forced_jumps::REMOVE_CONDITIONALS_ORDER_IF,
                    &forced_jumps::REMOVE_CONDITIONALS_ORDER_ELSE,
                    &increments::REMOVE_INCREMENTS,
                    &removed_calls::NON_VOID_METHOD_CALLS,
                    &removed_calls::CONSTRUCTOR_CALLS,
                    &constants::INLINE_CONSTS,
                    &switches::EXPERIMENTAL_SWITCH,
                    &fields::EXPERIMENTAL_MEMBER_VARIABLE,
                    &removed_calls::EXPERIMENTAL_ARGUMENT_PROPAGATION,
                    &removed_calls::EXPERIMENTAL_NAKED_RECEIVER,
                    &big_numbers::EXPERIMENTAL_BIG_DECIMAL,
                    &big_numbers::EXPERIMENTAL_BIG_INTEGER,
                ])
                .chain(&switches::REMOVE_SWITCH)
                .collect(),
        },
        Family {
            name: "VALUE",
            summary: "another constant",
            members: vec![
                &constants::CONSTANT_PLUS_ONE,
                &constants::CONSTANT_MINUS_ONE,
                &constants::CONSTANT_ZERO,
                &constants::CONSTANT_FAR_LARGER,
                &constants::CONSTANT_FAR_SMALLER,
                &strings::STRING_EMPTIED,
                &strings::STRING_CHANGED,
            ],
        },
        Family {
            name: "DECISION",
            summary: "another condition",
            members: vec![
                &relational::RELATION_TO_LESS,
                &relational::RELATION_TO_LESS_OR_EQUAL,
                &relational::RELATION_TO_GREATER,
                &relational::RELATION_TO_GREATER_OR_EQUAL,
                &relational::RELATION_TO_EQUAL,
                &relational::RELATION_TO_NOT_EQUAL,
                &forced_jumps::CONDITION_TRUE,
                &forced_jumps::CONDITION_FALSE,
                &logical::AND_TO_OR,
                &logical::OR_TO_AND,
            ],
        },
        Family {
            name: "ARITHMETIC",
            summary: "another operator, one less or one more",
            members: vec![
                &arithmetic::ARITHMETIC_TO_ADD,
                &arithmetic::ARITHMETIC_TO_SUBTRACT,
                &arithmetic::ARITHMETIC_TO_MULTIPLY,
                &arithmetic::ARITHMETIC_TO_DIVIDE,
                &arithmetic::ARITHMETIC_TO_REMAINDER,
                &arithmetic::BITWISE_TO_AND,
                &arithmetic::BITWISE_TO_OR,
                &arithmetic::BITWISE_TO_XOR,
                &arithmetic::SHIFT_TO_LEFT,
                &arithmetic::SHIFT_TO_RIGHT,
                &arithmetic::SHIFT_TO_UNSIGNED_RIGHT,
                &arithmetic::LEFT_OPERAND_ONLY,
                &arithmetic::RIGHT_OPERAND_ONLY,
                &unary::ABSOLUTE_VALUE,
                &unary::NEGATIVE_ABSOLUTE_VALUE,
                &unary::INSERT_MINUS,
                &unary::INSERT_COMPLEMENT,
                &unary::INSERT_NOT,
                &unary::INSERT_INCREMENT,
                &unary::INSERT_DECREMENT,
            ],
        },
        Family {
            name: "STATEMENT",
            summary: "an assignment or a call, lost or out of place",
            members: vec![
                &statements::STATEMENT_DELETED,
                &statements::STATEMENT_DUPLICATED,
                &statements::STATEMENTS_EXCHANGED,
            ],
        },
        Family {
            name: "EXTREME",
            summary: "another body for a whole method",
            members: vec![
                &extreme::BODY_REMOVED,
                &extreme::BODY_RETURNS_TRUE,
                &extreme::BODY_RETURNS_FALSE,
                &extreme::BODY_RETURNS_ZERO,
                &extreme::BODY_RETURNS_ONE,
                &extreme::BODY_RETURNS_NULL,
                &extreme::BODY_RETURNS_EMPTY,
                &extreme::BODY_RETURNS_TEXT,
            ],
        },
        Family {
            name: "LIBRARY",
            summary: "a slip in a call",
            members: vec![
                &library_steps::STREAM_STEP_REMOVED,
                &library_steps::OPTIONAL_STEP_REMOVED,
                &library_steps::BUILDER_STEP_REMOVED,
                &arguments::ARGUMENTS_EXCHANGED_1,
                &arguments::ARGUMENTS_EXCHANGED_2,
                &arguments::ARGUMENTS_EXCHANGED_3,
            ],
        },
        Family {
            name: "FUNCTIONAL",
            summary: "a slip in what stands in for `if` and for loops",
            members: vec![
                &functional::NULL_CASE_REMOVED,
                &functional::NULL_CASE_FORCED,
                &functional::RANGE_END_MOVED,
                &functional::FILTER_REMOVED,
                &functional::ANY_ALL_EXCHANGED,
                &functional::SORT_REMOVED,
            ],
        },
        Family {
            name: "OBJECT_ORIENTED",
            summary: "a slip in a class that keeps its shape",
            members: vec![
                &inheritance::OVERRIDE_CALLS_SUPER,
                &fields::FIELD_INITIALISER_DELETED,
                &fields::THIS_REMOVED,
                &equality::EQUALS_TO_IDENTITY,
                &equality::IDENTITY_TO_EQUALS,
                &accessors::OTHER_GETTER,
                &accessors::OTHER_SETTER,
            ],
        },
    ]
});

pub fn all() -> impl Iterator<Item = &'static Mutator> {
    FAMILIES.iter().flat_map(|family| &family.members).copied()
}

pub fn with_report_name(name: &str) -> Option<&'static Mutator> {
    all().find(|mutator| mutator.report_name == name)
}
