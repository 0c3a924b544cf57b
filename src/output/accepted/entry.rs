//! One line of the file: `app.Gate#admits [4f06b0e9ce] MUTATOR: before => after  # reason`.

use std::sync::LazyLock;

use regex::Regex;

use crate::output::report::MutantResult;
use crate::storage::Digest;

/// In characters other than spaces, of each side of a change.
const LONGEST_CODE: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// All before the reason, as it is written.
    pub text: String,
    pub id: String,
    pub module: Option<String>,
    /// The class, the method and the mutator. A line may hold nothing but an id.
    pub names: Option<[String; 3]>,
    /// Without spaces, which a formatter changes. Empty if the line does not say.
    pub change: String,
    pub reason: String,
}

static FORMS: LazyLock<Regex> = LazyLock::new(|| {
    let named = r"(?<class>[^#]*[^\s#])#(?<method>.*?)\s*\[(?<id>[[:xdigit:]]{10})(?: in (?<module>[^\]]+))?\]\s*(?<mutator>[^\s:#]*):?(?<change>.*?)";
    let bare = r"\[?(?<bare>[[:xdigit:]]{10})\]?";
    Regex::new(&format!(r"^(?<text>{named}|{bare})(?:\s*#(?<reason>.*))?$"))
        .expect("the pattern is fixed")
});

impl Entry {
    pub fn parse(line: &str) -> Option<Self> {
        let parts = FORMS.captures(line.trim())?;
        let part = |name| parts.name(name).map(|it| it.as_str().trim().to_owned());
        let names = || {
            Some([
                part("class")?,
                part("method")?,
                part("mutator")?.to_uppercase(),
            ])
        };
        Some(Self {
            text: part("text")?,
            id: part("id").or(part("bare"))?.to_lowercase(),
            module: part("module"),
            names: names(),
            change: unspaced(&part("change").unwrap_or_default()),
            reason: part("reason").unwrap_or_default(),
        })
    }

    /// It has no line number, so that it stays as it is when lines move.
    pub fn of(result: &MutantResult, reason: &str) -> Self {
        let mutant = &result.mutant;
        let change = escaped(&change_of(result));
        let module = String::from_iter(mutant.module.iter().map(|it| format!(" in {it}")));
        let (class, method, id, mutator) =
            (&mutant.class, &mutant.method, &result.id, &mutant.mutator);
        Self {
            text: on_one_line(&format!(
                "{class}#{method} [{id}{module}] {mutator}: {change}"
            )),
            id: id.clone(),
            module: mutant.module.clone(),
            names: Some([class.clone(), method.to_string(), mutator.to_string()]),
            change: unspaced(&change),
            reason: on_one_line(reason),
        }
    }

    /// An id counts within its method, so after an edit it may be that of other code.
    pub fn may_be(&self, result: &MutantResult) -> bool {
        let is_written = |change: &str| self.change == unspaced(&escaped(change));
        self.is_of_module(result.mutant.module.as_ref())
            && (self.change.is_empty()
                || result.change.is_none()
                || is_written(&result.mutant.description)
                || is_written(&change_of(result)))
    }

    /// Whether one may stand for what the other did, before an edit.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_of_module(other.module.as_ref())
            && (&self.names, &self.change) == (&other.names, &other.change)
    }

    /// A run from the command line knows no modules, and neither do the entries that come from one.
    pub fn is_of_module(&self, module: Option<&String>) -> bool {
        self.module
            .as_ref()
            .zip(module)
            .is_none_or(|(own, other)| own == other)
    }

    pub fn line(&self) -> String {
        match self.reason.as_str() {
            "" => self.text.clone(),
            reason => format!("{}  # {reason}", self.text),
        }
    }
}

fn change_of(result: &MutantResult) -> String {
    match &result.change {
        Some(change) if change.replacement.is_empty() => {
            format!("{} goes", shortened(&change.original))
        }
        Some(change) => format!(
            "{} => {}",
            shortened(&change.original),
            shortened(&change.replacement)
        ),
        None => result.mutant.description.to_string(),
    }
}

fn unspaced(text: &str) -> String {
    on_one_line(text).replace(' ', "")
}

/// Without what would start the reason.
fn escaped(change: &str) -> String {
    change.replace('#', r"\u0023")
}

pub(super) fn on_one_line(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control());
    Vec::from_iter(words.filter(|it| !it.is_empty())).join(" ")
}

/// A digest stands for the rest, so that an edit there shows too.
fn shortened(code: &str) -> String {
    let code = on_one_line(code);
    match code
        .char_indices()
        .filter(|it| it.1 != ' ')
        .nth(LONGEST_CODE)
    {
        Some((cut, _)) => {
            let rest = String::from(Digest::of(unspaced(&code[cut..]).as_bytes()));
            format!("{}...{}", &code[..cut], &rest[..4])
        }
        None => code,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_read_as_people_edit_it() {
        let entry =
            Entry::parse("\ta.B#is open [4F06B0E9CE in core] math: a + b => a - b#see #12 ")
                .unwrap();
        assert_eq!(
            (&*entry.id, entry.module.as_deref()),
            ("4f06b0e9ce", Some("core"))
        );
        assert_eq!(entry.names.as_ref().unwrap(), &["a.B", "is open", "MATH"]);
        assert_eq!(entry.reason, "see #12");
        assert_eq!(Entry::parse(&entry.line()), Some(entry));

        let spaced =
            Entry::parse("a.B$is open$1#invoke [4f06b0e9ce] MATH: a + b => a - b").unwrap();
        assert_eq!(spaced.names.unwrap()[0], "a.B$is open$1");
        assert_eq!(spaced.change, "a+b=>a-b");

        let code = escaped("a + \" #\" => a");
        let hashed = Entry::parse(&format!("a.B#c [4f06b0e9ce] MATH: {code}  # why")).unwrap();
        assert_eq!((hashed.change, &*hashed.reason), (unspaced(&code), "why"));

        assert_eq!(Entry::parse("4f06b0e9ce # why").unwrap().names, None);
        for line in ["4f06b0e9c", "<<<<<<< HEAD", "a.B#c 4f06b0e9ce"] {
            assert_eq!(Entry::parse(line), None, "{line}");
        }
    }

    #[test]
    fn long_code_is_told_apart_by_its_end_and_not_by_its_spaces() {
        let short = |gap: &str, end| unspaced(&shortened(&(format!("a{gap}+").repeat(40) + end)));
        assert_eq!(short("", "b"), short("\n  ", "b"));
        assert_ne!(short("", "b"), short("", "c"));
    }
}
