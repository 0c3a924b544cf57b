//! When two commands count as the same.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

/// A command and its working directory, without the parts that differ from run to run.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Shape(Vec<String>);

impl Shape {
    /// Ports, ids and temporary names have digits or lie in `scratch`. The name of a user's file always counts.
    pub fn of(
        (directory, words): (&Path, &[String]),
        scratch: &Path,
        is_users: impl Fn(&Path) -> bool,
    ) -> Self {
        static WITH_DIGIT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"[[:alpha:]]*\d[[:alnum:]]*").expect("it is a constant"));
        let (scratch, place) = (scratch.to_string_lossy(), directory.to_string_lossy());
        let names_file = |text: &&str| !text.is_empty() && is_users(&directory.join(text));
        let mask = |piece: &str| {
            if let Some((before, _)) = piece.split_once(&*scratch) {
                return format!("{before}{scratch}");
            }
            let mut starts = Path::new(piece).ancestors().filter_map(Path::to_str);
            let file = starts.find(names_file).unwrap_or_default();
            format!(
                "{file}{}",
                WITH_DIGIT.replace_all(&piece[file.len()..], "0")
            )
        };
        // A shell gets many words as one, and an option has its value in the same word.
        let separates = |it: char| it.is_whitespace() || "=,;\"'".contains(it);
        let shape = |word: &str| match names_file(&word) {
            true => vec![word.into()],
            false => word.split(separates).map(mask).collect(),
        };
        let all = [&*place]
            .into_iter()
            .chain(words.iter().map(String::as_str));
        Self(all.flat_map(shape).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_same(first: (&str, &str), second: (&str, &str)) -> bool {
        let users = ["/p1", "/p1/v1", "/p1/v2"].map(Path::new);
        let shape = |(directory, line): (&str, &str)| {
            let command = (Path::new(directory), &["sh".into(), line.into()][..]);
            Shape::of(command, Path::new("/scratch"), |it| users.contains(&it))
        };
        shape(first) == shape(second)
    }

    #[test]
    fn ports_and_temporary_names_may_differ() {
        let first = ("/scratch/a", "serve --port=8080 /scratch/a/x out-17.txt");
        let second = ("/scratch/b", "serve --port=9091 /scratch/b/y out-4.txt");
        assert!(is_same(first, second));
    }

    #[test]
    fn other_words_files_and_directories_may_not() {
        assert!(!is_same(("/p1", "git status"), ("/p1", "git clean")));
        assert!(!is_same(("/p1", "rm -r v1"), ("/p1", "rm -r v2")));
        assert!(!is_same(("/p1", "rm -r v3"), ("/p1", "rm -r v2")));
        assert!(!is_same(("/p1", "rm -r v1/*"), ("/p1", "rm -r v2/*")));
        assert!(!is_same(
            ("/p1", "rm /p1/v1/out/*"),
            ("/p1", "rm /p1/v1//*")
        ));
        assert!(!is_same(("/p1", "wipe --dir=v1"), ("/p1", "wipe --dir=v2")));
        assert!(!is_same(("/scratch/a", "rm -r ."), ("/p1", "rm -r .")));
    }
}
