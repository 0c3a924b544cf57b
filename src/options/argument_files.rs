//! The arguments that a JVM really gets: with those of its variables and of each `@file`.

use std::{env, fs};

/// In the order in which the JVM takes them.
pub fn arguments_in_effect(given: &[String]) -> Vec<String> {
    let of = |variable| {
        super::jvm::split_line(&env::var_os(variable).unwrap_or_default().to_string_lossy())
    };
    let of_launcher = [&of("JDK_JAVA_OPTIONS"), given].concat();
    let expand = |argument: String| match argument.strip_prefix('@') {
        Some(rest) if rest.starts_with('@') => vec![rest.to_owned()],
        Some(path) => split(&read(path)),
        None => vec![argument],
    };
    let expanded = Vec::from_iter(of_launcher.into_iter().flat_map(expand));
    let all = [of("JAVA_TOOL_OPTIONS"), expanded, of("_JAVA_OPTIONS")].concat();
    let expand = |argument: String| match argument.strip_prefix("-XX:VMOptionsFile=") {
        Some(path) => super::jvm::split_line(&read(path)),
        None => vec![argument],
    };
    all.into_iter().flat_map(expand).collect()
}

/// The JVM will say so if it cannot read the file.
fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// As the `java` launcher does: with comments, quotes, and escapes within quotes.
fn split(text: &str) -> Vec<String> {
    let is_line_end = |it: &char| matches!(it, '\n' | '\r');
    let (mut arguments, mut current, mut quote) = (Vec::new(), None::<String>, None);
    let mut rest = text.chars().peekable();
    while let Some(next) = rest.next() {
        match (next, quote) {
            _ if is_line_end(&next) || quote.is_none() && next.is_ascii_whitespace() => {
                arguments.extend(current.take());
                quote = None;
            }
            ('#', None) => {
                current = None;
                while rest.next_if(|it| !is_line_end(it)).is_some() {}
            }
            ('"' | '\'', None) => {
                current.get_or_insert_default();
                quote = Some(next);
            }
            _ if quote == Some(next) => quote = None,
            ('\\', Some(_)) if rest.peek().is_some_and(is_line_end) => {
                while rest.next_if(char::is_ascii_whitespace).is_some() {}
            }
            ('\\', Some(_)) => (current.get_or_insert_default()).extend(rest.next().map(unescape)),
            _ => current.get_or_insert_default().push(next),
        }
    }
    arguments.extend(current);
    arguments
}

fn unescape(letter: char) -> char {
    match letter {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'f' => '\x0c',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_split_as_the_launcher_does() {
        let text =
            "# -p old\n-p \"a b:\\\n    c\" # more\r\n-Dx='C:\\\\d\\t#' C:\\e \"\" \"open\n-ea";
        assert_eq!(
            split(text),
            ["-p", "a b:c", "-Dx=C:\\d\t#", "C:\\e", "", "open", "-ea"]
        );
    }
}
