//! Methods that the user names in `--excluded-methods`.

use super::{Filter, FilterContext, Rule};
use crate::bytecode::analysis::Method;
use crate::mutation::Glob;

pub(super) static FILTER: Filter = Filter {
    name: "excluded-method",
    reason: "the method matches --excluded-methods",
    rule: Rule::Methods(is_excluded),
};

fn is_excluded(context: &FilterContext, method: &Method) -> bool {
    Glob::any_matches(&context.scope.excluded_methods, method.name)
}
