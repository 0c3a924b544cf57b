//! Which code is mutated, and how.

use super::Glob;
use super::mutators::Choice;
use super::silence::IgnoreEntry;

#[derive(Clone, Debug)]
pub struct Scope {
    /// All classes, if it is empty.
    pub target_classes: Vec<Glob>,
    pub excluded_classes: Vec<Glob>,
    pub excluded_methods: Vec<Glob>,
    /// Prefixes of dotted class names.
    pub avoid_calls_to: Vec<String>,
    pub mutate_generated: bool,
    pub mutators: Vec<Choice>,
    pub ignore: Vec<IgnoreEntry>,
}

impl Scope {
    pub fn includes_class(&self, dotted_name: &str) -> bool {
        (self.target_classes.is_empty() || Glob::any_matches(&self.target_classes, dotted_name))
            && !Glob::any_matches(&self.excluded_classes, dotted_name)
    }
}
