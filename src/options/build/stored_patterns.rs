//! Reads the choice of tests in a `replay/` of version 0.1.0, which holds a build's patterns and no recording.

use fancy_regex::Regex;
use regex::escape;
use serde::{Deserialize, Serialize};

use crate::options::Error;
use crate::options::suite::TEST_NAMES;

/// The patterns as the build has them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum BuildPatterns {
    Surefire {
        version: String,
        includes: Vec<String>,
        excludes: Vec<String>,
    },
    Gradle {
        /// Ant patterns for class files.
        includes: Vec<String>,
        excludes: Vec<String>,
        /// The patterns of `test.filter`, for classes and methods.
        included_names: Vec<String>,
        excluded_names: Vec<String>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct TestFilter {
    /// A test must match a pattern in each list that is not empty.
    includes: Vec<Vec<Pattern>>,
    excludes: Vec<Pattern>,
}

#[derive(Clone, Debug)]
enum Pattern {
    /// For `com/example/ATest.class`, and perhaps only some of its methods.
    File { path: Regex, method: Option<Regex> },
    /// For `com.example.ATest` or `com.example.ATest.method`.
    Name(Regex),
}

impl TestFilter {
    /// Whether the build runs this method, or without one, the class as a whole.
    pub fn admits(&self, dotted_class: &str, method: Option<&str>) -> bool {
        let matches = |pattern: &Pattern| pattern.matches(dotted_class, method);
        let includes = |list: &Vec<Pattern>| list.is_empty() || list.iter().any(matches);
        self.includes.iter().all(includes) && !self.excludes.iter().any(matches)
    }

    pub(super) fn only_excludes(self) -> Self {
        Self {
            includes: Vec::new(),
            ..self
        }
    }
}

impl BuildPatterns {
    pub fn filter(&self) -> Result<TestFilter, Error> {
        match self {
            Self::Surefire {
                version,
                includes,
                excludes,
            } => surefire_filter(version, includes, excludes),
            Self::Gradle {
                includes,
                excludes,
                included_names,
                excluded_names,
            } => {
                let files = |texts: &[String]| -> Result<Vec<_>, Error> {
                    let file = |text: &String| {
                        Ok(Pattern::File {
                            path: whole(&ant(text))?,
                            method: None,
                        })
                    };
                    texts.iter().map(file).collect()
                };
                let names = |texts: &[String]| -> Result<Vec<_>, Error> {
                    texts.iter().map(|text| gradle_name(text)).collect()
                };
                Ok(TestFilter {
                    includes: vec![files(includes)?, names(included_names)?],
                    excludes: [files(excludes)?, names(excluded_names)?].concat(),
                })
            }
        }
    }
}

fn surefire_filter(
    version: &str,
    includes: &[String],
    excludes: &[String],
) -> Result<TestFilter, Error> {
    let numbers: Vec<u32> = version
        .split('.')
        .map_while(|part| part.parse().ok())
        .collect();
    let knows_plural = numbers.is_empty() || numbers[..] >= [2, 20][..];
    let mut included = items(includes);
    let mut excluded = items(excludes);
    if included.is_empty() {
        included.extend(
            TEST_NAMES
                .iter()
                .filter(|name| knows_plural || !name.ends_with('s')),
        );
    }
    if excluded.is_empty() {
        excluded.push("*$*");
    }
    excluded.extend(included.extract_if(.., |item| item.starts_with('!')));
    let patterns = |items: Vec<&str>| -> Result<Vec<_>, Error> {
        items
            .iter()
            .map(|item| surefire_pattern(item.trim_start_matches('!').trim()))
            .collect()
    };
    Ok(TestFilter {
        includes: vec![patterns(included)?],
        excludes: patterns(excluded)?,
    })
}

fn items(lists: &[String]) -> Vec<&str> {
    let items = lists.iter().flat_map(|list| list.split(',')).map(str::trim);
    items.filter(|item| !item.is_empty()).collect()
}

fn surefire_pattern(text: &str) -> Result<Pattern, Error> {
    let regex = text
        .strip_prefix("%regex[")
        .and_then(|rest| rest.strip_suffix(']'));
    let body = regex.unwrap_or(text);
    let (class, method) = body.split_once('#').unwrap_or((body, ""));
    let path = match regex {
        _ if class.is_empty() => ".*".to_owned(),
        Some(_) => class.to_owned(),
        None => {
            let endings = [".java", ".class", ".*"].iter();
            let stem = endings
                .filter_map(|ending| class.strip_suffix(ending))
                .next();
            ant(&format!("**/{}", stem.unwrap_or(class).replace('.', "/"))) + r"\.class"
        }
    };
    let methods = match regex {
        Some(_) => method.to_owned(),
        None => method.split('+').map(ant).collect::<Vec<_>>().join("|"),
    };
    Ok(Pattern::File {
        path: whole(&path)?,
        method: (!methods.is_empty()).then(|| whole(&methods)).transpose()?,
    })
}

/// A pattern that starts with a capital is for the simple name.
fn gradle_name(text: &str) -> Result<Pattern, Error> {
    let package = if text.starts_with(char::is_uppercase) {
        r"(?:[^A-Z]*\.)?"
    } else {
        ""
    };
    whole(&format!("{package}{}", escape(text).replace(r"\*", ".*"))).map(Pattern::Name)
}

/// The regular expression for an Ant pattern.
fn ant(pattern: &str) -> String {
    let pattern = pattern.replace('\\', "/");
    let below = if pattern.ends_with('/') { ".*" } else { "" };
    let regex = escape(pattern.trim_start_matches('/'))
        .replace(r"\*\*/", "(?:.*/)?")
        .replace(r"\*\*", ".*")
        .replace(r"\*", "[^/]*")
        .replace(r"\?", "[^/]");
    regex + below
}

fn whole(regex: &str) -> Result<Regex, Error> {
    Regex::new(&format!("^(?:{regex})$"))
        .map_err(|cause| Error::TestPattern(regex.to_owned(), cause.to_string()))
}

impl Pattern {
    fn matches(&self, class: &str, method: Option<&str>) -> bool {
        let fits = |regex: &Regex, text: &str| regex.is_match(text).unwrap_or(false);
        match self {
            Self::File {
                path,
                method: methods,
            } => {
                let fits_method = |regex| method.is_some_and(|name| fits(regex, name));
                fits(path, &format!("{}.class", class.replace('.', "/")))
                    && methods.as_ref().is_none_or(fits_method)
            }
            Self::Name(regex) => {
                fits(regex, class)
                    || method.is_some_and(|name| fits(regex, &format!("{class}.{name}")))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(list: &str) -> Vec<String> {
        list.split_whitespace().map(str::to_owned).collect()
    }

    fn admits(filter: &TestFilter, test: &str) -> bool {
        let mut parts = test.split('#');
        filter.admits(parts.next().unwrap(), parts.next())
    }

    #[test]
    fn follows_surefires_rules() {
        for (version, includes, excludes, runs, does_not_run) in [
            (
                "3.5.3",
                "",
                "",
                "ATest a.b.TestB a.CTests a.DTestCase",
                "a.EIT a.A$BTest a.Test.X",
            ),
            ("2.12.4", "", "", "a.ATest", "a.CTests"),
            (
                "3.5.3",
                "",
                "**/slow/**",
                "a.A$BTest a.slower.ATest",
                "a.slow.b.ATest",
            ),
            (
                "3.5.3",
                "**/*Spec.java,a.b.Check?",
                "",
                "ASpec a.b.Check1",
                "a.ATest a.Check1",
            ),
            ("3.5.3", "**/*Test.* !Bad*", "", "a.ATest", "a.BadTest"),
            (
                "3.5.3",
                "%regex[a/(?!Slow).*Test.class]",
                "",
                "a.FastTest",
                "a.SlowTest b.FastTest",
            ),
            (
                "3.5.3",
                "ATest#one+tw*",
                "",
                "a.ATest#one a.ATest#two",
                "a.ATest a.ATest#three",
            ),
            (
                "3.5.3",
                "",
                "*Test#slow",
                "a.ATest a.ATest#fast",
                "a.ATest#slow",
            ),
        ] {
            let filter = surefire_filter(version, &texts(includes), &texts(excludes)).unwrap();
            for test in texts(runs) {
                assert!(
                    admits(&filter, &test),
                    "{test} under {includes} less {excludes}"
                );
            }
            for test in texts(does_not_run) {
                assert!(
                    !admits(&filter, &test),
                    "{test} under {includes} less {excludes}"
                );
            }
        }
    }

    #[test]
    fn gradle_wants_both_the_file_and_the_name_to_match() {
        let selection = BuildPatterns::Gradle {
            includes: texts("a/"),
            excludes: texts("**/*IT.class"),
            included_names: texts("Good* *.Mixed.fine"),
            excluded_names: texts("*.slow*"),
        };
        let filter = selection.filter().unwrap();
        for test in texts("a.b.Goodness a.Good#fast a.Mixed#fine") {
            assert!(admits(&filter, &test), "{test}");
        }
        for test in texts("b.Good a.GoodIT a.NoGood a.Good#slowly a.Mixed a.Mixed#other") {
            assert!(!admits(&filter, &test), "{test}");
        }
    }
}
