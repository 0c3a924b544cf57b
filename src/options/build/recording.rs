//! Makes suites of what `Recorder.java` has noted in a build's own test JVMs, one file for each JVM.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;
use std::{env, fs, io};

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::Suite;
use crate::options::paths::{path_of_url, unreadable};
use crate::options::{Error, jvm};

pub const RECORDER_FILE: &str = "opflip-recorder.jar";

/// Arguments, properties, jars and listeners by which a build tool runs its own JVM. Many name
/// temporary files, so they would also void a history.
static OF_THE_RUNNER: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"opflip-recorder\.jar|^opflip\.",
        r"^(java\.class\.path|sun\.java\.command|surefire\.real\.class\.path)=",
        r"^(-D)?(java\.security\.manager=worker\.)?org\.gradle\.(internal|process|native|test\.worker)",
        r"[/\\](surefirebooter[^/\\]*|gradle-worker)\.jar$",
        // Workers need version 1.7, and get the one that goes with the project's engine.
        r"junit-platform-launcher-1\.[0-6]\.\d+\.jar$",
        r"^(org\.apache\.maven\.surefire|org\.gradle|org\.testng|de\.johoop)\.",
    ];
    Regex::new(&patterns.join("|")).expect("the patterns are fixed")
});

/// The tests that a build has run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RecordedTests {
    /// Dotted, in the order in which they ran.
    pub classes: Vec<String>,
    /// `Class#method`, perhaps with a row after it, or else the Platform's id.
    pub tests: Vec<String>,
    /// TestNG's, by class.
    pub listeners: Vec<String>,
    /// The folders and jars of the build's own tests.
    pub roots: Vec<PathBuf>,
}

/// One JVM's file.
pub(super) struct Recording {
    /// Records of a kind, a space and a value, each ended by a zero.
    text: String,
    /// In milliseconds.
    last_written: u64,
}

impl Recording {
    /// Those that hold tests, in the order in which their JVMs started.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>, Error> {
        Self::checked(Self::read(folder).map_err(unreadable("the recording", folder))?)
    }

    fn read(folder: &Path) -> io::Result<Vec<Self>> {
        let mut all = Vec::new();
        for file in fs::read_dir(folder)? {
            let file = file?.path();
            if file.extension().is_some_and(|it| it == "recording") {
                let written = fs::metadata(&file)?.modified()?.duration_since(UNIX_EPOCH);
                all.push(Self {
                    text: fs::read_to_string(file)?,
                    last_written: written.unwrap_or_default().as_millis() as u64,
                });
            }
        }
        Ok(all)
    }

    fn checked(mut all: Vec<Self>) -> Result<Vec<Self>, Error> {
        if let Some(fault) = all.iter().flat_map(|it| it.values("fault")).next() {
            return Err(Error::File(format!(
                "cannot record the build's tests: {fault}"
            )));
        }
        all.retain(|it| it.values("test").next().is_some());
        all.sort_by_cached_key(Self::started);
        Ok(all)
    }

    fn values<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a str> {
        (self.text.split('\0')).filter_map(move |it| it.strip_prefix(kind)?.strip_prefix(' '))
    }

    /// Without the runner's own.
    fn users<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a str> {
        self.values(kind).filter(|it| !OF_THE_RUNNER.is_match(it))
    }

    fn value<'a>(&'a self, kind: &'a str) -> &'a str {
        self.values(kind).next().unwrap_or_default()
    }

    fn started(&self) -> u64 {
        self.value("started").parse().unwrap_or_default()
    }

    pub fn class_path(&self) -> Vec<PathBuf> {
        let arguments = Vec::from_iter(self.values("argument").map(str::to_owned));
        let modules = jvm::module_path(&arguments);
        let is_added = |jar: &PathBuf| {
            let is_agent = |it: &String| it.starts_with(&format!("-javaagent:{}", jar.display()));
            let is_module = |it: &PathBuf| jar.starts_with(it);
            let jdk = Path::new(self.value("java-home"));
            !jar.starts_with(jdk)
                && !jar.ancestors().any(|it| it.ends_with("maven/surefire"))
                && !arguments.iter().any(is_agent)
                && !modules.iter().any(is_module)
        };
        let of_loaders = self.values("url").filter_map(path_of_url);
        let named = self.values("class-path").flat_map(env::split_paths);
        // Surefire ends the property with a separator, and does not mean the current folder by it.
        let named = named.filter(|it| !it.as_os_str().is_empty());
        let manifests = self
            .values("manifest")
            .filter_map(|it| it.strip_prefix("jar:"));
        let jars = manifests.filter_map(|it| path_of_url(it.rsplit_once("!/")?.0));
        // A runner's order for them can change from run to run.
        let jars = BTreeSet::from_iter(jars.filter(is_added));
        let mut seen = HashSet::new();
        (of_loaders.chain(named).chain(jars))
            .filter(|it| !OF_THE_RUNNER.is_match(&it.to_string_lossy()))
            .map(|it| {
                Path::new(self.value("directory"))
                    .join(it)
                    .components()
                    .collect()
            })
            .filter(|it: &PathBuf| seen.insert(dunce::canonicalize(it).unwrap_or(it.clone())))
            .collect()
    }

    /// What the JVM's variables and arguments have to be in a process that inherits opflip's.
    fn start(&self, suite: &mut Suite) {
        let mut variables = pairs(self.values("variable"));
        suite.jvm_args = self.users("argument").map(str::to_owned).collect();
        suite.jvm_args.retain(|it| !jvm::is_jacoco(it));
        // The arguments hold what the launcher made of it, argument files included.
        variables.remove("JDK_JAVA_OPTIONS");
        // They also hold these, which stay for the JVMs that tests start.
        for name in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"] {
            let Some(line) = variables.remove(name) else {
                continue;
            };
            let mut words = jvm::split_line(&line);
            words.retain(|it| !it.contains(RECORDER_FILE));
            suite.jvm_args.retain(|it| !words.contains(it));
            let line = Vec::from_iter(words.iter().map(|it| jvm::quoted(it))).join(" ");
            variables.extend((!line.is_empty()).then(|| (name.to_owned(), line)));
        }
        let own = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        suite.unset = own.filter(|name| !variables.contains_key(name)).collect();
        variables.retain(|name, value| {
            env::var_os(name).is_none_or(|it| it.to_string_lossy() != **value)
        });
        // The shell that started the JVM has set these.
        variables.retain(|name, _| !["_", "OLDPWD", "SHLVL"].contains(&name.as_str()));
        suite.environment = variables;
        // Workers have assertions on unless told otherwise.
        if !suite.jvm_args.iter().any(|it| it == "-ea") && self.value("assertions") == "false" {
            suite.jvm_args.insert(0, "-da".into());
        }
    }
}

impl Suite {
    /// Takes the recordings of one task's JVMs. The first gives the settings.
    pub(super) fn fill_in(&mut self, jvms: &[Recording]) {
        let Some(first) = jvms.first() else {
            let roots = self.tests.clone();
            return self.recorded = Some(RecordedTests {
                roots,
                ..RecordedTests::default()
            });
        };
        let of_all = |kind| distinct(jvms.iter().flat_map(|jvm| jvm.users(kind)));
        first.start(self);
        self.class_path = first.class_path();
        self.working_directory = first.value("directory").into();
        self.system_properties = pairs(first.users("property"));
        let takes_turns = jvms.iter().any(|it| it.started() > first.last_written);
        if takes_turns && jvms.iter().all(|it| it.values("class").count() == 1) {
            self.options
                .insert("jvm-per-class".into(), vec!["true".into()]);
        }
        self.options
            .insert("jvm".into(), vec![first.value("java-home").into()]);
        let files = of_all("suite-file")
            .into_iter()
            .map(|it| self.working_directory.join(it));
        let files = files.map(|it| it.to_string_lossy().into_owned()).collect();
        self.options.insert("suite-xml-files".into(), files);
        let classes = distinct(jvms.iter().flat_map(|jvm| jvm.values("class")));
        let mut roots = roots_of(&classes, &self.entries());
        roots.retain(|it| !self.tests.contains(it));
        self.tests.extend(roots);
        self.recorded = Some(RecordedTests {
            classes,
            tests: jvms
                .iter()
                .flat_map(|jvm| jvm.values("test"))
                .map(str::to_owned)
                .collect(),
            listeners: of_all("listener"),
            roots: self.tests.clone(),
        });
    }

    /// The class path and the module path.
    pub(super) fn entries(&self) -> Vec<PathBuf> {
        let modules = jvm::module_path(&self.jvm_args).into_iter();
        let modules = modules.map(|it| self.working_directory.join(it));
        modules.chain(self.class_path.iter().cloned()).collect()
    }
}

/// In the order in which each first comes.
fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = HashSet::new();
    Vec::from_iter(texts.filter(|&it| seen.insert(it)).map(str::to_owned))
}

fn pairs<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeMap<String, String> {
    texts.flat_map(jvm::pair).collect()
}

/// The entries that hold the classes. Folders come first, since most tests are in one.
fn roots_of(classes: &[String], entries: &[PathBuf]) -> Vec<PathBuf> {
    let mut sought = Vec::from_iter(classes.iter().map(|it| it.replace('.', "/") + ".class"));
    let (folders, jars): (Vec<_>, Vec<_>) = entries.iter().partition(|it| it.is_dir());
    let mut roots = Vec::new();
    for entry in folders.into_iter().chain(jars) {
        let before = sought.len();
        if entry.is_dir() {
            sought.retain(|file| !entry.join(file).is_file());
        } else if before > 0
            && let Ok(Ok(jar)) = fs::File::open(entry).map(zip::ZipArchive::new)
        {
            sought.retain(|file| jar.index_for_name(file).is_none());
        }
        roots.extend((sought.len() < before).then(|| entry.clone()));
    }
    roots
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn jvm(started: u64, records: &[&str]) -> Recording {
        Recording {
            text: format!(
                "started {started}\0directory /p\0java-home /jdk\0{}\0",
                records.join("\0")
            ),
            last_written: started + 10,
        }
    }

    fn suite_of(jvms: Vec<Recording>) -> Suite {
        let mut suite = Suite::default();
        suite.fill_in(&Recording::checked(jvms).unwrap());
        suite
    }

    #[test]
    fn what_only_the_runner_needs_is_left_out() {
        let suite = suite_of(vec![jvm(
            1,
            &[
                "argument -Xss2m",
                "argument -Dkept=1",
                "argument -javaagent:/t/opflip-recorder.jar=/t",
                "argument -Dorg.gradle.internal.worker.tmpdir=/t",
                "variable JAVA_TOOL_OPTIONS=-Dkept=1 \"-javaagent:/t/opflip-recorder.jar=/t\"",
                "property day=a=b",
                "property surefire.real.class.path=/t/1.jar",
                "class-path classes:/m/a.jar:/g/gradle-worker.jar:",
                "manifest jar:file:/m/my%20engine.jar!/META-INF/MANIFEST.MF",
                "manifest jar:file:/m/a.jar!/META-INF/MANIFEST.MF",
                "manifest jar:file:/jdk/lib/rt.jar!/META-INF/MANIFEST.MF",
                "manifest jar:file:/m/org/apache/maven/surefire/api/api.jar!/META-INF/MANIFEST.MF",
                "listener org.testng.TextListener",
                "listener my.Listener",
                "test a.T#t",
            ],
        )]);
        assert_eq!(suite.jvm_args, ["-Xss2m"]);
        assert_eq!(suite.environment["JAVA_TOOL_OPTIONS"], "-Dkept=1");
        assert_eq!(
            suite.system_properties,
            [("day".into(), "a=b".into())].into()
        );
        assert_eq!(
            suite.class_path,
            ["/p/classes", "/m/a.jar", "/m/my engine.jar"].map(PathBuf::from)
        );
        assert_eq!(suite.recorded.unwrap().listeners, ["my.Listener"]);
    }

    #[test]
    fn only_jvms_that_take_turns_with_one_class_each_mean_a_jvm_per_class() {
        let is_per_class = |second_start| {
            let suite = suite_of(vec![
                jvm(second_start, &["class a.A", "test a.A#t"]),
                jvm(0, &["class a.B", "test a.B#t"]),
            ]);
            assert_eq!(suite.recorded.unwrap().classes, ["a.B", "a.A"]);
            suite.options.contains_key("jvm-per-class")
        };
        assert!(is_per_class(20) && !is_per_class(5));
    }

    #[test]
    fn a_fault_of_the_recorder_is_never_a_suite_without_tests() {
        assert!(Recording::checked(vec![jvm(0, &["fault no such method"])]).is_err());
    }
}
