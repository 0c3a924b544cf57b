//! Moves into files the arguments and the class path that a command line cannot hold.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Result;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use zip::write::SimpleFileOptions;

use crate::jvm::paths::{argument, in_native_encoding};

/// Below the limits of Linux on one argument and of Windows on a whole command line.
const ROOM: usize = if cfg!(windows) { 24_000 } else { 100_000 };

/// `arguments`, then `-cp` and its value. The files go to `folder`, and may hold secrets.
pub fn with_class_path(
    arguments: &[String],
    entries: &[PathBuf],
    folder: &Path,
) -> Result<Vec<OsString>> {
    // Each may get a space and quotes.
    let length: usize = arguments.iter().map(|it| it.len() + 3).sum();
    let mut all = match length <= ROOM {
        true => arguments.iter().map(OsString::from).collect(),
        false => in_files(arguments, folder)?,
    };
    // A name may hold the separator, and on Windows a letter that the launcher loses.
    let is_usable = |it: &OsString| length + it.len() <= ROOM && (cfg!(unix) || it.is_ascii());
    let class_path = match env::join_paths(entries).ok().filter(is_usable) {
        Some(joined) => joined,
        None => argument("", &pointing_jar(entries, folder)?),
    };
    all.extend(["-cp".into(), class_path]);
    Ok(all)
}

/// Only a module path is so long, so the JVM is one that reads argument files. They do not nest.
fn in_files(arguments: &[String], folder: &Path) -> Result<Vec<OsString>> {
    let is_file = |it: &String| it.starts_with('@');
    let groups = arguments.chunk_by(|a, b| !is_file(a) && !is_file(b));
    let spill = |(number, group): (usize, &[String])| {
        if is_file(&group[0]) {
            return Ok(group[0].clone().into());
        }
        let lines: String = group.iter().map(|it| line(it)).collect();
        let file = folder.join(format!("arguments-{number}"));
        fs::write(&file, in_native_encoding(&lines))?;
        Ok(argument("@", &file))
    };
    groups.enumerate().map(spill).collect()
}

fn line(argument: &str) -> String {
    let escapes = [("\\", r"\\"), ("\"", "\\\""), ("\n", r"\n"), ("\r", r"\r")];
    let escape = |text: String, (sign, escaped)| text.replace::<&str>(sign, escaped);
    let escaped = escapes.into_iter().fold(argument.into(), escape);
    format!("\"{escaped}\"\n")
}

/// Unlike an argument file, it also works on Java 8.
fn pointing_jar(entries: &[PathBuf], folder: &Path) -> Result<PathBuf> {
    let path = folder.join("class-path.jar");
    let mut jar = zip::ZipWriter::new(File::create(&path)?);
    jar.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())?;
    jar.write_all(manifest(entries).as_bytes())?;
    jar.finish()?;
    Ok(path)
}

fn manifest(entries: &[PathBuf]) -> String {
    const UNSAFE_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b':');
    let mut header = String::from("Class-Path:");
    for entry in entries {
        let path = entry.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        let path = utf8_percent_encode(path.trim_start_matches('/'), UNSAFE_IN_URL);
        header += &format!(" file:/{path}{}", if entry.is_dir() { "/" } else { "" });
    }
    // A manifest's lines hold 72 bytes, and URLs are ASCII.
    let lines: Vec<_> = header
        .as_bytes()
        .chunks(70)
        .map(String::from_utf8_lossy)
        .collect();
    format!("Manifest-Version: 1.0\n{}\n", lines.join("\n "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::arguments_in_effect;

    #[test]
    fn a_long_module_path_reaches_the_jvm_through_files_and_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let own = folder.path().join("own");
        fs::write(&own, "-Db=2").unwrap();
        let given = [
            "-p".into(),
            r"C:\my libs\a#1.jar;".repeat(10_000),
            format!("@{}", own.display()),
            "-Dc=\"it's\"\n".into(),
        ];
        let spilt = with_class_path(&given, &[], folder.path()).unwrap();
        let spilt = Vec::from_iter(spilt.into_iter().map(|it| it.into_string().unwrap()));
        assert!(spilt.concat().len() < 1000);
        assert_eq!(
            arguments_in_effect(&spilt[..3]),
            arguments_in_effect(&given)
        );
    }
}
