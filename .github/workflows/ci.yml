name: CI

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container:
      # Formatters and linters change their verdicts between releases, so theirs is fixed.
      image: debian:12
      # Programs are measured with address randomisation off, which the default profile forbids.
      options: --security-opt seccomp=unconfined
    steps:
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v6
      - run: make lint test test-sanitized test-page test-runtimes

  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - name: Compare with the pull request's base, or with the baseline
        env:
          # The label accepts a regression that is meant: the committed baseline then decides.
          BASE_SHA: ${{ !contains(github.event.pull_request.labels.*.name, 'new-baseline') && github.event.pull_request.base.sha || '' }}
        run: make check BASE="$BASE_SHA"
      - name: Write the job summary
        if: ${{ !cancelled() && hashFiles('build/check/comparison.md') != '' }}
        run: cat build/check/comparison.md >> "$GITHUB_STEP_SUMMARY"
      - name: Measure and draw the report
        if: ${{ !cancelled() }}
        run: make bench
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: report
          path: results/latest
