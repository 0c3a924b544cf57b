//! The filters that are decided from the sources and the options, in [`crate::mutation::silence`].

use super::{Filter, Rule};

pub static BY_USER: Filter = Filter {
    name: "silenced",
    reason: "no reason is given",
    rule: Rule::Elsewhere,
};

pub static GENERATED: Filter = Filter {
    name: "generated-source",
    reason: "annotated as Generated in the source",
    rule: Rule::Elsewhere,
};
