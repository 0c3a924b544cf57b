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

mvn --batch-mode --quiet "$@" org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file -Dfile="$binary" \
    -DgroupId=dev.opflip -DartifactId=opflip -Dversion="$("$binary" --version | cut -d ' ' -f 2)" \
    -Dpackaging=exe -Dclassifier="$os-$architecture" -DgeneratePom=true
