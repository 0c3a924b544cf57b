#!/bin/sh
# Builds the binary that is released for a Rust target, in target/TARGET/release: dist.sh TARGET.
# Those for Linux and Windows can be built on any Linux. Those for macOS need Apple's SDK, and so a Mac.
set -eu
cd "$(dirname "$0")/.."
target=$1
rustup target add "$target"

case $target in
    *-linux-musl)
        # The binary is static, but the JVM loads this library, and with the oldest glibc that Rust supports.
        for_jvm=${target%musl}gnu
        folder=$(realpath -m "${CARGO_TARGET_DIR:-target}/dist-snapshot")
        rustup target add "$for_jvm"
        scripts/cargo-zig.sh zigbuild --locked --release --target "$for_jvm.2.17" \
            --manifest-path snapshot/Cargo.toml --target-dir "$folder"
        OPFLIP_SNAPSHOT_LIBRARY=$folder/$for_jvm/release/libopflip_snapshot.so \
            scripts/cargo-zig.sh zigbuild --locked --release --target "$target"
        ;;
    *-windows-gnu) scripts/cargo-zig.sh zigbuild --locked --release --target "$target" ;;
    *-apple-darwin) cargo build --locked --release --target "$target" ;;
    *)
        echo "$target is not released; .github/workflows/release.yml lists the targets that are" >&2
        exit 2
        ;;
esac
