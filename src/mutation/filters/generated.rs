//! What no person wrote, as the sources show. `--mutate-generated` turns these off.

use super::{Filter, Rule};

/// Starts the name of each.
pub const PREFIX: &str = "generated";

pub static FILE: Filter = Filter {
    name: "generated-file",
    reason: "its source has a generator's header, or lies in a generator's folder",
    rule: Rule::Elsewhere,
};

pub static CLASS: Filter = Filter {
    name: "generated-class",
    reason: "the class has no source, though others of its package have",
    rule: Rule::Elsewhere,
};

pub static CODE: Filter = Filter {
    name: "generated-code",
    reason: "a compiler or a tool added this; no change to the source stands for it",
    rule: Rule::Elsewhere,
};

pub static DECLARATION: Filter = Filter {
    name: "generated-source",
    reason: "annotated as Generated in the source",
    rule: Rule::Elsewhere,
};
