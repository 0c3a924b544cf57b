//! An entry of `--ignore`: which mutants, then what may follow `opflip:ignore` in a comment.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use super::directive::Directive;
use crate::mutation::Glob;
use crate::mutation::lines::names_source_of;
use crate::mutation::mutant::Mutant;

#[derive(Clone, Debug)]
pub struct IgnoreEntry {
    pub(super) text: String,
    pub(super) target: Target,
    pub(super) directive: Directive,
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    Id(String),
    Line(PathBuf, u32),
    Method(Glob, Glob),
}

static FORMS: LazyLock<Regex> = LazyLock::new(|| {
    let forms = r"(?<id>[[:xdigit:]]{10})|(?<class>[^\s#]+)#(?<method>[^\s:]+)|(?<file>.+?\.\w+):(?<line>\d{1,9})";
    Regex::new(&format!(r"(?s)^(?:{forms})(?<rest>[\s:].*)?$")).expect("the pattern is fixed")
});

impl FromStr for IgnoreEntry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let parts = FORMS.captures(text).ok_or(
            "it must start with a mutant's id, a line such as Fare.java:12, or a method such as com.example.Fare#total",
        )?;
        let part = |name| parts.name(name).map_or("", |part| part.as_str());
        let glob = |name| {
            part(name)
                .parse::<Glob>()
                .map_err(|error| error.to_string())
        };
        let target = if let Ok(line) = part("line").parse() {
            Target::Line(part("file").replace('\\', "/").into(), line)
        } else if part("id").is_empty() {
            Target::Method(glob("class")?, glob("method")?)
        } else {
            Target::Id(part("id").to_lowercase())
        };
        Ok(Self {
            text: text.to_owned(),
            target,
            directive: Directive::parse(part("rest"))?,
        })
    }
}

impl Target {
    /// Whether the mutant is in the file or the class that this names.
    pub fn is_near(&self, mutant: &Mutant) -> bool {
        match self {
            Self::Id(id) => *id == mutant.id,
            Self::Line(path, _) => names_source_of(path, mutant),
            Self::Method(class, _) => class.matches(&mutant.class.replace('/', ".")),
        }
    }

    pub fn matches(&self, mutant: &Mutant) -> bool {
        let is_at_place = match self {
            Self::Id(_) => true,
            Self::Line(_, line) => *line == mutant.line,
            Self::Method(_, method) => method.matches(&mutant.method),
        };
        is_at_place && self.is_near(mutant)
    }
}
