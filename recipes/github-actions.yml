# Mutation testing for a Maven project. Copy this to .github/workflows/, and set the repository
# variables OPFLIP_REPOSITORY (owner/name) and OPFLIP_VERSION (a release of it, such as 0.1.0).
#
# A pull request gets the mutants that it bears on. The main branch gets all, on four machines, and
# leaves the history from which the next pull requests start.
name: Mutation testing

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # The tests run in the checkout, so nothing that they could trip over goes there.
  HISTORY: /tmp/opflip/history.json
  GOAL: dev.opflip:opflip-maven-plugin:${{ vars.OPFLIP_VERSION }}:mutate

jobs:
  pull-request:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          # --since needs the commit at which the branch began.
          fetch-depth: 0
      - &java
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - &opflip
        name: Install opflip
        env:
          GH_TOKEN: ${{ github.token }}
          REPOSITORY: ${{ vars.OPFLIP_REPOSITORY }}
          VERSION: ${{ vars.OPFLIP_VERSION }}
        run: |
          gh release download "v$VERSION" --repo "$REPOSITORY" --pattern opflip-maven-repository.tar.gz --dir "$RUNNER_TEMP"
          mkdir -p ~/.m2/repository
          tar -xzf "$RUNNER_TEMP/opflip-maven-repository.tar.gz" -C ~/.m2/repository
      - uses: actions/cache/restore@v4
        with:
          path: ${{ env.HISTORY }}
          key: &key opflip-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: opflip-history-
      # opflip annotates the survivors' lines itself.
      - name: Judge what has changed
        run: >-
          mvn --batch-mode test-compile "$GOAL"
          -Dopflip.since="origin/$GITHUB_BASE_REF" -Dopflip.historyFile="$HISTORY"
          -Dopflip.outputFormats=html,markdown -Dopflip.aggregatedMutationThreshold=80
      # A missed gate is when these matter most.
      - &keep-history
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: ${{ env.HISTORY }}
          key: *key
      - &summary
        name: Show the summary
        if: ${{ !cancelled() && hashFiles('target/opflip-reports/summary.md') != '' }}
        run: cat target/opflip-reports/summary.md >>"$GITHUB_STEP_SUMMARY"
      - &report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: opflip-report
          path: target/opflip-reports/index.html
          overwrite: true

  # All shards must read the same history, even if another run saves one meanwhile.
  history:
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    outputs:
      key: ${{ steps.latest.outputs.cache-matched-key }}
    steps:
      - id: latest
        uses: actions/cache/restore@v4
        with:
          path: ${{ env.HISTORY }}
          key: *key
          restore-keys: opflip-history-
          lookup-only: true

  shard:
    needs: history
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        number: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - *java
      - *opflip
      - if: needs.history.outputs.key != ''
        uses: actions/cache/restore@v4
        with:
          path: ${{ env.HISTORY }}
          key: ${{ needs.history.outputs.key }}
          fail-on-cache-miss: true
      - name: Judge one share of the mutants
        env:
          SHARD: ${{ matrix.number }}/${{ strategy.job-total }}
        run: mvn --batch-mode test-compile "$GOAL" -Dopflip.shard="$SHARD" -Dopflip.historyFile="$HISTORY"
      - uses: actions/upload-artifact@v4
        with:
          name: opflip-shard-${{ matrix.number }}
          path: target/opflip-reports
          if-no-files-found: error
          overwrite: true

  merge:
    needs: shard
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - *java
      - *opflip
      - uses: actions/download-artifact@v5
        with:
          pattern: opflip-shard-*
          path: ${{ runner.temp }}/shards
      - name: Merge the shards, and apply the gates
        run: >-
          mvn --batch-mode test-compile "$GOAL"
          -Dopflip.mergeShards="$RUNNER_TEMP/shards" -Dopflip.historyFile="$HISTORY"
          -Dopflip.outputFormats=html,markdown -Dopflip.aggregatedMutationThreshold=80
      - *keep-history
      - *summary
      - *report
