name: reverify
description: Check a Claude Code setup against the latest build, and keep one pull request with the log entry
inputs:
  config:
    description: The config's path in the repository
    default: reverify.yaml
  claude:
    description: The build to check, as a version, latest or stable
    default: latest
  check:
    description: Only check the setup as it stands, as for a pull request. That needs no config or baseline, and findings fail the job.
    default: "false"
  pull-request:
    description: Whether to keep a pull request with the log entry
    default: "true"
  fail-on-drift:
    description: Whether findings fail the job, as a broken run always does
    default: "false"
  token:
    description: The token for the pull request; the review itself never sees it
    default: ${{ github.token }}
outputs:
  status:
    description: clean, drift (findings), incomplete (something was not checked) or broken (no report)
    value: ${{ steps.review.outputs.status }}
  version:
    description: The version that was checked
    value: ${{ steps.review.outputs.version }}
  artifact:
    description: The name of the artifact with the reports
    value: ${{ steps.review.outputs.artifact }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v7
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build reverify
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/reverify-bin/" ./cmd/reverify
    - name: Review
      id: review
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/review.sh"
      env:
        CONFIG: ${{ inputs.config }}
        CLAUDE: ${{ inputs.claude }}
        CHECK: ${{ inputs.check }}
        JOB_INDEX: ${{ strategy.job-index }}
        JOB_TOTAL: ${{ strategy.job-total }}
    - uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.review.outputs.artifact }}
        path: ${{ runner.temp }}/reverify-report
    - name: Keep the pull request up to date
      if: inputs.pull-request == 'true' && inputs.check != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/pull-request.sh"
      env:
        GH_TOKEN: ${{ inputs.token }}
        STATUS: ${{ steps.review.outputs.status }}
        VERSION: ${{ steps.review.outputs.version }}
        BASELINE: ${{ steps.review.outputs.baseline }}
        SUFFIX: ${{ steps.review.outputs.suffix }}
        LOG: ${{ steps.review.outputs.log }}
    - name: Conclude
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/conclude.sh"
      env:
        STATUS: ${{ steps.review.outputs.status }}
        CHECK: ${{ inputs.check }}
        FAIL_ON_DRIFT: ${{ inputs.fail-on-drift }}
