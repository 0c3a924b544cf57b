//! Builds what the binary embeds: the Java agent's jars, and the library that copies a JVM.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use heck::ToUpperCamelCase;

/// Set for the outer build. They would build the library again for each kind of build, or wrongly,
/// as musl's `+crt-static` would.
const OUTER_SETTINGS: [&str; 6] = [
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTC_WRAPPER",
    "RUSTFLAGS",
];

fn main() {
    let out_dir = PathBuf::from(variable("OUT_DIR"));
    describe_test_jdk();
    fs::write(out_dir.join("protocol.rs"), protocol_constants()).expect("OUT_DIR is writable");
    if cfg!(clippy) {
        return embed_nothing(&out_dir).expect("OUT_DIR is writable");
    }
    build_agent(&out_dir);
    let library = build_snapshot_library(&out_dir);
    fs::write(out_dir.join("snapshot.so"), library).expect("OUT_DIR is writable");
}

/// Clippy has its own `OUT_DIR` and links nothing, so it need not wait for Maven once for each target.
fn embed_nothing(out_dir: &Path) -> io::Result<()> {
    let agent = out_dir.join("agent");
    fs::create_dir_all(&agent)?;
    for jar in ["opflip.jar", "opflip-runtime.jar", "opflip-recorder.jar"] {
        fs::write(agent.join(jar), [])?;
    }
    fs::write(out_dir.join("snapshot.so"), [])
}

/// Lets a test that needs a newer JDK be reported as ignored: `#[cfg_attr(not(jdk = "17"), ignore)]`.
fn describe_test_jdk() {
    println!("cargo::rerun-if-env-changed=OPFLIP_TEST_JDK");
    let bin = env::var_os("OPFLIP_TEST_JDK").map(|home| Path::new(&home).join("bin"));
    let javac = bin.unwrap_or_default().join("javac");
    // JDK 8 prints to standard error, and so counts as 8.
    let said = Command::new(javac)
        .arg("-version")
        .output()
        .map_or(Vec::new(), |it| it.stdout);
    // A JDK for another system cannot be asked.
    println!("cargo::rerun-if-env-changed=OPFLIP_TEST_JDK_VERSION");
    let said = env::var("OPFLIP_TEST_JDK_VERSION").unwrap_or(String::from_utf8_lossy(&said).into());
    let mut words = said.split(|it: char| !it.is_ascii_digit());
    let release = words.find_map(|word| word.parse().ok()).unwrap_or(8);
    println!("cargo::rustc-env=TEST_JDK_RELEASE={release}");
    for needed in [11, 17, 21] {
        println!("cargo::rustc-check-cfg=cfg(jdk, values(\"{needed}\"))");
        if release >= needed {
            println!("cargo::rustc-cfg=jdk=\"{needed}\"");
        }
    }
}

fn build_agent(out_dir: &Path) {
    println!("cargo::rerun-if-changed=java-agent/pom.xml");
    println!("cargo::rerun-if-changed=java-agent/src");
    let mut maven = Command::new(if cfg!(windows) { "mvn.cmd" } else { "mvn" });
    maven
        .args(["--batch-mode", "--quiet", "--file", "java-agent/pom.xml"])
        .arg(format!("-Dagent.output={}/agent", out_dir.display()))
        .arg("package");
    run(&mut maven, "the agent, which needs Maven and a JDK");
}

/// The constants and enums of `Protocol.java`, as Rust. Each stands on one line there.
fn protocol_constants() -> String {
    let java = include_str!("java-agent/src/main/java/dev/opflip/runtime/Protocol.java");
    let item = |line: &str| match &Vec::from_iter(line.split_whitespace())[..] {
        ["public", "static", "final", java_type, name, "=", value] => {
            let types = [
                ("byte", "u8"),
                ("short", "i16"),
                ("int", "i32"),
                ("long", "u64"),
            ];
            let (_, rust_type) = types.iter().find(|it| it.0 == *java_type)?;
            Some(format!(
                "pub const {name}: {rust_type} = {}\n",
                value.replace("L;", ";")
            ))
        }
        ["public", "enum", name, "{", constants @ .., "}"] => {
            let all = Vec::from_iter(constants.iter().map(|it| it.to_upper_camel_case()));
            Some(format!(
                "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)] pub enum {name} {{ #[default] {} }}
                impl {name} {{ pub const ALL: &[Self] = &[Self::{}]; }}\n",
                all.join(", "),
                all.join(", Self::")
            ))
        }
        _ => None,
    };
    java.lines().filter_map(item).collect()
}

/// Empty for a system that has no snapshots.
fn build_snapshot_library(out_dir: &Path) -> Vec<u8> {
    let architecture = variable("CARGO_CFG_TARGET_ARCH");
    if variable("CARGO_CFG_TARGET_OS") != "linux" || !matches!(&*architecture, "x86_64" | "aarch64")
    {
        return Vec::new();
    }
    // `scripts/dist.sh` links its own, against an older glibc than this machine's.
    println!("cargo::rerun-if-env-changed=OPFLIP_SNAPSHOT_LIBRARY");
    if let Ok(path) = env::var("OPFLIP_SNAPSHOT_LIBRARY") {
        println!("cargo::rerun-if-changed={path}");
        return fs::read(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
    }
    for input in ["Cargo.toml", "Cargo.lock", "build.rs", "src"] {
        println!("cargo::rerun-if-changed=snapshot/{input}");
    }
    println!("cargo::rerun-if-changed=namespaces");
    // The JVM loads it, so it is for glibc even in a binary for musl.
    let target = format!("{architecture}-unknown-linux-gnu");
    // OUT_DIR is PROFILE/build/PACKAGE/out. Beside the profiles, one build serves them all.
    let folder = out_dir
        .ancestors()
        .nth(4)
        .unwrap_or(out_dir)
        .join("snapshot");
    let mut cargo = Command::new(variable("CARGO"));
    cargo
        .args(["build", "--release", "--locked", "--target", &target])
        .args(["--manifest-path", "snapshot/Cargo.toml", "--target-dir"])
        .arg(&folder)
        // The outer build holds the lock on its own.
        .env("CARGO_BUILD_BUILD_DIR", &folder);
    for name in OUTER_SETTINGS {
        cargo.env_remove(name);
    }
    run(
        &mut cargo,
        &format!("the snapshot library, which needs Rust's {target} target"),
    );
    fs::read(folder.join(target).join("release/libopflip_snapshot.so"))
        .expect("cargo built the library")
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"))
}

fn run(command: &mut Command, product: &str) {
    let program = command.get_program().display().to_string();
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot build {product}: {program}: {error}"));
    assert!(
        output.status.success(),
        "cannot build {product}:\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}
