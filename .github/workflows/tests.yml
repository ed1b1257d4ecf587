# Runs the tests. UNTRIED: it passes actionlint, but has never run on GitHub.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  locked:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, command: scripts/test }
          - { os: windows-latest, command: scripts/test --quick }
          - { os: macos-latest, command: scripts/test --quick }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # The tests of updating build an earlier release, or are skipped.
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: ${{ matrix.command }}

  # What `pip install` gives, since it reads no lock file.
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14" # The newest NumPy has left 3.11 behind.
      - run: python scripts/fetch_uv.py .tools/uv
      - run: .tools/uv lock --upgrade
      # The kernel uses Numba's internals. It goes first, so that a new lint rule cannot hide a break.
      - run: .tools/uv run --group dev pytest tests/kernel
      - run: scripts/test
