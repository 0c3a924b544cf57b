//! Turns the bytes of a file into text.

use std::path::Path;
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8};

/// A byte order mark overrules `encoding`, and every line break becomes `\n`. Bytes that spell
/// nothing become U+FFFD, and the flag says whether there were any.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> (String, bool) {
    let (text, _, is_malformed) = encoding.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), is_malformed)
}

/// Reads a file that must be UTF-8 or have a byte order mark.
pub fn read(path: &Path) -> io::Result<String> {
    match decode(&fs::read(path)?, UTF_8) {
        (text, false) if !text.contains('\0') => Ok(text),
        _ => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "it is not UTF-8 text",
        )),
    }
}
