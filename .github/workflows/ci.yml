name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0

jobs:
  checks:
    name: ${{ matrix.stages }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        stages:
          - format clippy docs features packages no_std scripts
          - instructions
          - playground
          - integrations
          - new_game
          - bindings
          - targets
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run ${{ matrix.stages }}

  native:
    name: tests on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: .ci/run tests
      - run: cargo test --locked --release -p fp-verify

  mobile:
    name: compiles for ${{ matrix.target }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: aarch64-linux-android }
          - { os: ubuntu-24.04, target: armv7-linux-androideabi }
          - { os: macos-latest, target: aarch64-apple-ios }
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add ${{ matrix.target }}
      - run: cargo build --locked -p fp-verify -p fp-rollback --target ${{ matrix.target }}
      - run: .ci/check-net ${{ matrix.target }}
        if: startsWith(matrix.target, 'aarch64')
