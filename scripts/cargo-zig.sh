#!/bin/sh
# Runs a command of cargo-zigbuild, which is cargo with Zig as the C compiler and linker for any target.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
venv=$scripts/../target/zig-venv
"$scripts/pip-install.sh" "$venv" "$scripts/zig-requirements.txt"
PATH=$venv/bin:$PATH exec cargo-zigbuild "$@"
