#!/bin/sh
# Tests both plugins with the given opflip binary: their unit tests, then real builds.
# Those use a repository in target/, so what `make install` published stays as it is.
# A second argument, maven or gradle, picks one plugin.
set -eu
binary=$1
only=${2:-}
cd "$(dirname "$0")/.."
repository=$PWD/target/test-repository
log=$PWD/target/test-plugins.log
version=$("$binary" --version | cut -d ' ' -f 2)
export MAVEN_OPTS="${MAVEN_OPTS:--XX:TieredStopAtLevel=1}"

# A failed test quotes the whole log of its build, which buries the cause. This repeats it last.
with_causes() {
    { "$@" 2>&1 && printf '\nPassed\n'; } | tee "$log"
    [ "$(tail -n 1 "$log")" != Passed ] || return 0
    echo "The first causes in $log:"
    grep -E ' FAILED$|<<< |AssertionFailedError|BuildsIT\.java:|^ *(> [A-Z]|Caused by: |\[ERROR] +[A-Za-z])' "$log" |
        grep -Ev '> (Task :|Configure project |Run with |Get more help )' |
        sed 's/^ *//' | cut -c 1-240 | awk '!seen[substr($0, 1, 40)]++' | head -n 16
    return 1
}

scripts/publish-binary.sh "$binary" -DlocalRepositoryPath="$repository"

if [ "$only" != gradle ]; then
    mvn --batch-mode --quiet --file maven-plugin -Dcargo.profile=dev \
        package install:install-file -DlocalRepositoryPath="$repository" \
        -Dfile="$PWD/maven-plugin/target/opflip-maven-plugin-$version.jar" -DpomFile="$PWD/maven-plugin/pom.xml"
    maven4=4.0.0-rc-5
    [ -d "target/apache-maven-$maven4" ] ||
        mvn --batch-mode --quiet --file maven-plugin org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack \
            -Dartifact="org.apache.maven:apache-maven:$maven4:tar.gz:bin" -DoutputDirectory="$PWD/target" \
            -Dmdep.overWriteReleases
    with_causes mvn --batch-mode --file maven-plugin surefire:test -Dtest='*IT' \
        -Dopflip.maven4="$PWD/target/apache-maven-$maven4" \
        -Dopflip.repository="$repository" -Dopflip.version="$version"
fi

if [ "$only" != maven ]; then
    with_causes scripts/gradle.sh --project-dir gradle-plugin -Pcargo.profile=dev \
        -Dmaven.repo.local="$repository" check testBuilds
fi
