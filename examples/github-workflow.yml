# Fails a pull request that makes a ranking worse. Copy it to .github/workflows/ in the
# repository that has your lexicon, log, ranking and baseline. In place of OWNER/pragrank@main,
# write where pragrank is kept, and a commit. See docs/check.md.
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
      - uses: OWNER/pragrank@main
        with:
          run: reproduce replay --lexicon lexicon.csv --log log.csv --listener L1 --ranking mine=ranking.txt
          baseline: baseline.json
      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: |
            out/report.html
            out/check.xml
