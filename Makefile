# Needs Rust 1.95 through rustup, a JDK, Maven, Python 3.11 and Node.js 20 or later. Each target fetches whatever else it uses.

CARGO_TARGET_DIR ?= target
OPFLIP := $(abspath $(CARGO_TARGET_DIR))/release/opflip
# With the tests, or their dependencies' features would have everything built again.
BUILD := cargo build --locked --bins --tests

.PHONY: demo test test-dist test-old-glibc test-wine dist lint-targets test-rust test-reports test-plugins test-neovim test-generated test-classes snapshot-cost fuzz lint lint-rust lint-java lint-scripts lint-web lint-workflows release install benchmark

demo: release
	scripts/demo.sh "$(OPFLIP)"

test: lint test-rust test-generated test-reports test-plugins

test-rust:
	cargo test --locked --no-fail-fast
	cargo test --locked --manifest-path snapshot/Cargo.toml --target-dir "$(CARGO_TARGET_DIR)/snapshot"

# Any number of generated projects: make test-generated SEEDS=1-500
SEEDS ?= 1-4
test-generated:
	$(BUILD)
	python3 -m tests.generated --opflip "$(abspath $(CARGO_TARGET_DIR))/debug/opflip" $(SEEDS)

# The binary that is released for a target: make dist TARGET=aarch64-unknown-linux-musl
TARGET ?= $(subst linux-gnu,linux-musl,$(shell rustc --print host-tuple))
DIST = $(abspath $(CARGO_TARGET_DIR))/$(TARGET)/release/opflip
dist:
	scripts/dist.sh $(TARGET)

# The end-to-end tests on what is released. All three take some of the tests: make test-wine TESTS="e2e::demo"
TEST_DIST = env OPFLIP_TEST_BINARY="$(DIST)" cargo test --locked --test main -- $(or $(TESTS),e2e::)
test-dist: dist
	$(TEST_DIST)

test-old-glibc: dist
	scripts/with-old-glibc.sh $(TEST_DIST)

test-wine:
	scripts/test-wine.sh $(TESTS)

# Reads, mutates and verifies any classes: make test-classes CLASSES=a.jar:b.jar LIBRARIES=c.jar SCOPE="--sample 50000"
test-classes:
	OPFLIP_TEST_CLASSES="$(CLASSES)" OPFLIP_TEST_LIBRARIES="$(LIBRARIES)" OPFLIP_TEST_SCOPE="$(SCOPE)" \
		cargo test --locked --test main the_given_classes -- --ignored --nocapture

snapshot-cost:
	cargo test --locked --manifest-path snapshot/Cargo.toml --target-dir "$(CARGO_TARGET_DIR)/snapshot" cost -- --ignored --nocapture

# Feeds damaged classes to the reader and the rewriter: make fuzz SECONDS=600
SECONDS ?= 60
fuzz:
	cargo fuzz --version >/dev/null 2>&1 || cargo install --locked cargo-fuzz
	javac -g -d fuzz/corpus/seeds testdata/bytecode/classic/*.java testdata/bytecode/modern/*.java
	for target in read rewrite; do cargo fuzz run -s none $$target fuzz/corpus/seeds -- -max_total_time=$(SECONDS) || exit; done

test-reports:
	$(BUILD)
	scripts/test-reports.sh "$(abspath $(CARGO_TARGET_DIR))/debug/opflip"

test-plugins:
	$(BUILD)
	scripts/test-plugins.sh "$(abspath $(CARGO_TARGET_DIR))/debug/opflip"

# The language server under a real editor, which comes from conda-forge unless it is on PATH.
test-neovim:
	$(BUILD)
	scripts/test-neovim.sh "$(abspath $(CARGO_TARGET_DIR))/debug/opflip"

lint: lint-rust lint-targets lint-java lint-scripts lint-web lint-workflows

lint-rust:
	cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
	cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo fmt --check --manifest-path snapshot/Cargo.toml
	cargo fmt --check --manifest-path namespaces/Cargo.toml
	cargo clippy --locked --package opflip-namespaces -- -D warnings
	cargo clippy --locked --all-targets --manifest-path snapshot/Cargo.toml --target-dir "$(CARGO_TARGET_DIR)/snapshot" -- -D warnings

lint-targets:
	scripts/lint-targets.sh

lint-java:
	scripts/lint-java.sh

lint-scripts:
	scripts/lint-scripts.sh

lint-web:
	scripts/npm-install.sh
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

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
	mvn --batch-mode --quiet --file maven-plugin install -Dmaven.test.skip
	python3 -m benchmark --opflip "$(OPFLIP)" $(ARGS)
