name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  everything:
    name: make test (JDK ${{ matrix.jdk }})
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        jdk: [17, 21]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.jdk }}
          cache: maven
      - name: Allow user namespaces, which the sandbox and snapshots need
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: make test

  install:
    name: Install and use (${{ matrix.runner }})
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15, windows-2025]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: cargo build --locked
      - run: scripts/publish-binary.sh target/debug/opflip
      - run: mvn --batch-mode --file maven-plugin install -Dcargo.profile=dev
      - run: mvn --batch-mode --file examples/admission test-compile dev.opflip:opflip-maven-plugin:mutate
