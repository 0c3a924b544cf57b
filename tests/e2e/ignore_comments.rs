//! `opflip:ignore` comments and `--ignore` entries, through `opflip list`.

use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, str};

use assert_cmd::assert::OutputAssertExt;
use tempfile::TempDir;

use crate::harness::jdk;

const SOURCE: &str = r#"package app;
import javax.annotation.processing.Generated;
class Fare {
    int n;
    void f(int a) {
        n = a + 1; // opflip:ignore
        n = -a * 2; // opflip:ignore INVERT_NEGS: café
        // opflip:ignore math

        n = a + 3;
        n = a + "// opflip:ignore".length();
        n = a + 5; // We could use opflip:ignore here.
        n = a + 6; /* opflip:ignore: block */
        n = a + 7; // opflip:ignore MTAH
        n = a; // opflip:ignore
        n = a * 1; // opflip:ignore
    }
    @Generated({"tool"})
    void generated(int a) {
        n = a + 8;
    }
    void g(int a) { n = a + a + a; }
}
"#;
const KEPT_LINES: [u32; 6] = [7, 11, 12, 14, 22, 22];

static CLASSES: LazyLock<TempDir> = LazyLock::new(|| jdk::classes_of_text("Fare", SOURCE, &[]));

struct Listing {
    rows: String,
    notices: String,
}

impl Listing {
    fn of(sources: &Path, options: &[&str]) -> Self {
        let mut opflip = crate::harness::binary();
        opflip
            .arg("list")
            .arg(CLASSES.path())
            .arg("--sources")
            .arg(sources);
        let done = opflip.args(options).assert().success();
        let text = |bytes: &[u8]| str::from_utf8(bytes).unwrap().to_owned();
        Self {
            rows: text(&done.get_output().stdout),
            notices: text(&done.get_output().stderr),
        }
    }

    /// The file is not in its package's folder, as Kotlin allows.
    fn with(source: impl AsRef<[u8]>, options: &[&str]) -> Self {
        let sources = TempDir::new().unwrap();
        fs::write(sources.path().join("Fare.java"), source).unwrap();
        Self::of(sources.path(), options)
    }

    fn lines(&self) -> Vec<u32> {
        let line = |row: &str| row.split(':').nth(1).unwrap().parse().unwrap();
        self.rows.lines().map(line).collect()
    }

    fn warnings(&self) -> Vec<&str> {
        self.notices
            .lines()
            .filter(|line| line.contains("silences nothing"))
            .collect()
    }
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn comments_silence_their_lines_and_idle_ones_are_reported() {
    let listing = Listing::with(SOURCE, &[]);
    assert_eq!(listing.lines(), KEPT_LINES);
    let expected = [
        "app/Fare.java:14: opflip:ignore silences nothing: MTAH is no mutator; put a colon before a reason",
        "app/Fare.java:15: opflip:ignore silences nothing: there is no such mutant",
        "app/Fare.java:16: opflip:ignore silences nothing: the filter equivalent-identity already leaves it out",
    ];
    assert_eq!(listing.warnings(), expected);
    let left_out = Listing::with(SOURCE, &["--filtered"]);
    assert_eq!(left_out.lines(), [6, 7, 10, 13, 16, 20]);
    for reason in [
        "[silenced: café]",
        "[silenced: block]",
        "[generated-source: ",
    ] {
        assert!(left_out.rows.contains(reason), "{reason}");
    }
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn sources_are_read_however_they_were_saved() {
    let in_utf_16 = format!("\u{feff}{SOURCE}");
    let variants = [
        format!("\u{feff}{}", SOURCE.replace('\n', "\r\n")).into_bytes(),
        SOURCE.replace('\n', "\r").into_bytes(),
        SOURCE.replace(' ', "\t").into_bytes(),
        SOURCE
            .replace("// opflip:ignore", "//OpFlip: Ignore")
            .into_bytes(),
        in_utf_16
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ];
    for (number, variant) in variants.iter().enumerate() {
        assert_eq!(Listing::with(variant, &[]).lines(), KEPT_LINES, "{number}");
    }
    let in_latin_1: Vec<_> = SOURCE.chars().map(|character| character as u8).collect();
    assert_eq!(Listing::with(&in_latin_1, &[]).lines(), KEPT_LINES);
    let left_out = Listing::with(&in_latin_1, &["--filtered", "--input-encoding=Cp1252"]);
    assert!(left_out.rows.contains("[silenced: café]"));
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn sources_may_be_in_a_jar() {
    let file = tempfile::NamedTempFile::with_suffix(".jar").unwrap();
    let mut jar = zip::ZipWriter::new(file.as_file());
    jar.start_file("app/Fare.java", zip::write::SimpleFileOptions::default())
        .unwrap();
    jar.write_all(SOURCE.as_bytes()).unwrap();
    jar.finish().unwrap();
    assert_eq!(Listing::of(file.path(), &[]).lines(), KEPT_LINES);
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn a_namesake_in_another_package_and_a_users_own_generated_say_nothing() {
    let elsewhere = Listing::with(SOURCE.replace("package app", "package other"), &[]);
    assert_eq!(elsewhere.lines().len(), KEPT_LINES.len() + 5);
    let own = Listing::with(SOURCE.replace("javax.annotation.processing", "orm"), &[]);
    assert!(own.lines().contains(&20));
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn an_entry_names_a_line_a_method_or_an_id_and_leaves_other_ids_alone() {
    let with = |entry: &str| Listing::with(SOURCE, &["--ignore", entry]);
    for entry in ["Fare.java:11", r"my src\app\Fare.java:11 MATH: a, b"] {
        assert_eq!(with(entry).lines(), [7, 12, 14, 22, 22], "{entry}");
    }
    assert_eq!(with("app.*#g: why").lines(), [7, 11, 12, 14]);
    for idle in [
        "other/Fare.java:11",
        "Fare.java:11 INCREMENTS",
        "0123456789",
    ] {
        assert_eq!(with(idle).lines(), KEPT_LINES, "{idle}");
        assert!(with(idle).warnings()[3].contains(idle));
    }

    let before = Listing::with(SOURCE, &[]).rows;
    let row = before.lines().nth(4).unwrap();
    let id = &row[row.len() - 11..row.len() - 1];
    assert_eq!(with(id).rows, before.replace(&format!("{row}\n"), ""));
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn what_lies_outside_the_runs_scope_is_not_reported_as_idle() {
    let warnings = |options: &[&str]| Listing::with(SOURCE, options).warnings().join("\n");
    assert!(!warnings(&["--mutators=MATH"]).contains(":7:"));
    assert!(!warnings(&["--excluded-methods=f"]).contains(":6:"));
    assert_eq!(
        warnings(&["--excluded-classes=app.*", "--ignore=Fare.java:11"]),
        ""
    );
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn a_malformed_entry_is_refused_with_the_forms_that_work() {
    let mut opflip = crate::harness::binary();
    let done = opflip
        .args(["list", ".", "--ignore=Fare.java"])
        .assert()
        .code(2);
    assert!(String::from_utf8_lossy(&done.get_output().stderr).contains("Fare.java:12"));
}
