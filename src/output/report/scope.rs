//! What a run was asked to mutate. It tells a mutant that is gone from one that was not looked for.

use serde::{Deserialize, Serialize};

use crate::mutation::{Glob, Scope, mutators};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedScope {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    target_classes: Vec<Glob>,
    excluded_classes: Vec<Glob>,
    excluded_methods: Vec<Glob>,
    /// Empty where mutants are combined, since those of one mutator are then not all there.
    mutators: Vec<String>,
    /// As `--lines` has them.
    pub lines: Vec<String>,
}

impl JudgedScope {
    pub fn of(scope: &Scope, is_first_order: bool) -> Self {
        let chosen = mutators::select(&scope.mutators)
            .into_iter()
            .filter(|_| is_first_order);
        Self {
            module: None,
            target_classes: scope.target_classes.clone(),
            excluded_classes: scope.excluded_classes.clone(),
            excluded_methods: scope.excluded_methods.clone(),
            mutators: chosen.map(|it| it.id.to_owned()).collect(),
            lines: scope.lines.iter().map(ToString::to_string).collect(),
        }
    }

    pub fn includes(&self, class: &str, method: &str, mutator: &str) -> bool {
        Glob::admit(&self.target_classes, &self.excluded_classes, class)
            && !Glob::any_matches(&self.excluded_methods, method)
            && self.mutators.iter().any(|it| it == mutator)
    }
}
