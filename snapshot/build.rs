//! The tests include opflip's client, which embeds a library. They load this crate's from disk instead.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=SNAPSHOT_JAVA_HOME");
    println!("cargo::rustc-check-cfg=cfg(before_jdk_16)");
    // `jpackage` became standard in 16.
    let home = env::var_os("SNAPSHOT_JAVA_HOME");
    if home.is_some_and(|it| !Path::new(&it).join("bin/jpackage").exists()) {
        println!("cargo::rustc-cfg=before_jdk_16");
    }
    let out_dir = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("snapshot.so"), []).expect("OUT_DIR is writable");
}
