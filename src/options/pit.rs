//! PIT's options that opflip names otherwise, or lacks. None is ignored if it would change a result.

use clap::{Arg, ArgAction};
use heck::{ToKebabCase, ToLowerCamelCase};

const ALIASES: [(&str, &[&str]); 9] = [
    ("with-history", &["enableDefaultIncrementalAnalysis"]),
    ("history-input-file", &["historyInputLocation"]),
    ("history-output-file", &["historyOutputLocation"]),
    ("report-dir", &["reportsDirectory"]),
    ("sources", &["sourceDirs", "additionalSources"]),
    ("class-path", &["additionalClasspathElements"]),
    ("input-encoding", &["inputCharset"]),
    ("jvm", &["jvmPath"]),
    ("reruns", &["rerunFailingTestsCount"]),
];

/// Those of PIT's properties in Maven that set a gate or what it counts. Its others, such as `threads`, may be
/// meant for another plugin.
pub const PITS_PROPERTIES: [&str; 16] = [
    "mutationThreshold",
    "testStrengthThreshold",
    "coverageThreshold",
    "maxSurviving",
    "failWhenNoMutations",
    "aggregatedMutationThreshold",
    "aggregatedTestStrengthThreshold",
    "aggregatedCoverageThreshold",
    "aggregatedMaxSurviving",
    "targetClasses",
    "targetTests",
    "excludedClasses",
    "excludedTestClasses",
    "excludedMethods",
    "mutators",
    "avoidCallsTo",
];

/// Options that opflip lacks for one reason.
struct Foreign {
    /// Separated by spaces.
    names: &'static str,
    /// Values that ask for what opflip does anyway.
    harmless: &'static [&'static str],
    advice: &'static str,
}

const LISTS: [&str; 9] = [
    "mutableCodePaths",
    "additionalMutableCodePaths",
    "mainSourceSets",
    "testSourceSets",
    "features",
    "extraFeatures",
    "includedTestMethods",
    "excludedRunners",
    "classpathDependencyExcludes",
];

const FOREIGN: &[Foreign] = &[
    Foreign {
        names: "features extraFeatures",
        harmless: &["+auto_threads"],
        advice: "opflip's filters are always on and it uses every core; remove it, and narrow the scope with excludedClasses, excludedMethods or avoidCallsTo",
    },
    Foreign {
        names: "timeoutConstant timeoutConst timeoutConstInMillis timeoutFactor",
        harmless: &[],
        advice: "opflip finds a hang by counting work, so a slow machine needs no allowance; remove it",
    },
    Foreign {
        names: "timestampedReports",
        harmless: &["false"],
        advice: "opflip replaces its reports in place; remove it, and put a time in reportDir to keep earlier ones",
    },
    Foreign {
        names: "pitestVersion junit5PluginVersion testPlugin mutationEngine pluginConfiguration",
        harmless: &[],
        advice: "opflip has JUnit 3 to 6 and TestNG built in, and neither runs PIT nor loads its plugins; remove it",
    },
    Foreign {
        names: "dryRun",
        harmless: &["false"],
        advice: "remove it, and use `opflip list` to see the mutants without judging them",
    },
    Foreign {
        names: "thresholdPrecision aggregatedThresholdPrecision",
        harmless: &["0"],
        advice: "opflip compares whole percentages; remove it, and use maxSurviving for an exact gate",
    },
    Foreign {
        names: "verbosity",
        harmless: &["DEFAULT", "NO_SPINNER"],
        advice: "use verbose or quiet instead",
    },
    Foreign {
        names: "includedTestMethods excludedRunners",
        harmless: &[],
        advice: "opflip runs the tests that the build runs; filter them there, or use targetTests or excludedTestMethods",
    },
    Foreign {
        names: "classpathDependencyExcludes",
        harmless: &[],
        advice: "opflip takes the class path of the build's own tests; set it in Surefire instead",
    },
    Foreign {
        names: "mutableCodePaths additionalMutableCodePaths mainSourceSets",
        harmless: &[],
        advice: "give the folders or jars to mutate as classes instead",
    },
    Foreign {
        names: "testSourceSets",
        harmless: &[],
        advice: "opflip runs tests as their task does; name the tasks in testTasks instead",
    },
    Foreign {
        names: "detectInlinedCode parseSurefireConfig parseSurefireArgLine addJUnitPlatformLauncher",
        harmless: &["true"],
        advice: "opflip always does this; remove it",
    },
    Foreign {
        names: "mutationUnitSize useClasspathJar useClasspathFile mainProcessJvmArgs",
        harmless: &["0", "true", "false"],
        advice: "opflip arranges its own processes; remove it",
    },
    Foreign {
        names: "outputEncoding outputCharset",
        harmless: &["UTF-8"],
        advice: "opflip writes UTF-8; remove it",
    },
    Foreign {
        names: "useSlf4j",
        harmless: &["true", "false"],
        advice: "opflip writes to the build's log; remove it",
    },
    Foreign {
        names: "skipTests",
        harmless: &["false"],
        advice: "use skip instead",
    },
];

pub(super) fn aliases(long: &str) -> impl Iterator<Item = &'static str> {
    let entry = ALIASES.iter().find(|(ours, _)| *ours == long);
    entry.map_or(&[][..], |(_, pits)| pits).iter().copied()
}

/// Hidden options that accept only their harmless values.
pub(super) fn foreign_options() -> impl Iterator<Item = Arg> {
    let names = |foreign: &'static Foreign| {
        foreign
            .names
            .split(' ')
            .map(move |name| foreign.option(name))
    };
    FOREIGN.iter().flat_map(names)
}

/// The spelling of a foreign option in PIT's plugins, which camelCase alone does not always give.
pub(super) fn plugin_name(kebab_case: &str) -> String {
    let mut names = FOREIGN.iter().flat_map(|foreign| foreign.names.split(' '));
    let foreign = names.find(|name| name.to_kebab_case() == kebab_case);
    foreign.map_or_else(|| kebab_case.to_lower_camel_case(), str::to_owned)
}

impl Foreign {
    fn option(&'static self, name: &'static str) -> Arg {
        let check = |value: &str| {
            let mut harmless = self.harmless.iter();
            let is_harmless = harmless.any(|one| one.eq_ignore_ascii_case(value.trim()));
            is_harmless.then(|| value.to_owned()).ok_or(self.advice)
        };
        let long = name.to_kebab_case();
        let arg = Arg::new(name)
            .aliases((long != name).then_some(name))
            .long(long)
            .help(format!("PIT's option: {}", self.advice))
            .hide(true)
            .value_parser(check);
        if LISTS.contains(&name) {
            let arg = arg.action(ArgAction::Append).value_delimiter(',');
            arg.allow_hyphen_values(true)
        } else {
            arg.num_args(0..=1).default_missing_value("true")
        }
    }
}
