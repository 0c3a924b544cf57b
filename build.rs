//! Builds the Java agent with Maven, so that the binary can embed its jars.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=java-agent/pom.xml");
    println!("cargo::rerun-if-changed=java-agent/src");
    let out_dir = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    let maven = if cfg!(windows) { "mvn.cmd" } else { "mvn" };
    let output = Command::new(maven)
        .args(["--batch-mode", "--quiet", "--file", "java-agent/pom.xml"])
        .arg(format!("-Dagent.output={out_dir}/agent"))
        .arg("package")
        .output()
        .unwrap_or_else(|error| panic!("building opflip needs Maven and a JDK: {maven}: {error}"));
    assert!(
        output.status.success(),
        "Maven could not build the agent:\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}
