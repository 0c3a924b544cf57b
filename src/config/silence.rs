//! The options for silencing mutants.

use std::convert::Infallible;

use encoding_rs::Encoding;

use crate::silence::Entry;

#[derive(Clone, Debug, clap::Args)]
pub struct Silence {
    /// Silence mutants: an id, File.java:LINE or Class#method, then optional mutators and
    /// ": reason"; repeatable, never split
    #[arg(long, value_name = "ENTRY")]
    pub ignore: Vec<Entry>,

    /// The encoding of source files that have no byte order mark
    #[arg(long, value_name = "NAME", default_value = "UTF-8", value_parser = encoding)]
    pub input_encoding: &'static Encoding,
}

/// A build may pass on any of Java's names. Latin-1 finds the comments in all but EBCDIC.
fn encoding(name: &str) -> Result<&'static Encoding, Infallible> {
    let known = Encoding::for_label_no_replacement(name.as_bytes());
    Ok(known.unwrap_or(encoding_rs::WINDOWS_1252))
}
