//! The filter that is decided from the sources and the options, in [`crate::mutation::silence`].

use super::{Filter, Rule};

pub static BY_USER: Filter = Filter {
    name: "silenced",
    reason: "no reason is given",
    rule: Rule::Elsewhere,
};
