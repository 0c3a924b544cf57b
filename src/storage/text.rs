//! Turns the bytes of a file into text.

use std::path::Path;
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8};

/// A byte order mark overrules `encoding`, every line break becomes `\n`, and bytes that spell
/// nothing become U+FFFD.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    let (text, ..) = encoding.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads a file that is meant to be UTF-8.
pub fn read(path: &Path) -> io::Result<String> {
    Ok(decode(&fs::read(path)?, UTF_8))
}

/// Whether the file was no text, or was in another encoding.
pub fn is_garbled(text: &str) -> bool {
    text.contains([char::REPLACEMENT_CHARACTER, '\0'])
}
