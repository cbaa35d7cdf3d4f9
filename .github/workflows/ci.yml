name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest]
        node: [20, 22, 24]
        include:
          - os: macos-latest
            node: 24
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # The set-up script gets the real tools that some tests run with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
        env:
          HOOKWRIGHT_TEST_NETWORK: 1

  # The test suite needs a POSIX system, so this is the job that covers Windows.
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    env:
      HOOKWRIGHT_CLAUDE: ${{ github.workspace }}/node_modules/@anthropic-ai/claude-code/bin/claude.exe
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm pack
      - run: npm install --global ./hookwright-*.tgz
      - name: Install hooks in a new project, and prove them in the real Claude Code
        run: |
          git init "$RUNNER_TEMP/my project"
          cd "$RUNNER_TEMP/my project"
          hookwright add dangerous-commands protect-files session-context --yes
          hookwright validate --strict
          hookwright test --host
          hookwright skill install --yes
