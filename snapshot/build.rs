//! The tests include opflip's client, which embeds a library. They load this crate's from disk instead.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out_dir = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("snapshot.so"), []).expect("OUT_DIR is writable");
}
