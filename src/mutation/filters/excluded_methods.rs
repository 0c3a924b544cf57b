//! Methods that the user names in `--excluded-methods`.

use super::{Filter, Rule, Subject};
use crate::bytecode::analysis::Method;
use crate::mutation::Glob;

pub(super) static FILTER: Filter = Filter {
    name: "excluded-method",
    reason: "the method matches --excluded-methods",
    rule: Rule::Methods(is_excluded),
};

fn is_excluded(subject: &Subject, method: &Method) -> bool {
    Glob::any_matches(&subject.scope.excluded_methods, method.name)
}
