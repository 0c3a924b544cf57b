//! Tells code from comments and literals, in Java, Kotlin and Scala.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Language;

/// A source file with `\n` for each line break.
#[derive(Default)]
pub struct Scanned {
    /// Line for line, without comments, and with `"` for each literal.
    pub code: String,
    /// Each line of each comment, without the opening and closing marks, and with its number.
    pub comments: Vec<(u32, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// Within Kotlin's `${ }`, a brace.
    Brace,
    /// A literal or a quoted name, which this text ends.
    Literal(&'static str),
}

pub fn scan(text: &str, language: Language) -> Scanned {
    // Scala's comments and literals are much like Kotlin's.
    let is_kotlin = language != Language::Java;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut scanned = Scanned::default();
    let (mut rest, mut line) = (text.as_str(), 1);
    let mut open: Vec<Within> = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (length, is_code) = match open.last() {
            Some(&Within::Literal(end)) => (in_literal(rest, end, is_kotlin, &mut open), false),
            _ => match comment(rest, is_kotlin) {
                Some((length, content)) => {
                    scanned
                        .comments
                        .extend((line..).zip(content.lines().map(str::to_owned)));
                    (length, false)
                }
                None => in_code(rest, first, &mut open),
            },
        };
        let (taken, after) = rest.split_at(length);
        let breaks = taken.matches('\n').count();
        if is_code {
            scanned.code.push(first);
        } else {
            scanned.code.extend(std::iter::repeat_n('\n', breaks));
        }
        (rest, line) = (after, line + breaks as u32);
    }
    scanned
}

/// Kotlin and Scala quote a part of a package that is a keyword.
pub fn with_plain_package(text: &str) -> Cow<'_, str> {
    static CLAUSE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^package [^\n`]*`.*").expect("it is fixed"));
    CLAUSE.replace_all(text, |clause: &Captures| clause[0].replace('`', ""))
}

/// Those in which [`Scanned::code`] defines something, with slashes: at least one. Only Scala has
/// several, or clauses that add up, or package objects.
pub fn packages_of(code: &str) -> Vec<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let clause = r"package\s+(?:object[ \t]+)?([\w$]+(?:\s*\.\s*[\w$]+)*)\s*(\{)?";
        let definition = r"(?:class|object|trait|enum|def|va[lr]|given|extension)(?-u:\b)";
        Regex::new(&format!(r"(?-u:\b)(?:{clause}|{definition})|[{{}}]")).expect("it is fixed")
    });
    let (mut current, mut outer, mut found) = (String::new(), Vec::new(), Vec::new());
    for token in TOKEN.captures_iter(code) {
        if token[0].ends_with('{') {
            outer.push(current.clone());
        }
        match (token.get(1), &token[0]) {
            (Some(name), _) => {
                current.extend((!current.is_empty()).then_some('/'));
                current.extend(name.as_str().replace('.', "/").split_whitespace());
            }
            (None, "{") => {}
            (None, "}") => current = outer.pop().unwrap_or(current),
            (None, _) if found.contains(&current) => {}
            (None, _) => found.push(current.clone()),
        }
    }
    if found.is_empty() {
        vec![current]
    } else {
        found
    }
}

/// The length of the comment that starts here, and its content.
fn comment(text: &str, nests: bool) -> Option<(usize, &str)> {
    if let Some(rest) = text.strip_prefix("//") {
        let content = rest.lines().next().unwrap_or_default();
        return Some((2 + content.len(), content));
    }
    let rest = text.strip_prefix("/*")?;
    let (mut depth, mut at) = (1, 0);
    while let Some(pair) = rest.as_bytes().get(at..at + 2) {
        match pair {
            b"*/" if depth == 1 => return Some((at + 4, &rest[..at])),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            b"/*" if nests => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    Some((text.len(), rest))
}

fn in_code(text: &str, first: char, open: &mut Vec<Within>) -> (usize, bool) {
    match first {
        '"' | '\'' | '`' => {
            let mut quotes = ["\"\"\"", "\"", "'", "`"].into_iter();
            let quote = quotes.find(|quote| text.starts_with(quote)).unwrap_or("\"");
            open.push(Within::Literal(quote));
            return (quote.len(), true);
        }
        '{' if !open.is_empty() => open.push(Within::Brace),
        '}' if open.pop().is_some() => return (1, open.last() == Some(&Within::Brace)),
        _ => {}
    }
    (first.len_utf8(), true)
}

/// How much to pass over.
fn in_literal(text: &str, end: &str, is_kotlin: bool, open: &mut Vec<Within>) -> usize {
    let is_multiline = end.len() == 3;
    let length_of = |count| text.chars().take(count).map(char::len_utf8).sum();
    if text.starts_with('\\') && !(is_kotlin && is_multiline) {
        return length_of(2);
    }
    if is_kotlin && end.starts_with('"') && text.starts_with("${") {
        open.push(Within::Brace);
        return 2;
    }
    // A raw string may end in quotes of its own. A literal that is left open ends with its line.
    let closes =
        text.starts_with(end) && !(is_kotlin && is_multiline && text.starts_with("\"\"\"\""));
    if closes || (!is_multiline && text.starts_with('\n')) {
        open.pop();
    }
    if closes { end.len() } else { length_of(1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comments(text: &str, language: Language) -> Vec<String> {
        let comments = scan(text, language).comments.into_iter();
        comments
            .map(|(line, text)| format!("{line}{text}"))
            .collect()
    }

    #[test]
    fn java_literals_hide_what_looks_like_a_comment() {
        let text =
            "a(\"\\\"//x\", '\"'); //a\r\ns = \"\"\"\r//x\\\"\"\"\n\"\"\"; /*b /*\nc*/ '\\\\' //d";
        assert_eq!(comments(text, Language::Java), ["1a", "4b /*", "5c", "5d"]);
    }

    #[test]
    fn kotlin_has_templates_raw_strings_nested_comments_and_quoted_names() {
        let text =
            "\"${f { \"//x\" }}//x\" //a\n\"\"\"//x\\\"\"\"\" //b\n/*c/*d*/e*/ fun `it's`() //f";
        assert_eq!(
            comments(text, Language::Kotlin),
            ["1a", "2b", "3c/*d*/e", "3f"]
        );
    }

    #[test]
    fn the_code_keeps_its_lines() {
        assert_eq!(
            scan("a /* x\ny */ b(\"{\") // z\n", Language::Java).code,
            "a \n b(\") \n"
        );
    }
}
