#!/bin/sh
# Installs one package from conda-forge, without its dependencies: conda-forge.sh FOLDER NAME=VERSION.
# Fails if this machine has no installer for it.
set -eu
for installer in micromamba mamba conda; do
    if command -v "$installer" >/dev/null; then
        rm -rf "$1"
        exec "$installer" create --yes --quiet --no-deps --prefix "$1" --override-channels --channel conda-forge "$2"
    fi
done
exit 1
