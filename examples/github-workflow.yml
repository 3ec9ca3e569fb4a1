# Fails a pull request that makes a ranking worse. Copy it to .github/workflows/,
# and put your own files in place of those in examples/. See docs/check.md.
name: accuracy

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Build
        run: go build ./cmd/reproduce
      - name: Replay the log against the ranking
        run: >-
          ./reproduce replay --lexicon examples/lexicon.csv --log examples/log.csv
          --listener L1 --ranking mine=examples/ranking.txt
      - name: Hold it to the baseline
        run: >-
          ./reproduce check --baseline examples/baseline.json
          --junit out/check.xml --summary "$GITHUB_STEP_SUMMARY"
      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: |
            out/report.html
            out/check.xml
