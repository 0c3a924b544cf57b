#!/bin/sh
# Runs clippy on the code for the other systems that are released.
set -eu
cd "$(dirname "$0")/.."
set -- aarch64-unknown-linux-musl x86_64-apple-darwin aarch64-apple-darwin
windows=x86_64-pc-windows-gnu
arm64_jvm=aarch64-unknown-linux-gnu
rustup target add "$@" "$windows" "$arm64_jvm"

# Nothing is linked, so the dependencies' C need not be compiled.
export TARGET_CC=true TARGET_CXX=true TARGET_AR=true CARGO_INCREMENTAL=0
cargo clippy --locked --target "$1" --target "$2" --target "$3" --target "$windows" -- -D warnings
# Only these tests are built for another system, by test-wine.sh.
cargo clippy --locked --target "$windows" --test main -- -D warnings
cargo clippy --locked --target "$arm64_jvm" --manifest-path snapshot/Cargo.toml \
    --target-dir "${CARGO_TARGET_DIR:-target}/snapshot" -- -D warnings
