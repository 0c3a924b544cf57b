//! Keeps the values of system properties and environment variables out of what tests say.

use std::path::Path;

use super::RunOptions;

/// Shorter values, such as `true` or `UTF-8`, occur in messages by chance.
const SHORTEST: usize = 8;
const SHORTEST_UNDER_A_TELLING_NAME: usize = 4;
const TELLING_NAMES: [&str; 6] = ["key", "token", "secret", "pass", "credential", "auth"];
const JUPITER: &str = ".[engine:junit-jupiter]";

/// The longest first, so that no value is left half hidden by one that it contains.
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn of(options: &RunOptions) -> Self {
        let arguments = options.jvm_args.iter();
        let defined = arguments.filter_map(|argument| argument.strip_prefix("-D")?.split_once('='));
        let inherited: Vec<_> = std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .filter(|(name, _)| is_telling(name))
            .collect();
        let pairs = [&options.system_properties, &options.environment, &inherited];
        let pairs = pairs.into_iter().flatten();
        Self::among(
            pairs
                .map(|(name, value)| (&name[..], &value[..]))
                .chain(defined),
        )
    }

    fn among<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let is_secret = |&(name, value): &(&str, &str)| {
            let shortest = if is_telling(name) {
                SHORTEST_UNDER_A_TELLING_NAME
            } else {
                SHORTEST
            };
            let is_place = Path::new(value).is_absolute() && Path::new(value).exists();
            value.len() >= shortest && !is_place && value.parse::<bool>().is_err()
        };
        let mut values: Vec<_> = pairs
            .filter(is_secret)
            .map(|pair| pair.1.to_owned())
            .collect();
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        Self(values)
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.0.iter().any(|value| text.contains(value))
    }

    pub fn hide(&self, text: &mut String) {
        for value in &self.0 {
            *text = text.replace(value, "***");
        }
    }

    /// A row of a parameterised test may be named for its values, between square brackets.
    /// JUnit Jupiter's ids only number the rows.
    pub fn hide_in_test_name(&self, name: &mut String) {
        if let Some(start) = name.find('[').filter(|_| !name.contains(JUPITER)) {
            let mut row = name.split_off(start);
            self.hide(&mut row);
            name.push_str(&row);
        }
    }
}

fn is_telling(name: &str) -> bool {
    let name = name.to_lowercase();
    TELLING_NAMES.iter().any(|word| name.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_hidden_unless_they_are_commonplace_or_places() {
        let here = env!("CARGO_MANIFEST_DIR");
        let pairs = [
            ("db.password", "p4ss"),
            ("url", "db://ann:p4ss@host"),
            ("file.encoding", "UTF-8"),
            ("auth.enabled", "true"),
            ("basedir", here),
        ];
        let mut text = format!("p4ss db://ann:p4ss@host UTF-8 true {here}");
        Secrets::among(pairs.into_iter()).hide(&mut text);
        assert_eq!(text, format!("*** *** UTF-8 true {here}"));
    }
}
