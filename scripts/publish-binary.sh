#!/bin/sh
# Installs the given opflip binary in a local Maven repository, as the artifact that the plugins resolve.
# Further arguments go to Maven, such as -Dmaven.repo.local=DIR.
set -eu
binary=$1
shift

# The same names as Binary.classifier in plugin-common.
case $(uname -s) in
    Darwin) os=osx ;;
    MINGW* | MSYS* | CYGWIN*) os=windows ;;
    *) os=$(uname -s | tr '[:upper:]' '[:lower:]') ;;
esac
case $(uname -m) in
    arm64 | aarch64) architecture=aarch_64 ;;
    amd64) architecture=x86_64 ;;
    *) architecture=$(uname -m) ;;
esac

# Gradle ignores a local module that lacks its main file, unless it is packaged as a POM.
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cat >"$folder/pom.xml" <<POM
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.opflip</groupId>
  <artifactId>opflip</artifactId>
  <version>$("$binary" --version | cut -d ' ' -f 2)</version>
  <packaging>pom</packaging>
</project>
POM
cp "$binary" "$folder/opflip.exe"

mvn --batch-mode --quiet "$@" org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file \
    -Dfile="$folder/opflip.exe" -DpomFile="$folder/pom.xml" -Dpackaging=exe -Dclassifier="$os-$architecture"
