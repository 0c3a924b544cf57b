//! Supplies the parts of the JUnit Platform that builds add by themselves and projects rarely declare.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::bytecode::program::manifest_header;

struct Artifact {
    group: &'static str,
    name: &'static str,
    /// A class that shows it to be present, whatever its jar is called.
    class: &'static str,
}

const COMMONS: Artifact = Artifact {
    group: "org.junit.platform",
    name: "junit-platform-commons",
    class: "org/junit/platform/commons/JUnitException.class",
};
const ENGINE_API: Artifact = Artifact {
    group: "org.junit.platform",
    name: "junit-platform-engine",
    class: "org/junit/platform/engine/TestEngine.class",
};
const LAUNCHER: Artifact = Artifact {
    group: "org.junit.platform",
    name: "junit-platform-launcher",
    class: "org/junit/platform/launcher/Launcher.class",
};
const JUPITER_API: Artifact = Artifact {
    group: "org.junit.jupiter",
    name: "junit-jupiter-api",
    class: "org/junit/jupiter/api/Test.class",
};
const JUPITER_ENGINE: Artifact = Artifact {
    group: "org.junit.jupiter",
    name: "junit-jupiter-engine",
    class: "org/junit/jupiter/engine/JupiterTestEngine.class",
};

/// The jars to add to `class_path`. Any that Maven has to fetch are copied to `scratch`.
pub fn missing_jars(
    class_path: &[PathBuf],
    maven: Option<&Path>,
    scratch: &Path,
) -> Result<Vec<PathBuf>> {
    let holder = |artifact: &Artifact| holder(artifact, class_path);
    let Some(commons) = holder(&COMMONS) else {
        return Ok(Vec::new());
    };
    let mut missing = Vec::new();
    let jupiter = holder(&JUPITER_API);
    let has_engine_api = holder(&ENGINE_API).is_some();
    if let Some(api) = jupiter {
        if holder(&JUPITER_ENGINE).is_none() {
            missing.push((&JUPITER_ENGINE, api));
        }
        if !has_engine_api {
            missing.push((&ENGINE_API, commons));
        }
    }
    if (jupiter.is_some() || has_engine_api) && holder(&LAUNCHER).is_none() {
        missing.push((&LAUNCHER, commons));
    }
    missing
        .into_iter()
        .map(|(artifact, sibling)| supply(artifact, sibling, maven, scratch))
        .collect()
}

fn holder<'a>(artifact: &Artifact, class_path: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let holds = |entry: &&PathBuf| {
        entry.join(artifact.class).is_file()
            || open(entry).is_ok_and(|jar| jar.index_for_name(artifact.class).is_some())
    };
    // Opening every jar is slow, so try those with a likely name first.
    let named = |entry: &&PathBuf| {
        entry
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(artifact.name))
    };
    class_path
        .iter()
        .filter(named)
        .find(holds)
        .or_else(|| class_path.par_iter().find_first(holds))
}

/// From the first entry that has it.
pub fn read_resource(name: &str, class_path: &[PathBuf]) -> Option<Vec<u8>> {
    let read = |entry: &PathBuf| {
        fs::read(entry.join(name)).ok().or_else(|| {
            let (mut jar, mut bytes) = (open(entry).ok()?, Vec::new());
            io::copy(&mut jar.by_name(name).ok()?, &mut bytes).ok()?;
            Some(bytes)
        })
    };
    class_path.par_iter().find_map_first(read)
}

fn open(jar: &Path) -> Result<zip::ZipArchive<io::BufReader<File>>> {
    Ok(zip::ZipArchive::new(io::BufReader::new(File::open(jar)?))?)
}

/// `sibling` is a jar of the same version.
fn supply(
    artifact: &Artifact,
    sibling: &Path,
    maven: Option<&Path>,
    scratch: &Path,
) -> Result<PathBuf> {
    let Artifact { group, name, .. } = artifact;
    let version = version_of(sibling).with_context(|| {
        format!(
            "the tests need {group}:{name} at the version of {}; add it to --class-path",
            sibling.display()
        )
    })?;
    let file = format!("{name}-{version}.jar");
    let cached = caches(artifact, sibling)
        .into_iter()
        .map(|versions| versions.join(&version))
        .find_map(|folder| {
            // Gradle keeps each file in a folder named after its hash.
            let hashes = fs::read_dir(&folder)
                .ok()?
                .flatten()
                .map(|entry| entry.path());
            hashes
                .chain([folder.clone()])
                .map(|folder| folder.join(&file))
                .find(|jar| jar.is_file())
        });
    let coordinates = format!("{group}:{name}:{version}");
    cached.or_else(|| fetch(maven, &coordinates, scratch, &file)).with_context(|| {
        format!("the tests need {coordinates}, which is in no Maven or Gradle cache and which Maven could not fetch; add its jar to --class-path")
    })
}

fn version_of(jar: &Path) -> Option<String> {
    manifest_header(&mut open(jar).ok()?, "Implementation-Version").ok()?
}

/// Folders that may hold one subfolder for each version of the artifact.
fn caches(artifact: &Artifact, sibling: &Path) -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let gradle = env::var_os("GRADLE_USER_HOME").map_or(home.join(".gradle"), PathBuf::from);
    let mut groups = vec![
        home.join(".m2/repository")
            .join(artifact.group.replace('.', "/")),
        gradle
            .join("caches/modules-2/files-2.1")
            .join(artifact.group),
    ];
    // The cache that the sibling came from, wherever it is.
    groups.extend(sibling.ancestors().skip(3).take(2).map(Path::to_path_buf));
    groups
        .into_iter()
        .map(|group| group.join(artifact.name))
        .collect()
}

fn fetch(maven: Option<&Path>, coordinates: &str, scratch: &Path, file: &str) -> Option<PathBuf> {
    // It finds mvn.cmd on Windows.
    Command::new(which::which(maven.unwrap_or("mvn".as_ref())).ok()?)
        .args([
            "--batch-mode",
            "--quiet",
            "dependency:copy",
            "-DoutputDirectory=.",
        ])
        .arg(format!("-Dartifact={coordinates}"))
        .current_dir(scratch)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    Some(scratch.join(file)).filter(|jar| jar.is_file())
}
