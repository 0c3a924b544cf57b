#!/bin/sh
# Tests both plugins with the given opflip binary: their unit tests, then real builds.
# Those use a repository in target/, so what `make install` published stays as it is.
# A second argument, maven or gradle, picks one plugin.
set -eu
binary=$1
only=${2:-}
cd "$(dirname "$0")/.."
repository=$PWD/target/test-repository
version=$("$binary" --version | cut -d ' ' -f 2)
export MAVEN_OPTS="${MAVEN_OPTS:--XX:TieredStopAtLevel=1}"

scripts/publish-binary.sh "$binary" -DlocalRepositoryPath="$repository"

if [ "$only" != gradle ]; then
    mvn --batch-mode --quiet --file maven-plugin package install:install-file -DlocalRepositoryPath="$repository" \
        -Dfile="$PWD/maven-plugin/target/opflip-maven-plugin-$version.jar" -DpomFile="$PWD/maven-plugin/pom.xml"
    mvn --batch-mode --file maven-plugin surefire:test -Dtest='*IT' \
        -Dopflip.repository="$repository" -Dopflip.version="$version"
fi

if [ "$only" != maven ]; then
    scripts/gradle.sh --project-dir gradle-plugin -Dmaven.repo.local="$repository" check testBuilds
fi
