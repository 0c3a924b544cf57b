//! The binary and the plugins are released together.

use std::fs;

use crate::harness::in_repository;

#[test]
fn the_plugins_have_the_binarys_version() {
    let version = env!("CARGO_PKG_VERSION");
    for (file, line) in [
        (
            "maven-plugin/pom.xml",
            format!("\n  <version>{version}</version>"),
        ),
        (
            "gradle-plugin/build.gradle",
            format!("\nversion = '{version}'"),
        ),
        (
            "gradle-plugin/opflip.init.gradle",
            format!("opflip-gradle-plugin:{version}'"),
        ),
    ] {
        let text = fs::read_to_string(in_repository(file)).unwrap();
        assert!(text.contains(&line), "{file} lacks {line}");
    }
}
