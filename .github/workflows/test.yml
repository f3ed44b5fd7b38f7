name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, command: .ci/run }
          - { system: windows-2025, command: cargo xtask test }
          - { system: macos-15, command: cargo xtask test }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/rust
      - uses: actions/cache@v5
        with:
          key: test-${{ matrix.system }}-${{ hashFiles('Cargo.lock', '.github/actions/rust/action.yml') }}
          path: |
            ~/.cargo/registry
            target
      - run: ${{ matrix.command }} --thorough
