//! When two commands count as the same.

use std::path::Path;

/// A command and its working directory, without the words that differ from run to run.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Shape(Vec<Option<String>>);

impl Shape {
    /// Ports, ids and temporary names have digits or lie in `scratch`. The name of a user's file always counts.
    pub fn of(
        (directory, words): (&Path, &[String]),
        scratch: &Path,
        is_users: impl Fn(&Path) -> bool,
    ) -> Self {
        let (scratch, place) = (scratch.to_string_lossy(), directory.to_string_lossy());
        let varies = |word: &str| {
            let path = directory.join(word.trim_matches(['"', '\'', ';']));
            word.contains(&*scratch) || word.contains(char::is_numeric) && !is_users(&path)
        };
        // A shell gets many words as one.
        let words = words.iter().flat_map(|it| it.split_whitespace());
        let all = [&*place].into_iter().chain(words);
        Self(all.map(|it| (!varies(it)).then(|| it.into())).collect())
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
        assert!(!is_same(("/p1", "rm -r v3"), ("/p1", "rm -r 'v2'")));
        assert!(!is_same(("/scratch/a", "rm -r ."), ("/p1", "rm -r .")));
    }
}
