//! Reading directories and jars.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use opflip::bytecode::program::{MAX_CLASS_BYTES, Program, Role};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::fixtures::CLASSIC;

fn classic() -> &'static [u8] {
    &CLASSIC.get("Classic").unwrap().bytes
}

/// The same class, told apart by its minor version.
fn variant(minor_version: u8) -> Vec<u8> {
    let mut bytes = classic().to_vec();
    bytes[5] = minor_version;
    bytes
}

fn jar(directory: &Path, name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let path = directory.join(name);
    let mut jar = ZipWriter::new(File::create(&path).unwrap());
    for (name, bytes) in files {
        jar.start_file(*name, SimpleFileOptions::default()).unwrap();
        jar.write_all(bytes).unwrap();
    }
    jar.finish().unwrap();
    path
}

fn error_of(entry: PathBuf) -> String {
    format!("{:#}", Program::read(&[entry], &[]).unwrap_err())
}

#[test]
fn tests_shadow_main_classes_but_a_misplaced_copy_does_not() {
    let directory = tempfile::tempdir().unwrap();
    let main = [jar(
        directory.path(),
        "main.jar",
        &[("Classic.class", &variant(1)), ("module-info.class", b"")],
    )];
    for (path, role) in [
        ("Classic.class", Role::Test),
        ("samples/Classic.class", Role::Main),
    ] {
        let program = Program::read(
            &main,
            &[jar(directory.path(), "tests.jar", &[(path, &variant(2))])],
        )
        .unwrap();
        assert_eq!(
            program
                .classes()
                .map(|class| (class.name.as_str(), class.role))
                .collect::<Vec<_>>(),
            [("Classic", role)]
        );
    }
}

#[test]
fn a_multi_release_jar_gives_the_class_for_the_java_version() {
    let directory = tempfile::tempdir().unwrap();
    for (manifest, expected) in [("Multi-Release: true\r\n", [0, 11, 21]), ("", [0, 0, 0])] {
        let files: [(&str, &[u8]); 4] = [
            ("META-INF/MANIFEST.MF", manifest.as_bytes()),
            ("Classic.class", &variant(0)),
            ("META-INF/versions/11/Classic.class", &variant(11)),
            ("META-INF/versions/21/Classic.class", &variant(21)),
        ];
        let program = Program::read(&[jar(directory.path(), "app.jar", &files)], &[]).unwrap();
        assert_eq!(program.get("Classic").unwrap().bytes[5], 0);
        assert_eq!(
            [8, 17, 25].map(|java| program
                .clone()
                .for_java_version(java)
                .get("Classic")
                .unwrap()
                .bytes[5]),
            expected
        );
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_cycle_of_them_ends() {
    let (root, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(elsewhere.path().join("Classic.class"), classic()).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), root.path().join("linked")).unwrap();
    std::os::unix::fs::symlink(root.path(), elsewhere.path().join("back")).unwrap();
    assert_eq!(
        Program::read(&[root.path().into()], &[])
            .unwrap()
            .classes()
            .count(),
        1
    );
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let directory = tempfile::tempdir().unwrap();
    let path = jar(
        directory.path(),
        "app.jar",
        &[("a/Cut.class", &classic()[..9])],
    );
    let error = error_of(path.clone());
    assert!(
        error.ends_with(
            "app.jar!/a/Cut.class is not a valid class file: unexpected end of data at byte 8"
        ),
        "{error}"
    );
    fs::write(&path, "not a zip").unwrap();
    assert!(error_of(path).contains("app.jar is not a valid jar: "));
    assert!(error_of(directory.path().join("missing")).contains("missing: "));
}

#[test]
fn sizes_past_the_limits_are_refused_before_reading() {
    let directory = tempfile::tempdir().unwrap();
    File::create(directory.path().join("Vast.class"))
        .unwrap()
        .set_len(MAX_CLASS_BYTES + 1)
        .unwrap();
    assert!(
        error_of(directory.path().into())
            .contains("Vast.class: its 67108865 bytes pass the limit of 64 MB")
    );

    let declaring = |size: u32| {
        let path = jar(directory.path(), "app.jar", &[("Classic.class", classic())]);
        let mut bytes = fs::read(&path).unwrap();
        let header = bytes
            .windows(4)
            .rposition(|signature| signature == b"PK\x01\x02")
            .unwrap();
        bytes[header + 24..][..4].copy_from_slice(&size.to_le_bytes());
        fs::write(&path, bytes).unwrap();
        error_of(path)
    };
    assert!(declaring(2 << 30).contains("past the limit of 1024 MB"));
    assert!(declaring(100).contains("cannot read "));
}
