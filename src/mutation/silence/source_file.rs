//! What one source file says about its mutants: `opflip:ignore` comments, and `@Generated`.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use super::directive::Directive;
use crate::mutation::source::lexer::{Scanned, scan};
use crate::mutation::source::{Language, SourceFile};

pub(super) struct FileDirectives {
    pub comments: Vec<Comment>,
    /// The declarations under the standard `@Generated`, which class files do not keep.
    pub generated: Vec<RangeInclusive<u32>>,
}

pub(super) struct Comment {
    pub line: u32,
    /// Its own line, or the next that has code if it stands alone.
    pub applies_to: u32,
    pub directive: Result<Directive, String>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

/// At the start of a comment, or after another tool's mark. Prose that mentions it is no directive.
static MARK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?:^|//|;)[\s*/]*opflip\s*:\s*ignore\b(.*)"));
static STANDARD_ANNOTATIONS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(?:javax|jakarta)\.annotation\.(?:processing\.)?(?:Generated\b|\*)")
});
static GENERATED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"@(?:(?:javax|jakarta)\.[\w.]+\.)?Generated\b"));
static EITHER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u:opflip)|Generated"));

impl FileDirectives {
    /// `None` if the file says nothing.
    pub fn of(file: &SourceFile) -> Option<Self> {
        let text = file.text.as_str();
        if !EITHER.is_match(text) {
            return None;
        }
        let Scanned { code, comments } = scan(text, file.language);
        let has_code: Vec<_> = code.lines().map(|line| !line.trim().is_empty()).collect();
        let comments = comments.iter().filter_map(|&(line, ref text)| {
            let directive = Directive::parse(&MARK.captures(text)?[1]);
            let blank = has_code
                .iter()
                .skip(line as usize - 1)
                .take_while(|has| !**has);
            Some(Comment {
                line,
                applies_to: line + blank.count() as u32,
                directive,
            })
        });
        // Kotlin's declarations need not end in a brace or a semicolon.
        let has_generated = file.language == Language::Java && STANDARD_ANNOTATIONS.is_match(&code);
        Some(Self {
            comments: comments.collect(),
            generated: if has_generated {
                generated(&code)
            } else {
                Vec::new()
            },
        })
    }
}

fn generated(code: &str) -> Vec<RangeInclusive<u32>> {
    let line_at = |offset: usize| 1 + code[..offset].matches('\n').count() as u32;
    let declarations = GENERATED.find_iter(code).filter_map(|annotation| {
        let end = annotation.end() + length_of_declaration(&code[annotation.end()..])?;
        Some(line_at(annotation.start())..=line_at(end))
    });
    declarations.collect()
}

/// Up to its closing brace or its semicolon; `None` for a parameter.
fn length_of_declaration(code: &str) -> Option<usize> {
    let mut depth = 0u32;
    for (offset, character) in code.char_indices() {
        match character {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 && matches!(character, '}' | ';') {
            return Some(offset);
        }
    }
    None
}
