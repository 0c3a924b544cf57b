#!/bin/sh
# Runs clippy on the code for the other systems that are released.
set -eu
cd "$(dirname "$0")/.."
targets="aarch64-unknown-linux-musl x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-gnu"
# shellcheck disable=SC2086
rustup --quiet target add $targets aarch64-unknown-linux-gnu

# Nothing is linked, so the dependencies' C need not be compiled, nor the library that is embedded.
export TARGET_CC=true TARGET_CXX=true TARGET_AR=true OPFLIP_SNAPSHOT_LIBRARY=/dev/null
# shellcheck disable=SC2046,SC2086
cargo clippy --locked $(printf -- '--target %s ' $targets) -- -D warnings
