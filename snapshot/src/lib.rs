//! The native half of `dev.opflip.runtime.Snapshots`: copies a running HotSpot with all its threads.
//! `docs/snapshots.md` gives the outline.
//!
//! Nearly all of this runs while the other threads are parked wherever they were, perhaps inside
//! `malloc`. So it must use nothing of libc that allocates or locks: no `read_dir`, no `strerror`
//! (the `Display` of an OS error), no thread-local (`HashMap`).

#![cfg(all(
    target_os = "linux",
    target_env = "gnu",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]

mod control;
mod isolation;
mod launcher;
mod objects;
mod server;
mod sys;
mod take;
mod threads;

use jni::EnvUnowned;
use jni::errors::{Error, ThrowRuntimeExAndDefault};
use jni::objects::{JClass, JString};
use jni::sys::{jboolean, jint};
use opflip_namespaces::{procfs, refusal};

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// Returns null, or why this process can never be copied.
// SAFETY: JNI reserves the name for this method.
#[unsafe(no_mangle)]
extern "system" fn Java_dev_opflip_runtime_Snapshots_prepare<'frame>(
    mut env: EnvUnowned<'frame>,
    _class: JClass<'frame>,
    control_socket: JString<'frame>,
    channel_port: jint,
) -> JString<'frame> {
    env.with_env(|env| -> Result<_, Error> {
        match take::prepare(&control_socket.try_to_string(env)?, channel_port as u16) {
            Ok(()) => Ok(JString::default()),
            Err(refusal) => JString::from_str(env, refusal.in_words()),
        }
    })
    .resolve::<ThrowRuntimeExAndDefault>()
}

// SAFETY: JNI reserves the name for this method.
#[unsafe(no_mangle)]
extern "system" fn Java_dev_opflip_runtime_Snapshots_branch<'frame>(
    _env: EnvUnowned<'frame>,
    _class: JClass<'frame>,
) -> jboolean {
    take::take()
}
