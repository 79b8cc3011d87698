name: CI

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/cache@v4
        with:
          path: .cache
          key: test-${{ matrix.os }}-${{ hashFiles('Makefile', '.ci/fetch-*', 'embeddings/catalog.go') }}
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os == 'macOS'
        run: make test

  # Most tests need a POSIX shell and Unix paths, so Windows runs those that do not, and the program itself.
  test-windows:
    runs-on: windows-2022
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go test ./segment ./core/memory ./core/internal/{compare,phrase,redact} ./internal/{clip,i18n,queue}
      - run: go test ./internal/atomicfile -run 'Reader|Retrying'
      - run: go build -o bin/ . ./cmd/jiyi-hook
      - name: A session is given a memory
        env:
          JIYI_HOME: ${{ runner.temp }}\jiyi data
          CLAUDE_CONFIG_DIR: ${{ runner.temp }}\claude
        run: |
          bin/jiyi.exe add --pin "Deploys go through staging"
          bin/jiyi.exe stop
          jq -n --arg cwd "$GITHUB_WORKSPACE" '{session_id: "one", hook_event_name: "SessionStart", source: "startup", cwd: $cwd}' >start.json
          bin/jiyi.exe flush
          bin/jiyi.exe hook <start.json | grep "Deploys go through staging"
          jq '.session_id = "two"' start.json | bin/jiyi-hook.exe | grep "Deploys go through staging"
          bin/jiyi.exe stop

  archive:
    if: github.ref_type == 'tag'
    needs: [test, test-windows]
    strategy:
      matrix:
        # The oldest of each, since a binary needs the C library that it was built with.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
          cache: false
      - run: make dist VERSION="$GITHUB_REF_NAME"
      - run: sh install.sh --prefix "$RUNNER_TEMP/prefix" --no-init dist
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: dist/*.tar.gz
          if-no-files-found: error

  archive-windows:
    if: github.ref_type == 'tag'
    needs: [test, test-windows]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
          cache: false
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y --no-install-recommends gcc-mingw-w64-x86-64-win32
      - run: make dist-windows VERSION="$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: archive-windows
          path: dist/*.tar.gz
          if-no-files-found: error

  release:
    needs: [archive, archive-windows]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: .ci/dist-index dist "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
