#!/bin/sh
# Checks the GitHub Actions workflows with actionlint: the one on PATH, or one that it fetches.
set -eu
cd "$(dirname "$0")/.."
version=1.7.12
home=$PWD/target/actionlint-$version
# With the ShellCheck of lint-scripts.sh, it checks the workflows' scripts too.
PATH=$PATH:$home/bin:$PWD/target/lint-venv/bin

if ! command -v actionlint >/dev/null && ! scripts/conda-forge.sh "$home" "actionlint=$version"; then
    system=$(uname -s | tr '[:upper:]' '[:lower:]')_$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')
    mkdir -p "$home/bin"
    curl --fail --location --silent --show-error \
        "https://github.com/rhysd/actionlint/releases/download/v$version/actionlint_${version}_$system.tar.gz" |
        tar -xzf - -C "$home/bin" actionlint
fi
actionlint .github/workflows/*.yml recipes/*.yml
