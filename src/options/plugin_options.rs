//! The options as the build plugins offer them. Their Java declarations are generated from this.

use clap::Arg;
use heck::{ToKebabCase, ToLowerCamelCase};

use super::{build, pit, table};

/// A plugin needs these before it starts opflip, and does not pass them on.
const READ_BY_PLUGINS: [(&str, OptionShape, &str); 3] = [
    (
        "cross-module",
        OptionShape::Flag,
        "Also count the tests of every module that depends on the mutated one",
    ),
    (
        "executable",
        OptionShape::Value,
        "The opflip binary to run, in place of the one that the plugin resolves",
    ),
    ("skip", OptionShape::Flag, "Do nothing"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionShape {
    Flag,
    /// A flag that is on unless it is given as false.
    Switch,
    Value,
    List,
    Map,
}

#[derive(Clone, Debug)]
pub struct PluginOption {
    /// In camelCase.
    pub name: String,
    /// Its flag on Gradle's command line; `None` for an option that is there only for PIT's users.
    pub flag: Option<String>,
    pub shape: OptionShape,
    pub help: String,
}

pub fn plugin_options() -> Vec<PluginOption> {
    let mut options: Vec<_> = (READ_BY_PLUGINS.iter())
        .map(|&(name, shape, help)| PluginOption {
            name: name.to_lower_camel_case(),
            flag: Some(name.to_owned()),
            shape,
            help: help.to_owned(),
        })
        .collect();
    let command = build::command();
    for arg in command.get_arguments() {
        let name = table::name(arg);
        // An option of the command line alone can have the name of another one here.
        if table::find(&command, name).map(Arg::get_id) != Some(arg.get_id()) {
            continue;
        }
        let option = PluginOption {
            name: pit::plugin_name(name),
            flag: (!arg.is_hide_set()).then(|| arg.get_long().unwrap_or(name).to_owned()),
            shape: shape(arg),
            help: help(arg),
        };
        let aliases = pit::aliases(name).map(|alias| PluginOption {
            name: alias.to_owned(),
            flag: None,
            shape: option.shape,
            help: format!("Another name for {}", option.name),
        });
        options.extend(aliases);
        options.push(option);
    }
    options.sort_by(|a, b| a.name.cmp(&b.name));
    options
}

fn shape(arg: &Arg) -> OptionShape {
    match arg.get_default_values() {
        _ if is_map(arg) => OptionShape::Map,
        _ if table::is_list(arg) => OptionShape::List,
        _ if !table::is_flag(arg) => OptionShape::Value,
        [default] if default == "true" => OptionShape::Switch,
        _ => OptionShape::Flag,
    }
}

/// Where the build supplies a value, the command line's help would name the wrong default.
fn help(arg: &Arg) -> String {
    let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let without_default = help.split(" [default").next().unwrap_or(&help);
    match table::name(arg) {
        "classes" | "tests" | "class-path" | "sources" => format!("{help}; added to the build's"),
        "jvm" | "target-tests" => format!("{without_default} [default: as in the build]"),
        _ => help.replace("Exit 1", "Fail"),
    }
}

pub(super) fn is_map(arg: &Arg) -> bool {
    arg.get_value_names()
        .is_some_and(|names| names == ["NAME=VALUE"])
}

pub(super) fn is_read_by_plugins(key: &str) -> bool {
    let key = key.to_kebab_case();
    READ_BY_PLUGINS.iter().any(|(name, ..)| *name == key)
}

/// Rewrites the flags in a message as Maven's properties.
pub fn in_mavens_spelling(message: &str) -> String {
    let command = build::command();
    let flags = regex::Regex::new(r"\B--([a-z][a-z-]*)").expect("the pattern is a constant");
    let respell = |flag: &regex::Captures| {
        let arg = command
            .get_arguments()
            .find(|arg| arg.get_long() == Some(&flag[1]));
        let property = |arg| format!("-Dopflip.{}", table::name(arg).to_lower_camel_case());
        arg.map_or_else(|| flag[0].to_owned(), property)
    };
    flags.replace_all(message, respell).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_opflips_own_flags_are_respelled_for_maven() {
        assert_eq!(
            in_mavens_spelling("java --add-opens a--jvm fails; try --skip-failing-tests."),
            "java --add-opens a--jvm fails; try -Dopflip.skipFailingTests."
        );
    }
}
