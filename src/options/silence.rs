//! The options for silencing mutants.

use encoding_rs::Encoding;

use crate::mutation::silence::IgnoreEntry;

#[derive(Clone, Debug, clap::Args)]
pub struct Silence {
    /// Silence mutants: an id, File.java:LINE or Class#method, then optional mutators and
    /// ": reason"; repeatable, never split
    #[arg(long, value_name = "ENTRY")]
    pub ignore: Vec<IgnoreEntry>,

    /// The encoding of source files that have no byte order mark
    #[arg(long, value_name = "NAME", default_value = "UTF-8", value_parser = encoding)]
    pub input_encoding: &'static Encoding,
}

/// Java's names for encodings that the web's standard knows by others.
const JAVA_NAMES: [(&str, &str); 12] = [
    ("cp932", "shift_jis"),
    ("ms936", "gbk"),
    ("cp936", "gbk"),
    ("windows-936", "gbk"),
    ("ms949", "euc-kr"),
    ("cp949", "euc-kr"),
    ("x-windows-949", "euc-kr"),
    ("ms950", "big5"),
    ("cp950", "big5"),
    ("x-windows-950", "big5"),
    ("unicodebigunmarked", "utf-16be"),
    ("unicodelittleunmarked", "utf-16le"),
];

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let dashed = name.trim().to_lowercase().replace('_', "-");
    let of_java = JAVA_NAMES.iter().find(|(java, _)| *java == dashed);
    let labels = [of_java.map_or(name, |(_, label)| label), &dashed];
    let known =
        (labels.iter()).find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    known.ok_or("opflip knows no such encoding; set input-encoding to one such as UTF-8, ISO-8859-1 or Shift_JIS")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn javas_names_are_known_and_a_misspelt_one_is_refused() {
        for (name, known) in [
            ("UTF8", "UTF-8"),
            ("ISO8859_1", "windows-1252"),
            ("Cp1251", "windows-1251"),
            ("MS949", "EUC-KR"),
            ("SJIS", "Shift_JIS"),
        ] {
            assert_eq!(encoding(name).unwrap().name(), known);
        }
        assert!(encoding("UFT-8").is_err());
    }
}
