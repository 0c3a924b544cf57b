//! `opflip.toml`: options that a project keeps with its code.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use clap::Command;
use clap::parser::ValueSource;
use toml::Value;

use super::paths::unreadable;
use super::table::{self, Settings};
use super::{Error, build, plugin_options};
use crate::storage::text;

pub(super) const NAME: &str = "opflip.toml";

/// The command line, with the options that it leaves open taken from the current directory's file.
pub fn with_file_options(
    program: &Command,
    mut arguments: Vec<OsString>,
) -> Result<Vec<OsString>, Error> {
    let command = arguments
        .get(1)
        .and_then(|name| program.find_subcommand(name));
    let Some(command) = command.filter(|command| !command.is_hide_set()) else {
        return Ok(arguments);
    };
    // A request for help, or a mistake, gets its answer from the real parse.
    let Ok(given) = table::relaxed(command).try_get_matches_from(&arguments[2..]) else {
        return Ok(arguments);
    };
    let ids = given.ids().map(|id| id.to_string());
    let taken: HashSet<_> = ids
        .filter(|id| given.value_source(id) == Some(ValueSource::CommandLine))
        .collect();
    let added = table::arguments(command, &[&read(Path::new(NAME))?], taken);
    arguments.splice(2..2, added.into_iter().map(OsString::from));
    Ok(arguments)
}

/// Checked settings; none if there is no such file.
pub(super) fn read(file: &Path) -> Result<Settings, Error> {
    let text = match text::read(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Settings::new()),
        read => read.map_err(unreadable(NAME, file))?,
    };
    parse(&text, &file.display().to_string())
}

fn parse(text: &str, place: &str) -> Result<Settings, Error> {
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        // The crate's own message quotes the line, which may hold a secret.
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.unwrap_or("").matches('\n').count() + 1;
        Error::File(format!("{place}, line {line}: {}", error.message()))
    })?;
    let command = build::command();
    let mut settings = Settings::new();
    for (key, value) in table {
        let refuse = |problem: &str| Error::Setting {
            place: place.to_owned(),
            key: key.clone(),
            problem: problem.to_owned(),
        };
        if plugin_options::is_read_by_plugins(&key) {
            return Err(refuse(
                "decides what the build does, so it must be set in the build",
            ));
        }
        let takes_pairs = table::find(&command, &key).is_some_and(plugin_options::is_map);
        let values = match value {
            Value::Table(pairs) if takes_pairs => {
                let pair = |(name, value)| Some(format!("{name}={}", text_of(value)?));
                let pairs: Option<_> = pairs.into_iter().map(pair).collect();
                pairs.ok_or_else(|| {
                    refuse("takes plain values; put a name that has dots in quotes")
                })?
            }
            Value::Table(_) => {
                return Err(refuse(
                    "is a section, but options stand at the top of the file",
                ));
            }
            Value::Array(items) => {
                let items: Option<_> = items.into_iter().map(text_of).collect();
                items.ok_or_else(|| refuse("takes a list of plain values"))?
            }
            plain => text_of(plain).into_iter().collect(),
        };
        settings.push((key, values));
    }
    table::check(&command, &settings, place)?;
    Ok(settings)
}

fn text_of(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Array(_) | Value::Table(_) => None,
        other => Some(other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_every_kind_become_text() {
        let text = "isolate = true\nmutation-threshold = 80.5\ntarget-classes = ['a.*', 'b.*']\n\
                    [system-properties]\n'db.port' = 5432";
        let expected = table::settings(&[
            ("isolate", &["true"]),
            ("mutation-threshold", &["80.5"]),
            ("system-properties", &["db.port=5432"]),
            ("target-classes", &["a.*", "b.*"]),
        ]);
        assert_eq!(parse(text, NAME).unwrap(), expected);
    }

    #[test]
    fn only_bytes_that_are_no_text_are_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "threads = 1 # \u{fffd}").unwrap();
        assert_eq!(read(file.path()).unwrap().len(), 1);
        std::fs::write(&file, b"threads = 1 # \xe9").unwrap();
        assert!(
            read(file.path())
                .unwrap_err()
                .to_string()
                .ends_with("not UTF-8 text")
        );
    }

    #[test]
    fn a_mistake_is_explained_without_quoting_the_file() {
        for (text, cause) in [
            (
                "threads = 2\njvm-args = [-Dkey=hunter2]",
                "opflip.toml, line 2: ",
            ),
            ("[opflip]\nthreads = 2", "opflip is a section"),
            ("[system-properties]\ndb.key = 'hunter2'", "dots in quotes"),
            ("cross-module = true", "must be set in the build"),
            ("timeout-factor = 2", "by counting work"),
        ] {
            let message = parse(text, NAME).unwrap_err().to_string();
            assert!(
                message.contains(cause) && !message.contains("hunter2"),
                "{message}"
            );
        }
    }
}
