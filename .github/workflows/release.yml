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

  binary:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      matrix:
        # Linux builds are static, so that they run on any distribution.
        include:
          - { classifier: linux-x86_64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { classifier: linux-aarch_64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { classifier: osx-x86_64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { classifier: osx-aarch_64, runner: macos-15, target: aarch64-apple-darwin }
          - { classifier: windows-x86_64, runner: windows-2025, target: x86_64-pc-windows-msvc }
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Check that the tag names this version
        run: test "$("target/$TARGET/release/opflip" --version)" = "opflip ${GITHUB_REF_NAME#v}"
      - run: scripts/publish-binary.sh "target/$TARGET/release/opflip" -DlocalRepositoryPath=repository
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.classifier }}
          path: repository
          if-no-files-found: error

  release:
    needs: [test, binary]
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
