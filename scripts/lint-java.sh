#!/bin/sh
# Runs Checkstyle on every Java file in the repository.
set -eu
cd "$(dirname "$0")/.."
setup=scripts/checkstyle
jars=$PWD/target/checkstyle

if ! cmp -s "$setup/pom.xml" "$jars/pom.xml"; then
    rm -rf "$jars"
    mvn --batch-mode --quiet --file "$setup/pom.xml" dependency:copy-dependencies -DoutputDirectory="$jars"
    cp "$setup/pom.xml" "$jars/pom.xml"
fi

git ls-files -z --cached --others --exclude-standard '*.java' |
    xargs -0 java -XX:TieredStopAtLevel=1 -cp "$jars/*" com.puppycrawl.tools.checkstyle.Main -c "$setup/rules.xml"
