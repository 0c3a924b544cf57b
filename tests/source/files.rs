//! Sources as people save and ship them.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use opflip::mutation::source::Unavailable;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::project::{Project, diffs};
use crate::harness::write;

const SOURCE: &str =
    "package app;\nclass A {\n\tint f(int a) { /* 日本 */\treturn a\n\t\t* 3; }\n}\n";
const DIFF: &str = "3:33 a\n\t\t* 3 => a\n\t\t/ 3";

#[test]
fn line_breaks_marks_encodings_jars_and_folders_leave_the_place_as_it_is() {
    let project = Project::of_one("app/A.java", SOURCE);
    let diffs_in = |roots: &[PathBuf], encoding: &str| {
        let located = project.locate_in(roots, &["--mutators=MATH", "--input-encoding", encoding]);
        assert_eq!(
            located[0]
                .1
                .source
                .as_ref()
                .unwrap()
                .load()
                .unwrap()
                .as_str(),
            SOURCE
        );
        diffs(&located, "f")
    };
    let utf16 = format!("\u{feff}{SOURCE}");
    for (bytes, encoding) in [
        (
            format!("\u{feff}{}", SOURCE.replace('\n', "\r\n")).into_bytes(),
            "UTF-8",
        ),
        (SOURCE.replace('\n', "\r").into_bytes(), "utf8"),
        (
            utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            "UTF-8",
        ),
        (
            encoding_rs::SHIFT_JIS.encode(SOURCE).0.into_owned(),
            "Shift_JIS",
        ),
        (
            encoding_rs::SHIFT_JIS.encode(SOURCE).0.into_owned(),
            "MS932",
        ),
        (encoding_rs::GBK.encode(SOURCE).0.into_owned(), "MS936"),
        (encoding_rs::EUC_JP.encode(SOURCE).0.into_owned(), "EUC_JP"),
    ] {
        // Folders need not follow packages.
        write(&project.path("saved/A.java"), bytes);
        assert_eq!(
            diffs_in(&[project.path("saved")], encoding),
            [DIFF],
            "{encoding}"
        );
    }

    let mut jar = ZipWriter::new(File::create(project.path("sources.jar")).unwrap());
    for (name, text) in [
        ("a/A.java", SOURCE.replace("app", "other")),
        ("app/A.java", SOURCE.into()),
    ] {
        jar.start_file(name, SimpleFileOptions::default()).unwrap();
        jar.write_all(text.as_bytes()).unwrap();
    }
    jar.finish().unwrap();
    write(
        &project.path("old/app/A.java"),
        SOURCE.replace("* 3", "* 4"),
    );
    assert_eq!(
        diffs_in(&[project.path("old"), project.path("sources.jar")], "UTF-8"),
        [DIFF]
    );
}

#[test]
fn a_file_that_has_changed_or_gone_since_the_run_is_not_loaded() {
    let project = Project::of_one("app/A.java", SOURCE);
    let origin = project.locate(&[]).remove(0).1.source.unwrap();
    let file = project.path("src/app/A.java");
    fs::write(&file, SOURCE.replace('\n', "\r\n")).unwrap();
    assert!(origin.load().is_ok());
    fs::write(&file, format!("\n{SOURCE}")).unwrap();
    assert!(matches!(origin.load(), Err(Unavailable::Changed(_))));
    fs::remove_file(file).unwrap();
    assert!(matches!(origin.load(), Err(Unavailable::Unreadable(..))));
    assert!(
        project
            .locate(&[])
            .iter()
            .all(|(_, found)| found.source.is_none() && found.change.is_none())
    );
}
