#!/bin/sh
# Runs a command with a JDK on glibc 2.17, that of CentOS 7, as the tests' JDK and first on PATH.
# Needs Linux on x86-64, and an installer for conda-forge.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
glibc=2.17
jdk=17.0.18
home=$(dirname "$scripts")/target/jdk-$jdk-on-glibc-$glibc
system=$home/x86_64-conda-linux-gnu/sysroot
export OPFLIP_TEST_JDK="$home/lib/jvm" LOCPATH="$home/locales"

if [ ! -f "$home/ready" ]; then
    "$scripts/conda-forge.sh" "$home" "openjdk=$jdk" "sysroot_linux-64=$glibc" libgcc libstdcxx libzlib patchelf
    for program in "$OPFLIP_TEST_JDK"/bin/* "$OPFLIP_TEST_JDK/lib/jspawnhelper"; do
        # Not in place: the installer's cache has the same file under another name.
        "$home/bin/patchelf" --set-interpreter "$system/lib64/ld-$glibc.so" --output "$program.new" "$program"
        chmod +x "$program.new"
        mv "$program.new" "$program"
    done
    # The JDK looks here first.
    ln -s "$system"/lib64/*.so.* "$home/lib"
    # The tests' locale is younger than this glibc.
    mkdir "$LOCPATH"
    I18NPATH=$system/usr/share/i18n "$system/lib64/ld-$glibc.so" --library-path "$system/lib64" \
        "$system/usr/bin/localedef" --inputfile en_US --charmap UTF-8 "$LOCPATH/C.UTF-8"
    touch "$home/ready"
fi

"$OPFLIP_TEST_JDK/bin/java" -Xlog:os -version 2>&1 | grep "glibc $glibc"
PATH=$OPFLIP_TEST_JDK/bin:$PATH exec "$@"
