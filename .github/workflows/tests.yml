name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  debian:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        script:
          - run
          - platforms neon
          - platforms no-avx2 compilers rebuild
          - platforms sanitizers
          - platforms oldest
          - platforms newest
          - platforms free-threaded
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/${{ matrix.script }}
