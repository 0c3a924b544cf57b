//! Path options that must exist.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Error;

/// The given paths, made absolute. A comma separates two paths unless it is part of a real name.
pub(super) fn existing(option: &'static str, given: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let split = given.iter().flat_map(|path| match path.to_str() {
        Some(list) if !path.exists() => list.split(',').map(Path::new).collect(),
        _ => vec![path.as_path()],
    });
    let mut paths = Vec::new();
    for path in split {
        path.metadata().map_err(unreadable(option, path))?;
        let path = absolute(option, path)?;
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    Ok(paths)
}

pub(super) fn absolute(option: &'static str, path: &Path) -> Result<PathBuf, Error> {
    std::path::absolute(path).map_err(unreadable(option, path))
}

pub(super) fn unreadable(
    option: &'static str,
    path: &Path,
) -> impl FnOnce(std::io::Error) -> Error {
    move |cause| Error::Unreadable {
        option,
        path: path.to_owned(),
        cause,
    }
}

/// Of a `file:` URL, as Java writes it.
pub fn path_of_url(url: &str) -> Option<PathBuf> {
    let path = percent_encoding::percent_decode_str(url.strip_prefix("file:")?).decode_utf8_lossy();
    Some(
        path.trim_start_matches(if cfg!(windows) { "/" } else { "//" })
            .into(),
    )
}

/// Takes an absolute path.
pub fn url_of_path(path: &Path) -> String {
    let slashed = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", encode_path(slashed.trim_start_matches('/')))
}

/// For a URI. Its slashes stay.
pub fn encode_path(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_');
    utf8_percent_encode(path, ESCAPED).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_separates_unless_it_is_part_of_a_name() {
        let dir = tempfile::tempdir().unwrap();
        let paths = ["a,b", "c", "d"].map(|name| dir.path().join(name));
        for path in &paths {
            std::fs::create_dir(path).unwrap();
        }
        let list = format!("{},{}", paths[1].display(), paths[2].display());
        let given = [paths[0].clone(), list.into()];
        assert_eq!(existing("--tests", &given).unwrap(), paths);
    }

    #[test]
    fn a_missing_path_is_named_with_its_option() {
        let error = existing("--tests", &["nowhere".into()]).unwrap_err();
        let message = error.to_string();
        assert!(message.starts_with("--tests: cannot read nowhere"));
    }
}
