//! The class paths of `libraries.toml`, all resolved by one Maven call and remembered under `target/`.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use assert_cmd::assert::OutputAssertExt;
use serde::Deserialize;

use super::files::{absolute, in_repository, testdata};

/// The same on every system, so that tests under Wine can read what those on Linux have resolved.
const SEPARATOR: char = ';';

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LibrarySet {
    artifacts: Vec<String>,
    java: Option<u32>,
}

static SETS: LazyLock<BTreeMap<String, LibrarySet>> = LazyLock::new(|| {
    toml::from_str(&fs::read_to_string(testdata("projects").join("libraries.toml")).unwrap())
        .unwrap()
});

pub fn oldest_java(name: &str) -> Option<u32> {
    SETS[name].java
}

pub fn jars(name: &str) -> Vec<PathBuf> {
    static RESOLVED: LazyLock<()> = LazyLock::new(|| {
        if SETS.values().any(|set| set.remembered_jars().is_none()) {
            resolve_all();
        }
    });
    LazyLock::force(&RESOLVED);
    SETS[name].remembered_jars().unwrap()
}

impl LibrarySet {
    /// Named after the artifacts, so that an edit to them is noticed.
    fn listing(&self) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        self.artifacts.hash(&mut hasher);
        cache().join(format!("{:016x}.jars", hasher.finish()))
    }

    fn remembered_jars(&self) -> Option<Vec<PathBuf>> {
        let listed = fs::read_to_string(self.listing()).ok()?;
        let jars = Vec::from_iter(listed.split_terminator(SEPARATOR).map(absolute));
        jars.iter().all(|jar| jar.is_file()).then_some(jars)
    }
}

/// One for all targets.
fn cache() -> PathBuf {
    in_repository("target/e2e-libraries")
}

/// Builds a throw-away Maven project with a module for each set.
fn resolve_all() {
    fs::create_dir_all(cache()).unwrap();
    let build = tempfile::tempdir_in(cache()).unwrap();
    let mut modules = String::new();
    for (name, set) in SETS.iter() {
        let dependencies: String = set.artifacts.iter().map(|a| dependency(a)).collect();
        write_pom(
            &build.path().join(name),
            name,
            &element("dependencies", &dependencies),
        );
        modules += &element("module", name);
    }
    write_pom(build.path(), "all", &element("modules", &modules));
    Command::new(which::which("mvn").unwrap())
        .args([
            "--batch-mode",
            "--quiet",
            "dependency:build-classpath",
            "-Dmdep.outputFile=jars.txt",
        ])
        .arg(format!("-Dmdep.pathSeparator={SEPARATOR}"))
        .current_dir(&build)
        .assert()
        .success();
    for (name, set) in SETS.iter() {
        // A rename, so that another test process never reads half a listing.
        fs::rename(build.path().join(name).join("jars.txt"), set.listing()).unwrap();
    }
}

fn write_pom(folder: &Path, name: &str, content: &str) {
    let pom = format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>e2e</groupId><artifactId>{name}</artifactId>\
         <version>1</version><packaging>pom</packaging>{content}</project>"
    );
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("pom.xml"), pom).unwrap();
}

fn dependency(artifact: &str) -> String {
    let tags = ["groupId", "artifactId", "version", "classifier"];
    let parts = tags.into_iter().zip(artifact.split(':'));
    element(
        "dependency",
        &parts
            .map(|(tag, text)| element(tag, text))
            .collect::<String>(),
    )
}

fn element(tag: &str, content: &str) -> String {
    format!("<{tag}>{content}</{tag}>")
}

/// `scripts/test-wine.sh` also runs it first, on Linux, since its Windows has no Maven.
#[test]
fn every_set_of_libraries_resolves() {
    assert!(SETS.keys().all(|name| !jars(name).is_empty()));
}
