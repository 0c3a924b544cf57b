//! The code page of Windows, in which a JVM takes its arguments and opens its agents' jars.

use std::path::Path;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Globalization::{CP_ACP, WideCharToMultiByte};

/// A letter that the code page lacks becomes a question mark, or an ASCII letter that resembles it.
pub fn can_spell(path: &Path) -> bool {
    let is_kept = |it: char| it.is_ascii() || !encode(&it.to_string()).is_ascii();
    path.to_string_lossy().chars().all(is_kept)
}

pub fn encode(text: &str) -> Vec<u8> {
    let wide = Vec::from_iter(text.encode_utf16());
    let mut bytes = vec![0; 4 * wide.len()];
    let (from, to) = (wide.as_ptr(), bytes.as_mut_ptr());
    let (count, room) = (wide.len() as i32, bytes.len() as i32);
    // SAFETY: both buffers have the lengths that are given.
    let length =
        unsafe { WideCharToMultiByte(CP_ACP, 0, from, count, to, room, null(), null_mut()) };
    bytes.truncate(length as usize);
    bytes
}
