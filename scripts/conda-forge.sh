#!/bin/sh
# Installs packages from conda-forge, without their dependencies: conda-forge.sh FOLDER NAME=VERSION...
# Fails if this machine has no installer for it.
set -eu
folder=$1
shift
for installer in micromamba mamba conda; do
    if command -v "$installer" >/dev/null; then
        rm -rf "$folder"
        exec "$installer" create --yes --quiet --no-deps --prefix "$folder" --override-channels --channel conda-forge "$@"
    fi
done
exit 1
