# Needs cargo, a JDK, Maven and Python 3.11 or later. Each target fetches whatever else it uses.

CARGO_TARGET_DIR ?= target
OPFLIP := $(abspath $(CARGO_TARGET_DIR))/release/opflip

.PHONY: demo test test-rust test-plugins lint lint-rust lint-java lint-scripts lint-workflows release install benchmark

demo: release
	scripts/demo.sh "$(OPFLIP)"

test: lint test-rust test-plugins

test-rust:
	cargo test --locked --no-fail-fast

test-plugins:
	cargo build --locked
	scripts/test-plugins.sh "$(abspath $(CARGO_TARGET_DIR))/debug/opflip"

lint: lint-rust lint-java lint-scripts lint-workflows

lint-rust:
	cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
	cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings

lint-java:
	scripts/lint-java.sh

lint-scripts:
	scripts/lint-scripts.sh

lint-workflows:
	scripts/lint-workflows.sh

release:
	cargo build --locked --release

install: release
	cargo install --locked --path . --target-dir "$(CARGO_TARGET_DIR)"
	scripts/publish-binary.sh "$(OPFLIP)"
	mvn --batch-mode --quiet --file maven-plugin install -Dmaven.test.skip
	scripts/gradle.sh --quiet --project-dir gradle-plugin publishToMavenLocal

# For example: make benchmark ARGS="cli math --threads 4"
benchmark: release
	python3 -m benchmark --opflip "$(OPFLIP)" $(ARGS)
