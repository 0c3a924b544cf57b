#!/bin/sh
# Runs the end-to-end tests on the binary that is released for Windows, under Wine with a Windows JDK.
# The arguments go to the tests, in place of the choice below. Needs Wine, unshare, ip and an installer for conda-forge.
set -eu
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu
jdk=17.0.18
home=$PWD/target/windows-jdk-$jdk
export WINEPREFIX="$PWD/target/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
# No downloads, menu entries or devices, and no desktop, which would hold the pipes of the process that started it.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,mountmgr.sys,explorer.exe='

if [ "${1:-}" = --without-network ]; then
    shift
    ip link set lo up
    trap 'wineserver -k' EXIT
    trap 'exit 130' INT TERM
    # Wine's own processes would otherwise start in a test's folder, and hold its pipes.
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    wineboot >/dev/null 2>&1
    # Wine would look for the label of drive Z: on the disk's device, and complain into the tests' output.
    touch "$WINEPREFIX/dosdevices/z::"
    random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$random" ] || target/zig-venv/bin/python-zig cc -target x86_64-windows-gnu -shared -o "$random" scripts/bcryptprimitives.c
    export OPFLIP_TEST_JDK="$home/Library/lib/jvm"
    WINEPATH=$(winepath --windows "$OPFLIP_TEST_JDK/bin") wine "$@"
    exit
fi

[ -d "$home/Library" ] || CONDA_SUBDIR=win-64 scripts/conda-forge.sh "$home" "openjdk=$jdk"
cargo test --locked --test main every_set_of_libraries_resolves
# Those need Git for Windows.
[ $# -gt 0 ] || set -- e2e:: --skip e2e::since::
scripts/dist.sh "$target"
export OPFLIP_TEST_BINARY="${CARGO_TARGET_DIR:-target}/$target/release/opflip.exe" OPFLIP_TEST_JDK_VERSION="$jdk"
# Apart from lint-targets.sh, which leaves the dependencies without their C.
CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="unshare --map-root-user --net scripts/test-wine.sh --without-network" \
    scripts/cargo-zig.sh test --locked --target "$target" --target-dir target/wine-tests --test main -- "$@"
