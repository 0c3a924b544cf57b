# For a tag such as v0.1.0: drafts a release with the binaries, and with a Maven repository that
# holds them and both plugins.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: x86_64-pc-windows-gnu, runner: ubuntu-24.04, ending: .exe }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: make dist TARGET=${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/${{ matrix.target }}/release/opflip${{ matrix.ending }}
          if-no-files-found: error

  # No binary is released before it has run on its own system.
  try:
    needs: build
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-pc-windows-gnu, runner: windows-2025 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: built
      - run: chmod +x built/opflip*
      - name: Check that the tag names this version
        run: test "$(built/opflip --version)" = "opflip ${GITHUB_REF_NAME#v}"
      - run: scripts/demo.sh "$PWD/built/opflip"
      - name: Run the end-to-end tests
        if: runner.os == 'Linux'
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          OPFLIP_TEST_BINARY="$PWD/built/opflip" cargo test --locked --test main e2e::
      - run: scripts/publish-binary.sh built/opflip -DlocalRepositoryPath=repository
      - uses: actions/upload-artifact@v4
        with:
          name: repository-${{ matrix.target }}
          path: repository
          if-no-files-found: error

  release:
    needs: [test, try]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v5
        with:
          pattern: repository-*
          path: repository
          merge-multiple: true
      - name: Add the plugins
        run: |
          mvn --batch-mode --file maven-plugin deploy -Dmaven.test.skip \
            -DaltDeploymentRepository="release::file://$PWD/repository"
          scripts/gradle.sh --project-dir gradle-plugin -Dmaven.repo.local="$PWD/repository" publishToMavenLocal
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir assets
          cp repository/dev/opflip/opflip/*/*.exe assets
          tar -czf assets/opflip-maven-repository.tar.gz -C repository dev
          (cd assets && sha256sum opflip-* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes assets/*
