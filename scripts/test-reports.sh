#!/bin/sh
# Runs the given opflip binary on a small project, and hands its reports to the programs that read
# them: Chromium, PIT's aggregator, the plugins of Jenkins and SonarQube, Stryker's viewer, and the schemas.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
export OPFLIP="$1" JARS="$root/target/report-jars" PROJECT="$root/target/report-project"
export REPORTS="$PROJECT/opflip-reports"

scripts/npm-install.sh
scripts/chromium.sh >/dev/null
if ! cmp -s tests/reports/pom.xml "$JARS/pom.xml"; then
    rm -rf "$JARS"
    mvn --batch-mode --quiet --file tests/reports/pom.xml dependency:copy-dependencies -DoutputDirectory="$JARS"
    cp tests/reports/pom.xml "$JARS/pom.xml"
fi

rm -rf "$PROJECT"
cp -R testdata/reports "$PROJECT"
cd "$PROJECT"
# As an editor on Windows might save it.
till=src/main/java/shop/till/Till.java
awk '{ gsub(/    /, "\t"); printf "%s\r\n", $0 }' "$root/testdata/reports/$till" >"$till"
junit=$(printf '%s:' "$JARS"/junit-*.jar "$JARS"/hamcrest-*.jar)
javac -g -encoding UTF-8 -d classes src/main/java/shop/*/*.java
javac -g -encoding UTF-8 -d test-classes -cp "${junit}classes" src/test/java/shop/*.java
set -- run classes --tests test-classes --class-path "${junit%:}" --sources src/main/java --system-property key=open-sesame
GITHUB_ACTIONS=true "$OPFLIP" "$@" >run.log
"$OPFLIP" report "$REPORTS" --output-formats csv,linecoverage,stryker,sarif,markdown >/dev/null
"$OPFLIP" "$@" --full-mutation-matrix --with-history --report-dir matrix --quiet >/dev/null

# The reports as Maven leaves them in a build of two modules, and after a change to no code.
git init --quiet
git add src
git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet --message Start
"$OPFLIP" "$@" --since HEAD --report-dir unchanged/target/opflip-reports --quiet >/dev/null
for module in till stock; do
    "$OPFLIP" "$@" --target-classes "shop.$module.*" --output-formats linecoverage \
        --report-dir "modules/$module/target/opflip-reports" --quiet >/dev/null
done
"$OPFLIP" merge modules/*/target/opflip-reports --output-formats linecoverage \
    --report-dir modules/target/opflip-reports --quiet >/dev/null

cd "$root"
node --test --test-reporter=spec tests/reports/*.test.js
