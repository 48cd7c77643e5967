#!/usr/bin/env bash
# Runs the review once and renders it. Fetched text goes to files, never to the log, where a line can be a command.
set -euo pipefail
reverify=$RUNNER_TEMP/reverify-bin/reverify
reports=$RUNNER_TEMP/reverify-report
mkdir -p "$reports"

# Each job of a matrix needs an artifact and a branch of its own.
suffix=
((${JOB_TOTAL:-1} < 2)) || suffix=-$JOB_INDEX
printf 'suffix=%s\nartifact=reverify-report%s\n' "$suffix" "$suffix" >>"$GITHUB_OUTPUT"

work=--write-log
if [[ $CHECK == true ]]; then
  work=--only=setup
  [[ $CONFIG != reverify.yaml || -e $CONFIG ]] || CONFIG=
fi

code=0
"$reverify" run --config="$CONFIG" --claude="$CLAUDE" "$work" --format=json >"$reports/report.json" 2>"$reports/errors.txt" || code=$?

if [[ $code != [013] ]]; then
  echo "status=broken" >>"$GITHUB_OUTPUT"
  echo "reverify broke with exit code $code, so nothing was checked. The cause is in the job's log." >>"$GITHUB_STEP_SUMMARY"
  token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  printf '::stop-commands::%s\n%s\n::%s::\n' "$token" "$(cat "$reports/errors.txt")" "$token"
  exit 0
fi

render() { "$reverify" report --config="$CONFIG" --format="$1"; }
render md >"$reports/report.md"
render html >"$reports/report.html"
render summary | tee "$reports/summary.md" >>"$GITHUB_STEP_SUMMARY"
render outputs >>"$GITHUB_OUTPUT"
render annotations
