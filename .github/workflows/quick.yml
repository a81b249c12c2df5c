# The quick tests run on each system that the README names, and the browser tests on Linux.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --prefer-binary -r requirements-dev.txt
      - run: python -m pytest --numprocesses auto --dist loadgroup -m "not browser and not slow"
        env:
          # The downloaded sets are not here, so the tests that need them may skip.
          CI: ""
          OMP_NUM_THREADS: "1"

  browser:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --prefer-binary -r requirements-dev.txt
      - run: python -m playwright install --with-deps chromium
      - run: python -m pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder -m browser
        env:
          CI: ""
          OMP_NUM_THREADS: "1"
