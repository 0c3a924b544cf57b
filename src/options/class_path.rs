//! `--class-path`: split as `java -cp` splits it, or read from an `@FILE`.

use std::env::split_paths;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::Error;
use super::paths::{absolute, unreadable};
use crate::storage::text;

const OPTION: &str = "--class-path";

/// Absolute entries in the order given. As with `java`, they need not exist.
pub(super) fn resolve(values: &[OsString]) -> Result<Vec<PathBuf>, Error> {
    let mut entries = Vec::new();
    for value in values {
        let written = match value.to_str().and_then(|text| text.strip_prefix('@')) {
            Some(file) => read_listing(Path::new(file))?,
            None => split_paths(value).collect(),
        };
        for entry in written {
            // Joining gives an empty entry the meaning it has for `java`: the current directory.
            let entry = absolute(OPTION, &Path::new(".").join(entry))?;
            match entry.parent() {
                Some(folder) if entry.ends_with("*") => entries.extend(jars_in(folder)),
                _ => entries.push(entry),
            }
        }
    }
    Ok(entries)
}

fn read_listing(file: &Path) -> Result<Vec<PathBuf>, Error> {
    let text = text::read(file).map_err(|error| match error.kind() {
        std::io::ErrorKind::InvalidData => Error::NotText(file.to_owned()),
        _ => unreadable(OPTION, file)(error),
    })?;
    let lines = text.lines().map(str::trim);
    let entries = lines.flat_map(split_paths);
    Ok(entries.filter(|e| !e.as_os_str().is_empty()).collect())
}

/// What `folder/*` stands for. `java` leaves the order open; sorting makes runs repeatable.
fn jars_in(folder: &Path) -> Vec<PathBuf> {
    let children = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut jars: Vec<_> = children
        .map(|child| child.path())
        .filter(|path| path.extension().is_some_and(|e| e == "jar" || e == "JAR"))
        .collect();
    jars.sort();
    jars
}

#[cfg(test)]
mod tests {
    use std::env::{current_dir, join_paths};

    use super::*;

    fn from_file(bytes: &[u8]) -> Result<Vec<PathBuf>, Error> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        resolve(&[format!("@{}", file.path().display()).into()])
    }

    #[test]
    fn commas_do_not_split_and_an_empty_entry_is_the_current_directory() {
        let here = current_dir().unwrap();
        let value = join_paths(["a,b.jar", ""]).unwrap();
        assert_eq!(resolve(&[value]).unwrap(), [here.join("a,b.jar"), here]);
    }

    #[test]
    fn a_star_stands_for_the_jars_of_its_folder() {
        let lib = tempfile::tempdir().unwrap();
        for name in ["b.jar", "a.JAR", "notes.txt"] {
            fs::write(lib.path().join(name), "").unwrap();
        }
        let entries = resolve(&[lib.path().join("*").into()]).unwrap();
        assert_eq!(entries, ["a.JAR", "b.jar"].map(|n| lib.path().join(n)));
    }

    #[test]
    fn a_listing_reads_the_same_however_it_was_saved() {
        let names = ["my lib.jar", "größe.jar"];
        let expected = names.map(|name| current_dir().unwrap().join(name));
        let windows = "\u{feff}my lib.jar \r\n\r\ngröße.jar\r\n";
        for bytes in [
            join_paths(names).unwrap().into_encoded_bytes(),
            windows.as_bytes().to_vec(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(from_file(&bytes).unwrap(), expected);
        }
        assert!(from_file(b"").unwrap().is_empty());
    }

    #[test]
    fn a_jar_given_as_a_listing_is_refused() {
        assert!(matches!(from_file(b"PK\x03\x04\0"), Err(Error::NotText(_))));
    }
}
