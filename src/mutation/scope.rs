//! Which code is mutated, and how.

use super::mutators::Choice;
use super::silence::IgnoreEntry;
use super::{Glob, LineRange};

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
    /// All, if it is empty.
    pub lines: Vec<LineRange>,
}

impl Scope {
    pub fn includes_class(&self, dotted_name: &str) -> bool {
        Glob::admit(&self.target_classes, &self.excluded_classes, dotted_name)
    }
}
