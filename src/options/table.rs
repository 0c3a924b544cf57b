//! The options by name, as `opflip.toml` and the build plugins give them, and as PIT spells them.

use std::any::TypeId;
use std::collections::HashSet;

use clap::builder::Resettable;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command};
use heck::{ToKebabCase, ToLowerCamelCase};

use super::{Error, Secrets, pit, plugin_options};

/// Options that take one item at a time on the command line, and a whole list elsewhere.
const PLURALS: [(&str, &str); 2] = [
    ("jvm-arg", "jvm-args"),
    ("system-property", "system-properties"),
];

/// Options in order, each under any of its names, with its values as text.
pub type Settings = Vec<(String, Vec<String>)>;

/// Adds what PIT's users type: camelCase, `--flag=false`, and PIT's own options.
pub fn with_pits_spellings(command: Command) -> Command {
    let longs: HashSet<_> = command
        .get_arguments()
        .filter_map(|arg| Some(arg.get_long()?.to_owned()))
        .collect();
    let command = command.mut_args(|arg| {
        let Some(long) = arg.get_long().map(str::to_owned) else {
            return arg;
        };
        let camel_case = Some(long.to_lower_camel_case()).filter(|name| !longs.contains(name));
        let arg = arg.aliases(camel_case).aliases(pit::aliases(&long));
        match arg.get_action() {
            ArgAction::SetTrue => arg.num_args(0..=1).require_equals(true),
            _ => arg,
        }
    });
    command.args(pit::foreign_options())
}

/// Lets a part of the options be checked without the rest.
pub(super) fn relaxed(command: &Command) -> Command {
    let command = command.clone().mut_args(|arg| {
        arg.required(false)
            .required_unless_present(Resettable::Reset)
    });
    command.no_binary_name(true)
}

/// In kebab-case.
pub(super) fn name(arg: &Arg) -> &str {
    let long = arg.get_long().unwrap_or(arg.get_id().as_str());
    let plural = PLURALS.iter().find(|(singular, _)| *singular == long);
    plural.map_or(long, |(_, plural)| plural)
}

pub(super) fn find<'a>(command: &'a Command, spelling: &str) -> Option<&'a Arg> {
    let wanted = spelling.to_kebab_case();
    command.get_arguments().find(|arg| {
        let aliases = arg.get_all_aliases().unwrap_or_default();
        let mut names = aliases
            .into_iter()
            .chain([name(arg), arg.get_id().as_str()]);
        names.any(|name| name.to_kebab_case() == wanted)
    })
}

/// A spelling by which [`find`] finds this very option.
pub(super) fn key(command: &Command, arg: &Arg) -> String {
    let is_own = find(command, name(arg)).is_some_and(|it| it.get_id() == arg.get_id());
    if is_own {
        name(arg)
    } else {
        arg.get_id().as_str()
    }
    .to_owned()
}

pub(super) fn is_flag(arg: &Arg) -> bool {
    matches!(arg.get_action(), ArgAction::SetTrue)
        || arg.get_value_parser().type_id() == TypeId::of::<bool>()
}

pub(super) fn is_list(arg: &Arg) -> bool {
    matches!(arg.get_action(), ArgAction::Append)
}

/// Checks each setting by itself, so that an error can name it and the place where it was written.
pub(super) fn check(command: &Command, settings: &Settings, place: &str) -> Result<(), Error> {
    let mut parser = relaxed(command);
    for (key, values) in settings {
        let refuse = |problem: String| Error::Setting {
            place: place.to_owned(),
            key: key.clone(),
            problem: Secrets::among_options(values).hide(&problem),
        };
        let arg = find(command, key).ok_or_else(|| refuse(unknown(command, key)))?;
        if values.len() > 1 && !is_list(arg) {
            return Err(refuse("takes one value, not a list".into()));
        }
        if let Err(error) = parser.try_get_matches_from_mut(words(arg, values)) {
            return Err(refuse(
                match (error.kind(), std::error::Error::source(&error)) {
                    (ErrorKind::ValueValidation, Some(cause)) => {
                        format!("cannot be {}: {cause}", values.join(","))
                    }
                    _ if is_flag(arg) => "must be true or false".into(),
                    _ => headline(&error),
                },
            ));
        }
    }
    Ok(())
}

/// Without the advice on usage, which is for the command line.
pub(super) fn headline(error: &clap::Error) -> String {
    let message = error.to_string();
    message.lines().next().unwrap_or("").replace("error: ", "")
}

fn unknown(command: &Command, key: &str) -> String {
    // A plugin passes on one of its own flags only when it cannot read the value.
    if plugin_options::is_read_by_plugins(key) {
        return "must be true or false".into();
    }
    let wanted = key.to_kebab_case();
    let likeness = |name: &&str| strsim::jaro(name, &wanted);
    let names = command.get_arguments().map(name);
    let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|name| likeness(name) > 0.8) {
        Some(name) if wanted == key => format!("is not an option; did you mean {name}?"),
        Some(name) => format!(
            "is not an option; did you mean {}?",
            name.to_lower_camel_case()
        ),
        None => "is not an option".into(),
    }
}

/// The command line that the layers stand for. An option comes from the first layer that has it,
/// unless its id is among those `taken`. Options that `command` lacks are meant for another one.
pub(super) fn arguments(
    command: &Command,
    layers: &[&Settings],
    mut taken: HashSet<String>,
) -> Vec<String> {
    let mut arguments = Vec::new();
    for layer in layers {
        let known = layer
            .iter()
            .filter_map(|(key, values)| Some((find(command, key)?, values)));
        let open: Vec<_> = known
            .filter(|(arg, _)| !taken.contains(arg.get_id().as_str()))
            .collect();
        for (arg, values) in open {
            taken.insert(arg.get_id().to_string());
            arguments.extend(words(arg, values));
        }
    }
    arguments
}

fn words<'a>(arg: &'a Arg, values: &'a [String]) -> impl Iterator<Item = String> + 'a {
    values.iter().map(|value| match arg.get_long() {
        Some(long) => format!("--{long}={value}"),
        None => value.clone(),
    })
}

#[cfg(test)]
pub(super) fn settings(pairs: &[(&str, &[&str])]) -> Settings {
    let texts = |values: &[&str]| values.iter().map(|&value| value.to_owned()).collect();
    let pairs = pairs.iter();
    pairs
        .map(|&(key, values)| (key.to_owned(), texts(values)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::build::command;

    #[test]
    fn the_first_layer_that_has_an_option_gives_all_its_values() {
        let first = settings(&[("jvmArgs", &["-Da=1,2"]), ("mutators", &[])]);
        let second = settings(&[
            ("jvm-args", &["-Db"]),
            ("mutators", &["MATH"]),
            ("threads", &["3"]),
            ("reportsDirectory", &["out"]),
        ]);
        assert_eq!(
            arguments(&command(), &[&first, &second], ["threads".into()].into()),
            ["--jvm-arg=-Da=1,2", "--report-dir=out"]
        );
    }

    #[test]
    fn a_bad_setting_is_named_with_its_place() {
        for (key, values, problem) in [
            (
                "targetClases",
                &["a"][..],
                "is not an option; did you mean targetClasses?",
            ),
            ("threads", &["1", "2"], "takes one value, not a list"),
            ("isolate", &["yes"], "must be true or false"),
            (
                "mutation-threshold",
                &["101"],
                "cannot be 101: expected a number from 0 to 100",
            ),
        ] {
            let error = check(&command(), &settings(&[(key, values)]), "here").unwrap_err();
            assert_eq!(error.to_string(), format!("here: {key} {problem}"));
        }
    }
}
