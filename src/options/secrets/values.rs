//! Finds the values that may be secrets in a JVM's arguments, in properties and in variables.

use std::collections::BTreeSet;
use std::env::split_paths;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

/// Shorter values, such as `UTF-8`, occur in messages by chance.
const SHORTEST: usize = 8;
pub(super) const SHORTEST_CREDENTIAL: usize = 4;
const AGENTS: [&str; 3] = ["-javaagent:", "-agentlib:", "-agentpath:"];

static TELLING_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?i-u)key|token|secret|pass|[_.-]pwd|credential|auth($|[a-np-z0-9_.-]|ori[sz])")
        .expect("it is a constant")
});
/// `name=value` as in a query or a command line, or `"name": "value"`.
static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([-._0-9A-Za-z]+)(?:=|" *: *)("(?:\\.|[^"\\])*"|'[^']*'|[^ \t\r\n,;&]+)"#)
        .expect("it is a constant")
});
/// The password, or a token that stands alone, or the password of Oracle's driver.
static IN_URL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"://[^/:@ ]*:([^ ]+)@|://([^/:@ ]{16,})@|oracle:[a-z]+:[^/ ]+/([^ ]+)@")
        .expect("it is a constant")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// Not meant for the tests, so only a credential within it counts.
    Incidental,
    /// Given to the tests under a name that tells nothing.
    Given,
    /// Its name or its place says that it is a secret.
    Credential,
}

#[derive(Default)]
pub(super) struct Values(pub BTreeSet<String>);

impl Values {
    pub fn add_argument(&mut self, argument: &str) {
        let Some((name, value)) = argument.split_once('=') else {
            return self.add_value(argument, Kind::Incidental);
        };
        if AGENTS.iter().any(|it| name.starts_with(it)) {
            self.add_value(value, Kind::Given);
            for option in value.split([',', ';']) {
                let (name, value) = option.split_once(['=', ':']).unwrap_or(("", option));
                self.add(name, value, Kind::Given);
            }
        } else if name.starts_with("-D") || name.starts_with("-X") {
            self.add(name, value, Kind::Given);
        } else {
            self.add(name, value, Kind::Incidental);
        }
    }

    pub fn add(&mut self, name: &str, value: &str, kind: Kind) {
        match TELLING_NAME.is_match(name) {
            true => self.add_value(value, Kind::Credential),
            false => self.add_value(value, kind),
        }
    }

    fn add_value(&mut self, value: &str, kind: Kind) {
        if kind > Kind::Incidental {
            // Output is passed on line by line.
            let lines = value.lines().filter(|_| value.contains('\n'));
            for part in without_places(value, kind).into_iter().chain(lines) {
                self.keep(part.trim(), kind);
            }
        }
        for pair in PAIR.captures_iter(value) {
            self.add(
                &pair[1],
                pair[2].trim_matches(['"', '\'']),
                Kind::Incidental,
            );
        }
        for url in IN_URL.captures_iter(value) {
            self.keep(url.extract::<1>().1[0], Kind::Credential);
        }
    }

    fn keep(&mut self, value: &str, kind: Kind) {
        let shortest = match kind {
            Kind::Credential => SHORTEST_CREDENTIAL,
            _ => SHORTEST,
        };
        if value.len() >= shortest && value.to_lowercase().parse::<bool>().is_err() {
            self.0.insert(value.into());
        }
    }
}

/// What remains of a path, or of a list of paths, after the folders and files that exist.
fn without_places(value: &str, kind: Kind) -> Vec<&str> {
    // A password may well be the name of a folder in the project.
    let is_path = kind < Kind::Credential || value.contains(std::path::is_separator);
    if is_path && Path::new(value).exists() {
        return Vec::new();
    }
    let (mut rests, mut start) = (Vec::new(), 0);
    for entry in split_paths(value) {
        let is_there = |it: &&Path| it.is_absolute() && it.parent().is_some() && it.exists();
        let length = |path: &Path| path.as_os_str().len();
        let place = entry.ancestors().find(is_there);
        match place.and_then(|it| value.get(start + length(it)..start + length(&entry))) {
            Some(rest) => rests.push(rest.trim_start_matches(std::path::is_separator)),
            None if length(&entry) == 0 => {}
            None => return vec![value],
        }
        start += length(&entry) + 1;
    }
    rests
}
