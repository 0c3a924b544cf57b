//! Real JVMs, copied through opflip's client. `SNAPSHOT_JAVA_HOME` names another JDK than the one
//! on the path, and `SNAPSHOT_JVM_FLAGS` replaces the flags for its collector and heap.

#![cfg(target_os = "linux")]

#[allow(dead_code)]
#[path = "../../../src/jvm/snapshot.rs"]
mod client;
mod lifetimes;
mod objects;
mod refusals;
mod stress;
mod test_jvm;
