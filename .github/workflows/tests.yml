name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1" # weekly, to hear of a release that breaks the book

permissions:
  contents: read

jobs:
  make:
    name: ${{ matrix.targets }} (${{ matrix.python }})
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", targets: lint test test-mutations }
          - { python: "3.12", targets: test }
          - { python: "3.13", targets: test }
          - { python: "3.11", targets: test-lowest }
          - { python: "3.13", targets: test-newest }
          - { python: "3.11", targets: test-install }
          - { python: "3.11", targets: test-interop }
          - { python: "3.11", targets: test-browser }
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: sudo apt-get update && sudo apt-get install -y libgl1 fonts-noto-cjk
      - run: make ${{ matrix.targets }}
      - if: matrix.targets == 'test-browser'
        uses: actions/upload-artifact@v4
        with:
          name: site-and-pdf
          path: |
            build/site
            build/yoloaug.pdf

  conda:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: make test-conda CONDA=micromamba
