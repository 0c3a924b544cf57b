//! Which form of each class one worker holds.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::Result;

use crate::jvm::instrument::Forms;

/// The forms that a request needs.
#[derive(Clone)]
pub enum Install<'a> {
    Probed,
    /// Every class with its mutants behind the switch.
    Switched,
    /// These classes in the given forms, and all others metered.
    Mutated(BTreeMap<&'a str, Arc<[u8]>>),
    /// These classes in the given forms, and all others as they are.
    Ordinary(BTreeMap<&'a str, Arc<[u8]>>),
}

impl<'a> Install<'a> {
    pub fn forms(&self) -> Option<&BTreeMap<&'a str, Arc<[u8]>>> {
        match self {
            Self::Mutated(forms) | Self::Ordinary(forms) => Some(forms),
            Self::Probed | Self::Switched => None,
        }
    }
}

pub(super) struct Installed<'a> {
    current: Install<'a>,
    served: HashSet<String>,
}

impl<'a> Installed<'a> {
    pub fn new(current: Install<'a>) -> Self {
        Self {
            current,
            served: HashSet::new(),
        }
    }

    /// Returns the classes that the worker must swap.
    pub fn change_to(&mut self, wanted: &Install<'a>) -> Vec<String> {
        use Install::{Mutated, Ordinary, Probed, Switched};
        let stale = match (&self.current, wanted) {
            (Probed, Probed) | (Switched, Switched) => Vec::new(),
            (Mutated(old), Mutated(new)) | (Ordinary(old), Ordinary(new)) => (old
                .keys()
                .chain(new.keys()))
            .filter(|&class| old.get(class).map(Arc::as_ptr) != new.get(class).map(Arc::as_ptr))
            .filter_map(|&class| self.served.take(class))
            .collect(),
            _ => self.served.drain().collect(),
        };
        self.current = wanted.clone();
        stale
    }

    pub fn mutates(&self, name: &str) -> bool {
        (self.current.forms()).is_some_and(|it| it.contains_key(name))
    }

    pub fn is_ordinary(&self) -> bool {
        matches!(self.current, Install::Ordinary(_))
    }

    pub fn leaves_alone(&self, name: &str) -> bool {
        self.is_ordinary() && !self.mutates(name)
    }

    pub fn serve(&mut self, name: &str, forms: &Forms) -> Result<Arc<[u8]>> {
        self.served.insert(name.into());
        match &self.current {
            Install::Probed => forms.probed(name),
            Install::Switched => forms.switched_with_all(name),
            Install::Mutated(mutated) | Install::Ordinary(mutated) => match mutated.get(name) {
                Some(form) => Ok(form.clone()),
                None => forms.metered(name),
            },
        }
    }
}
