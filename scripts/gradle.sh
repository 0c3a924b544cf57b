#!/bin/sh
# Runs Gradle 8 or later with the given arguments: $GRADLE, or the one on PATH, or one that it fetches.
set -eu
version=9.3.1
root=$(cd "$(dirname "$0")/.." && pwd)
home=$root/target/gradle-$version

is_suitable() {
    "$1" --version 2>/dev/null | grep -Eq '^Gradle ([89]|[1-9][0-9])\.'
}

fetch() {
    "$root/scripts/conda-forge.sh" "$home" "gradle=$version" && return
    mkdir -p "$home"
    curl --fail --location --silent --show-error --output "$home.zip" \
        "https://services.gradle.org/distributions/gradle-$version-bin.zip"
    (cd "$home/.." && jar xf "$home.zip")
    rm "$home.zip"
    chmod +x "$home/bin/gradle"
}

if [ -z "${GRADLE:-}" ]; then
    GRADLE=$home/bin/gradle
    if [ ! -x "$GRADLE" ]; then
        if is_suitable gradle; then GRADLE=gradle; else fetch >&2; fi
    fi
fi
exec "$GRADLE" --no-daemon --console=plain "$@"
