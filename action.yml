name: pragrank accuracy gate
description: Builds reproduce, runs your commands with it, and fails if their results are worse than a baseline.

inputs:
  run:
    description: Bash commands that make the results, with reproduce on the PATH.
    required: true
  baseline:
    description: The file that `reproduce check --update` wrote.
    default: baseline.json
  out:
    description: The folder of the results. JUnit XML is written there, as check.xml.
    default: out
  check-flags:
    description: Further flags for `reproduce check`, separated by spaces, such as --every-turn.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false # its key can be made only of files in the user's repository
    - name: Build reproduce
      shell: bash
      env:
        GOWORK: "off"
      run: |
        go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/pragrank/" ./cmd/reproduce
        echo "$RUNNER_TEMP/pragrank" >>"$GITHUB_PATH"
    - name: Make the results
      shell: bash
      env:
        COMMANDS: ${{ inputs.run }}
      run: bash -e -o pipefail -c "$COMMANDS"
    - name: Hold them to the baseline
      shell: bash
      env:
        BASELINE: ${{ inputs.baseline }}
        OUT: ${{ inputs.out }}
        FLAGS: ${{ inputs.check-flags }}
      run: |
        set -f # FLAGS is split into words, which are no patterns
        reproduce check --out "$OUT" --baseline "$BASELINE" \
          --junit "$OUT/check.xml" --summary "$GITHUB_STEP_SUMMARY" $FLAGS
