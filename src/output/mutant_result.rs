//! A mutant with its verdict, as `results.json` has it.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use arcstr::ArcStr;
use serde::{Deserialize, Serialize};

use crate::mutation::mutant::{Mutant, Numbers};
use crate::mutation::mutators::{self, OWN_PACKAGE};
use crate::mutation::source::{Origin, SourceChange};
use crate::verdict::outcome::{Status, Verdict};

#[derive(Debug, Serialize, Deserialize)]
pub struct MutantResult {
    pub id: String,
    #[serde(flatten)]
    pub mutant: Description,
    /// The source file, if it was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Arc<Origin>>,
    /// Only where the span is certain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Box<SourceChange>>,
    pub(super) status: Option<Status>,
    /// `None` where an interrupt came first.
    pub verdict: Option<Verdict>,
    /// Set if it is undetected and accepted: the reason, which may be empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accepted: Option<String>,
    /// The id of the mutant that is the same program, and is counted in place of this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<String>,
}

/// A mutant as people see it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Description {
    /// Of a build. Two modules may each have a class of the same name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    /// Dotted, with `$` for nesting.
    pub class: String,
    pub method: ArcStr,
    pub descriptor: ArcStr,
    pub source_file: Option<ArcStr>,
    pub line: u32,
    pub mutator: Cow<'static, str>,
    pub pit_mutator: Cow<'static, str>,
    pub indexes: Numbers,
    pub blocks: Numbers,
    pub description: ArcStr,
}

impl MutantResult {
    pub fn path(&self) -> Option<String> {
        self.mutant.path(self.source.as_deref())
    }

    pub fn is_undetected(&self) -> bool {
        matches!(self.status, Some(Status::Survived | Status::NoCoverage))
    }

    pub fn is_detected(&self) -> bool {
        matches!(
            self.status,
            Some(Status::Killed | Status::TimedOut | Status::MemoryError)
        )
    }
}

impl Description {
    /// The source file as it was found, or else as it would lie below a source root.
    pub fn path(&self, found: Option<&Origin>) -> Option<String> {
        let found = found.map(|source| source.path.clone());
        found.or_else(|| Some(self.source_path()?.to_str()?.replace('\\', "/")))
    }

    /// The source file below its root, by the convention that folders follow packages.
    pub fn source_path(&self) -> Option<PathBuf> {
        let mut path: PathBuf = self.class.split('.').collect();
        path.set_file_name(self.source_file.as_deref()?);
        Some(path)
    }
}

impl From<&Mutant> for Description {
    fn from(mutant: &Mutant) -> Self {
        Self {
            module: None,
            class: mutant.class.replace('/', "."),
            method: mutant.method.clone(),
            descriptor: mutant.descriptor.clone(),
            source_file: mutant.source_file.clone(),
            line: mutant.line,
            mutator: mutators::with_report_name(mutant.mutator)
                .map_or(mutant.mutator.trim_start_matches(OWN_PACKAGE), |m| m.id)
                .into(),
            pit_mutator: mutant.mutator.into(),
            indexes: mutant.indexes.clone(),
            blocks: mutant.blocks.clone(),
            description: mutant.description.clone(),
        }
    }
}
