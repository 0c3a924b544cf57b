//! Spells paths so that a JVM reads them right.

use std::ffi::OsString;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

#[cfg(windows)]
pub use self::windows::for_launcher;
#[cfg(windows)]
pub use crate::storage::code_page::encode as in_native_encoding;

/// Loads `jar`, which gets `before` and then `path` in Base64. The JVM takes an agent's option for
/// UTF-8, though Windows hands it over in a code page.
pub fn agent_argument(jar: &Path, before: &str, path: &Path) -> OsString {
    let path = BASE64_URL_SAFE_NO_PAD.encode(path.to_string_lossy().as_bytes());
    let mut argument = argument("-javaagent:", jar);
    argument.push(format!("={before}{path}"));
    argument
}

pub fn argument(prefix: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(prefix);
    argument.push(for_launcher(path));
    argument
}

#[cfg(not(windows))]
pub fn for_launcher(path: &Path) -> std::path::PathBuf {
    path.into()
}

/// For an argument file.
#[cfg(not(windows))]
pub fn in_native_encoding(text: &str) -> Vec<u8> {
    text.into()
}

#[cfg(windows)]
mod windows {
    use std::ffi::OsString;
    use std::os::windows::ffi::{OsStrExt, OsStringExt};
    use std::path::{Path, PathBuf};

    use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;

    use crate::storage::is_plain;

    const LONGEST_PATH: usize = 1 << 15;

    /// The launcher loses the letters that the system's code page lacks, and short names have none.
    pub fn for_launcher(path: &Path) -> PathBuf {
        let is_odd = |it: &&Path| it.file_name().is_some_and(|it| !is_plain(it.as_ref()));
        let shorten = |odd: &Path| Some(short(odd)?.join(path.strip_prefix(odd).ok()?));
        let shortened = path.ancestors().find(is_odd).and_then(shorten);
        shortened.map_or(path.into(), |it| it.components().collect())
    }

    fn short(path: &Path) -> Option<PathBuf> {
        let long = Vec::from_iter(path.as_os_str().encode_wide().chain([0]));
        let mut short = vec![0; LONGEST_PATH];
        // SAFETY: `long` ends with a zero, and `short` has the length that is given.
        let length =
            unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
        let short = short.get(..length as usize).filter(|it| !it.is_empty())?;
        Some(OsString::from_wide(short).into())
    }
}
