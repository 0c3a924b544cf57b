#!/bin/sh
# Prints the path of Chromium: $CHROMIUM, the one on PATH, or one that it installs.
set -eu
cd "$(dirname "$0")/.."

for name in ${CHROMIUM:+"$CHROMIUM"} chromium google-chrome chromium-browser; do
    command -v "$name" && exit
done
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq >&2
    apt-get install -qq --yes --no-install-recommends chromium fonts-liberation >&2
    command -v chromium
else
    node_modules/.bin/playwright-core install --no-shell chromium >&2
    node --print 'require("playwright-core").chromium.executablePath()'
fi
