#!/bin/sh
# Checks every Python file with ruff and mypy, and every shell script with ShellCheck.
set -eu
cd "$(dirname "$0")/.."
venv=target/lint-venv
scripts/pip-install.sh "$venv" scripts/requirements.txt

files() {
    git ls-files -z --cached --others --exclude-standard "$@"
}

files '*.py' | xargs -0 "$venv/bin/ruff" format --config scripts/ruff.toml --no-cache --check
files '*.py' | xargs -0 "$venv/bin/ruff" check --config scripts/ruff.toml --no-cache
files '*.py' | xargs -0 "$venv/bin/mypy" --strict --cache-dir target/mypy-cache
files '*.sh' .ci/run | xargs -0 "$venv/bin/shellcheck"
