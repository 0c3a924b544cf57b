//! An enum's `values()` and `valueOf(String)`. Its constructors are the user's, and are mutated.

use super::{Filter, Rule, Subject};
use crate::analysis::Method;

pub(super) static FILTER: Filter = Filter {
    name: "enum",
    reason: "the compiler generated this enum method",
    rule: Rule::Methods(is_generated),
};

fn is_generated(subject: &Subject, method: &Method) -> bool {
    let name = subject.class.name();
    subject.class.super_name() == Some("java/lang/Enum")
        && match method.name {
            "values" => method.descriptor == format!("()[L{name};"),
            "valueOf" => method.descriptor == format!("(Ljava/lang/String;)L{name};"),
            _ => false,
        }
}
