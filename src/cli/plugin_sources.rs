//! Writes the Java classes in which the plugins declare every option. Their builds call it.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::cli::exit_code::ExitCode;
use crate::options::{OptionShape, PITS_PROPERTIES, PluginOption, Tool, plugin_options};

const MAVEN_GOAL: &str = "package dev.opflip.maven;

import org.apache.maven.plugins.annotations.Parameter;

/** opflip's options as parameters. The binary defaults and checks them. */
abstract class OptionsMojo extends org.apache.maven.plugin.AbstractMojo {";

const GRADLE_BLOCK: &str = "package dev.opflip.gradle;

import org.gradle.api.provider.*;

/** opflip's options as properties. The binary defaults and checks them. */
public abstract class OptionProperties {";

const GRADLE_TASK: &str = r#"package dev.opflip.gradle;

/** opflip's options as flags on Gradle's command line. */
@org.gradle.work.DisableCachingByDefault(because = "It has no work of its own")
public abstract class OptionFlags extends org.gradle.api.DefaultTask {
    abstract void override(String name, Object value);"#;

pub(super) fn write(tool: Tool, folder: &Path) -> Result<ExitCode> {
    let class = |name: &str, head: &str, member: fn(&PluginOption) -> String, tail: String| {
        let members = String::from_iter(plugin_options().iter().map(member));
        fs::write(folder.join(name), format!("{head}\n{members}{tail}}}\n"))
    };
    fs::create_dir_all(folder)?;
    match tool {
        Tool::Maven => class(
            "OptionsMojo.java",
            MAVEN_GOAL,
            parameter,
            by_name(str::to_owned) + &pits_properties(),
        )?,
        Tool::Command => {}
        Tool::Gradle => {
            class(
                "OptionProperties.java",
                GRADLE_BLOCK,
                property,
                by_name(getter),
            )?;
            class("OptionFlags.java", GRADLE_TASK, flag, String::new())?;
        }
    }
    Ok(ExitCode::Success)
}

fn parameter(option: &PluginOption) -> String {
    let name = &option.name;
    let property = format!("(property = \"opflip.{name}\")");
    let (java_type, property) = match option.shape {
        OptionShape::Map => ("java.util.Map<String, String>", ""),
        OptionShape::List => ("java.util.List<String>", &*property),
        _ => ("String", &*property),
    };
    format!(
        "{}    @Parameter{property}\n    private {java_type} {name};\n",
        javadoc(option)
    )
}

fn property(option: &PluginOption) -> String {
    let java_type = match option.shape {
        _ if matches!(&*option.name, "reportDir" | "reportsDirectory") => {
            "org.gradle.api.file.DirectoryProperty"
        }
        OptionShape::Flag | OptionShape::Switch => "Property<Boolean>",
        OptionShape::Value => "Property<Object>",
        OptionShape::List => "ListProperty<Object>",
        OptionShape::Map => "MapProperty<String, Object>",
    };
    format!(
        "{}    public abstract {java_type} {};\n",
        javadoc(option),
        getter(&option.name)
    )
}

fn flag(option: &PluginOption) -> String {
    let PluginOption {
        name,
        flag: Some(flag),
        help,
        ..
    } = option
    else {
        return String::new();
    };
    let java_type = match option.shape {
        OptionShape::Flag => "boolean",
        OptionShape::Switch | OptionShape::Value => "String",
        OptionShape::List | OptionShape::Map => "java.util.List<String>",
    };
    format!(
        "
    @org.gradle.api.tasks.options.Option(option = {flag:?}, description = {help:?})
    public void {name}Flag({java_type} value) {{
        override({name:?}, value);
    }}
"
    )
}

fn pits_properties() -> String {
    let names = PITS_PROPERTIES.map(|name| format!("{name:?}")).join(", ");
    format!("\n    static final String[] PITS_PROPERTIES = {{{names}}};\n")
}

/// The method that gives all options as a map.
fn by_name(value: fn(&str) -> String) -> String {
    let put = |PluginOption { name, .. }| format!("        all.put({name:?}, {});\n", value(&name));
    let puts = String::from_iter(plugin_options().into_iter().map(put));
    format!(
        "
    final java.util.Map<String, Object> byName() {{
        java.util.Map<String, Object> all = new java.util.LinkedHashMap<>();
{puts}        return all;
    }}
"
    )
}

fn javadoc(option: &PluginOption) -> String {
    let text = quick_xml::escape::minimal_escape(&option.help);
    format!(
        "\n    /** {}. */\n",
        text.replace('@', "&#64;").replace("*/", "*&#47;")
    )
}

fn getter(name: &str) -> String {
    format!("get{}{}()", name[..1].to_uppercase(), &name[1..])
}
