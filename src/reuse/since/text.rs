//! One version of a source file, and the lines in which it differs from another.

use std::collections::BTreeSet;
use std::path::Path;

use encoding_rs::Encoding;
use imara_diff::{Algorithm, Diff, InternedInput};

use crate::bytecode::outermost;
use crate::mutation::source::Language;
use crate::mutation::source::lexer::{packages_of, scan, with_plain_package};
use crate::storage::text::decode;

const EXTENSIONS: [&str; 4] = ["java", "kt", "groovy", "scala"];

/// All that a class file says about its source. The file itself may lie anywhere.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct FileName {
    /// With slashes.
    pub package: String,
    pub name: String,
}

impl FileName {
    pub fn of_class(class: &str, source_file: Option<&str>) -> Self {
        let (package, simple) = class.rsplit_once('/').unwrap_or(("", class));
        let outermost = outermost(simple);
        Self {
            package: package.to_owned(),
            name: source_file.map_or_else(|| format!("{outermost}.java"), str::to_owned),
        }
    }

    pub fn stem(&self) -> &str {
        self.name
            .rsplit_once('.')
            .map_or(&self.name, |parts| parts.0)
    }

    /// The internal name of the class that is named after the file.
    pub fn class(&self) -> String {
        match self.package.as_str() {
            "" => self.stem().to_owned(),
            package => format!("{package}/{}", self.stem()),
        }
    }
}

pub(super) fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension == *known)
}

#[derive(Debug)]
pub(super) struct ScannedSource {
    /// One for each of its packages.
    pub files: Vec<FileName>,
    /// With `\n` after each line and no byte order mark, so that how it is saved is no change.
    pub text: String,
    /// Line for line, without comments and literals.
    pub code: String,
}

impl ScannedSource {
    pub fn new(path: &Path, bytes: &[u8], encoding: &'static Encoding) -> Self {
        let (mut text, is_malformed) = decode(bytes, encoding);
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let code = scan(
            &with_plain_package(&text),
            Language::of(&name).unwrap_or(Language::Java),
        )
        .code;
        if is_malformed {
            text = with_lost_bytes(&text, bytes);
        }
        Self {
            files: Vec::from_iter(packages_of(&code).into_iter().map(|package| FileName {
                package,
                name: name.to_string(),
            })),
            text,
            code,
        }
    }

    pub fn file(&self) -> &FileName {
        &self.files[0]
    }

    /// The numbers of the lines that `old` does not have.
    pub fn lines_changed_from(&self, old: Option<&Self>) -> BTreeSet<u32> {
        let input = InternedInput::new(old.map_or("", |old| &old.text), &self.text);
        let mut diff = Diff::compute(Algorithm::Myers, &input);
        diff.postprocess_lines(&input);
        let added = diff.hunks().flat_map(|hunk| hunk.after);
        added.map(|position| position + 1).collect()
    }

    /// javac gives some lines of a long statement no number of their own. For those among `changed`,
    /// finds the earlier line of the statement on which their mutants are.
    pub fn lines_standing_for(
        &self,
        changed: &BTreeSet<u32>,
        numbered: &BTreeSet<u32>,
    ) -> Vec<u32> {
        let mut standing = Vec::new();
        let mut open = None;
        for (number, code) in (1..).zip(self.code.lines().map(str::trim)) {
            if numbered.contains(&number) {
                open = Some(number);
            } else if !code.is_empty() && changed.contains(&number) {
                standing.extend(open);
            }
            open.take_if(|_| code.ends_with([';', '{', '}']));
        }
        standing
    }
}

/// Ends each line that has lost bytes in decoding with those bytes, so that a change in them shows.
fn with_lost_bytes(text: &str, bytes: &[u8]) -> String {
    let breaks = regex::bytes::Regex::new(r"\r\n?|\n").expect("the pattern is fixed");
    let lines = text.lines().zip(breaks.split(bytes));
    let shown = lines.map(
        |(line, raw)| match line.contains(char::REPLACEMENT_CHARACTER) {
            true => format!("{line} {}\n", raw.escape_ascii()),
            false => format!("{line}\n"),
        },
    );
    shown.collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::UTF_8;

    use super::*;

    fn text(name: &str, content: impl AsRef<[u8]>) -> ScannedSource {
        ScannedSource::new(Path::new(name), content.as_ref(), UTF_8)
    }

    #[test]
    fn how_a_file_is_saved_is_no_change_but_a_byte_in_another_encoding_is() {
        let old = text("A.java", "one\ntwo\nthree");
        let new = text("A.java", "\u{feff}one\r\n2\rthree\r\n");
        assert_eq!(new.lines_changed_from(Some(&old)), [2].into());
        let [old, new] = [b"a\n\xe8\n", b"a\n\xe9\n"].map(|bytes| text("A.java", bytes));
        assert_eq!(new.lines_changed_from(Some(&old)), [2].into());
        let [old, new] = [b"\xe9\na", b"\xe9\nb"].map(|bytes| text("A.java", bytes));
        assert_eq!(new.lines_changed_from(Some(&old)), [2].into());
    }

    #[test]
    fn the_package_is_the_declared_one() {
        for (name, content, class) in [
            ("x/A.java", "/* package no; */ package a . b;", "a/b/A"),
            (
                "A.kt",
                "@file:JvmName(\"B\")\npackage a.`in`\nfun f()",
                "a/in/A",
            ),
            ("x/A.java", "class A {}", "A"),
        ] {
            assert_eq!(text(name, content).file().class(), class);
        }
    }

    #[test]
    fn a_scala_file_is_in_each_package_in_which_it_defines_something() {
        for (content, packages) in [
            ("package a.b\npackage c\nimport d.{E, F}\nclass G", "a/b/c"),
            ("package a\npackage object b {\n  def f = { 1 }\n}", "a/b"),
            ("package a\npackage object b extends C { val d = 1 }", "a/b"),
            (
                "package a\npackage object b { def f = 1 }\nclass C",
                "a/b a",
            ),
            (
                "package a { class B }\npackage c { package d { object E } }",
                "a c/d",
            ),
            ("package object a:\n  def f = 1", "a"),
        ] {
            let files = text("package.scala", content).files.into_iter();
            let found = Vec::from_iter(files.map(|file| file.package));
            assert_eq!(found.join(" "), packages, "{content}");
        }
    }

    #[test]
    fn a_line_without_a_number_counts_for_its_own_statement_only() {
        let java = text("A.java", "return a\n  // why\n  + b;\n}\nint c;\n");
        let standing = |changed: u32| java.lines_standing_for(&[changed].into(), &[1].into());
        assert_eq!(
            [2, 3, 4, 5].map(standing),
            [vec![], vec![1], vec![], vec![]]
        );
    }
}
