//! Makes users' text safe to print.

/// One line: control characters, line breaks included, are shown as escapes.
pub(super) fn one_line(text: &str) -> String {
    escape(text, &[])
}

/// The same, but for messages that are laid out over several lines.
pub(super) fn paragraph(text: &str) -> String {
    escape(&text.replace("\r\n", "\n"), &['\n', '\t'])
}

fn escape(text: &str, allowed: &[char]) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (c.is_control() || reorders_text) && !allowed.contains(&c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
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
}
