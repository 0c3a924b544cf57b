//! The headers of a jar's manifest.

use std::io::{Read, Seek};

use anyhow::{Context, Result};
use zip::ZipArchive;

use super::entry::read_declared;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// `None` if the jar has no manifest, or that has no such header.
pub fn manifest_header(
    jar: &mut ZipArchive<impl Read + Seek>,
    name: &str,
) -> Result<Option<String>> {
    let Some(index) = jar.index_for_name(MANIFEST) else {
        return Ok(None);
    };
    let (source, mut bytes) = (jar.by_index(index)?, Vec::new());
    read_declared(source.size(), source, &mut bytes).context(MANIFEST)?;
    Ok(header(&String::from_utf8_lossy(&bytes), name))
}

fn header(manifest: &str, wanted: &str) -> Option<String> {
    let unfolded = manifest.replace('\r', "").replace("\n ", "");
    let mut headers = unfolded.lines().filter_map(|line| line.split_once(':'));
    let (_, value) = headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    Some(value.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_may_be_folded_and_in_any_letter_case() {
        let manifest = "Manifest-Version: 1.0\r\nclass-path: a.jar b\r\n .jar\r\n";
        assert_eq!(header(manifest, "Class-Path").unwrap(), "a.jar b.jar");
        assert_eq!(header(manifest, "Multi-Release"), None);
    }
}
