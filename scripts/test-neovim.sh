#!/bin/sh
# Has a headless Neovim use the given opflip binary as its language server, on the demo's project.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
PATH=$(dirname "$1"):$root/target/neovim/bin:$PATH
command -v nvim >/dev/null ||
    micromamba create --yes --quiet --prefix target/neovim --override-channels --channel conda-forge nvim=0.12.2

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp -R examples/admission/pom.xml examples/admission/src "$project"
cd "$project"
mvn --batch-mode --quiet test-compile dependency:build-classpath -Dmdep.outputFile=libraries.txt
opflip run target/classes --tests target/test-classes --class-path @libraries.txt --sources src/main/java --quiet
cat >kill.sh <<'END'
sed -i.old 's/121/120/' src/test/java/example/RollerCoasterTest.java && mvn --batch-mode --quiet test-compile
END
nvim --headless -i NONE -u "$root/editors/neovim.lua" -c "luafile $root/tests/editors/neovim.lua"
