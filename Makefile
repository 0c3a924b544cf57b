# Needs cargo, a JDK, Maven and Python 3.11 or later. Each target fetches whatever else it uses.

CARGO_TARGET_DIR ?= target
OPFLIP := $(abspath $(CARGO_TARGET_DIR))/release/opflip

.PHONY: demo test lint lint-rust lint-java lint-scripts release install benchmark

demo: release
	scripts/demo.sh "$(OPFLIP)"

test: lint
	cargo test --locked --no-fail-fast

lint: lint-rust lint-java lint-scripts

lint-rust:
	cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
	cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings

lint-java:
	scripts/lint-java.sh

lint-scripts:
	scripts/lint-scripts.sh

release:
	cargo build --locked --release

install:
	cargo install --locked --path .

# For example: make benchmark ARGS="cli math --threads 4"
benchmark: release
	python3 -m benchmark --opflip "$(OPFLIP)" $(ARGS)
