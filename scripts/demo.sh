#!/bin/sh
# Mutation-tests the bundled example with the given opflip binary.
set -eu
opflip=$1
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root/examples/admission"

mvn --batch-mode --quiet test-compile dependency:build-classpath -Dmdep.outputFile=target/class-path.txt

set -x
"$opflip" run target/classes --tests target/test-classes --class-path @target/class-path.txt \
    --sources src/main/java --report-dir "$root/opflip-reports"
