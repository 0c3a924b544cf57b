//! PIT's patterns for class and method names.

use std::str::FromStr;

use regex::Regex;
use serde::{Deserialize, Serialize};

/// Matches a whole dotted name. `*` is any text, `?` one character, `**.` zero or more packages;
/// after a leading `~` the rest is a regular expression in which `+` is literal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Glob(Regex);

/// It is stored as its regular expression.
impl From<Glob> for String {
    fn from(glob: Glob) -> Self {
        glob.0.as_str().into()
    }
}

impl TryFrom<String> for Glob {
    type Error = regex::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        Regex::new(&pattern).map(Self)
    }
}

impl PartialEq for Glob {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

impl Glob {
    /// Matches exactly this class and the classes nested in it.
    pub fn class_and_nested(dotted_name: &str) -> Self {
        let pattern = format!(r"^{}(\$.*)?$", regex::escape(dotted_name));
        Self(Regex::new(&pattern).expect("the name is escaped"))
    }

    /// For a pattern that is written in the source.
    pub fn fixed(pattern: &str) -> Self {
        pattern.parse().expect("the pattern is a constant")
    }

    /// A regular expression for the paths of the matching classes' files.
    pub fn for_class_files(&self) -> String {
        let names = self
            .0
            .as_str()
            .trim_start_matches('^')
            .trim_end_matches('$');
        names.replace(r"\.", r"[./\\]") + r"\.class"
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.is_match(name)
    }

    /// No targets mean all names.
    pub fn admit(targets: &[Glob], excluded: &[Glob], name: &str) -> bool {
        (targets.is_empty() || Self::any_matches(targets, name))
            && !Self::any_matches(excluded, name)
    }

    pub fn any_matches(globs: &[Glob], name: &str) -> bool {
        globs.iter().any(|glob| glob.matches(name))
    }
}

impl FromStr for Glob {
    type Err = regex::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let pattern = match text.strip_prefix('~') {
            Some(regex) => regex.replace(r"\+", "+").replace('+', r"\+"),
            None => regex::escape(text)
                .replace(r"\*\*\.", r"(?:.*\.)?")
                .replace(r"\*", ".*")
                .replace(r"\?", "."),
        };
        Regex::new(&format!("^(?s:{pattern})$")).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_pits_rules() {
        for (glob, name, expected) in [
            ("com.ex.*", "com.ex.deep.Foo", true),
            ("com.ex.*", "com.example.Foo", false),
            ("com.Foo", "com.Foo$Bar", false),
            ("com.Foo$*", "com.Foo$Bar", true),
            ("com.F?o", "com.Föo", true),
            ("com.**.Foo", "com.Foo", true),
            ("com.**.Foo", "com.a.b.Foo", true),
            ("com.**.Foo", "com.aFoo", false),
            (r"~com\.(A|B)", "com.B", true),
            ("~A|B", "AB", false),
            ("~a+", "a+", true),
            ("~a+", "aa", false),
            (" <init> ", "<init>", true),
        ] {
            let matches = glob.parse::<Glob>().unwrap().matches(name);
            assert_eq!(matches, expected, "{glob} on {name}");
        }
    }

    #[test]
    fn a_broken_regex_is_refused() {
        assert!("~(".parse::<Glob>().is_err());
    }
}
