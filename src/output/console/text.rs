//! Makes users' text safe to print.

use std::sync::LazyLock;

use regex::Regex;

/// One line: control characters, line breaks included, are shown as escapes.
pub(super) fn one_line(text: &str) -> String {
    escape(text, &[])
}

/// The same, but for messages that are laid out over several lines.
pub(super) fn paragraph(text: &str) -> String {
    escape(&text.replace("\r\n", "\n"), &['\n', '\t'])
}

fn escape(text: &str, allowed: &[char]) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return without_commands(text.into());
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (c.is_control() || reorders_text) && !allowed.contains(&c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    without_commands(safe)
}

/// A CI runner reads its commands from the log: `##[name]` or `##vso[name]` anywhere, as it does
/// `##teamcity[name]`, and `::name::` at the start of a line.
fn without_commands(text: String) -> String {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(^\s*:)(:)|(##[a-zA-Z]*)(\[)").expect("the pattern is fixed")
    });
    match text.contains("##") || text.lines().any(|line| line.trim_start().starts_with("::")) {
        true => COMMAND.replace_all(&text, r"$1$3\$2$4").into_owned(),
        false => text,
    }
}

/// "1 test", "2 tests".
pub(super) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_are_shown_and_not_obeyed() {
        let hostile = "é\u{1b}[2J\u{9b}\u{202e}\r\n\tb";
        assert_eq!(one_line(hostile), r"é\u{1b}[2J\u{9b}\u{202e}\r\n\tb");
        assert_eq!(paragraph(hostile), "é\\u{1b}[2J\\u{9b}\\u{202e}\n\tb");
    }

    #[test]
    fn commands_to_a_ci_runner_are_broken_up() {
        assert_eq!(one_line(" ::error::x Foo::bar"), r" :\:error::x Foo::bar");
        assert_eq!(
            paragraph("a\n::stop::b ##[error]"),
            "a\n:\\:stop::b ##\\[error]"
        );
    }
}
