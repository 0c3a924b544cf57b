//! What is built from `java-agent/`.

/// The constants and enums of `Protocol.java`.
pub mod protocol {
    include!(concat!(env!("OUT_DIR"), "/protocol.rs"));
}

/// The worker loop and the test-framework adapters, for `-javaagent`.
pub const AGENT_JAR: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/agent/opflip.jar"));

/// What instrumented classes call, for the boot class path.
pub const RUNTIME_JAR: &[u8] =
    include_bytes!(concat!(env!("OUT_DIR"), "/agent/opflip-runtime.jar"));

/// What notes the tests that a build runs.
pub const RECORDER_JAR: &[u8] =
    include_bytes!(concat!(env!("OUT_DIR"), "/agent/opflip-recorder.jar"));
