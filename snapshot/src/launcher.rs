//! Gives opflip's agent to a `java` that a test starts through a script or another program.
//!
//! Those processes have this library in `LD_PRELOAD`. `JAVA_TOOL_OPTIONS` would do the same, but the
//! JVM announces it on standard error, which tests read.

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// One to a line. `src/jvm/worker/children.rs` sets it.
const ARGUMENTS: &str = "OPFLIP_JAVA_ARGUMENTS";
const PRELOAD: &str = "LD_PRELOAD";

// SAFETY: the dynamic linker calls each function of this section once, before `main`.
#[unsafe(link_section = ".init_array")]
#[used]
static ON_LOAD: extern "C" fn() = start_again_with_agent;

extern "C" fn start_again_with_agent() {
    let Some(arguments) = env::var_os(ARGUMENTS) else {
        return;
    };
    let is_java = |path: &std::path::PathBuf| path.ends_with("java");
    let Some(java) = env::current_exe().ok().filter(is_java) else {
        return;
    };
    let mut given = env::args_os();
    let mut command = Command::new(java);
    let lines = arguments.as_bytes().split(|&it| it == b'\n');
    command
        .arg0(given.next().unwrap_or_default())
        .args(lines.map(OsStr::from_bytes))
        .args(given)
        .env_remove(ARGUMENTS)
        .env_remove(PRELOAD);
    let libraries = env::var_os(PRELOAD).unwrap_or_default();
    let others = env::split_paths(&libraries).filter(|it| !it.ends_with("libopflip-snapshot.so"));
    let others = env::join_paths(others).ok().filter(|it| !it.is_empty());
    // If it fails, the JVM starts without the agent, and opflip says that it has not heard from it.
    let _ = command.envs(others.map(|it| (PRELOAD, it))).exec();
}
