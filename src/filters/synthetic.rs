//! Bridges, accessors and other methods that have no source.

use super::{Filter, Rule, Subject};
use crate::analysis::Method;

pub(super) static FILTER: Filter = Filter {
    name: "synthetic",
    reason: "the compiler generated this method",
    rule: Rule::Methods(has_no_source),
};

fn has_no_source(subject: &Subject, method: &Method) -> bool {
    // A lambda's method is synthetic too, but its body is the user's.
    subject.class.is_synthetic(method.member) && !method.name.starts_with("lambda$")
}
