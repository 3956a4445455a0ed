name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    # .ci/run expects Debian, where Chromium is an ordinary package.
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
            install-tesseract: brew install tesseract
          - os: windows-latest
            install-tesseract: choco install tesseract --no-progress
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      # Line ends are left as they are, since some tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          cache: pip
      - run: ${{ matrix.install-tesseract }}
      - run: python -m pip install -e ".[test]"
      - name: Solve a photo with each reader
        shell: bash
        run: |
          sudokulens solve sample_images/newspaper.jpg
          sudokulens read sample_images/newspaper.jpg --ocr both
      - name: Run the tests
        run: python -m pytest -n auto --ignore tests/page
        env:
          # Without this, a test fails instead of skipping where its program is not on PATH.
          CI: ""
