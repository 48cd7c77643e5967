#!/usr/bin/env bash
# A broken run always fails the job. Drift is the job's normal product, and fails it only on request or in a check.
set -euo pipefail
case $STATUS in
clean) ;;
incomplete) echo "::warning title=reverify: incomplete::Something could not be checked; see the job summary." ;;
drift)
  echo "::warning title=reverify: drift::There are findings; see the job summary."
  [[ $FAIL_ON_DRIFT != true && $CHECK != true ]]
  ;;
*)
  echo "::error title=reverify: broken::The review did not run, so this says nothing about your setup."
  exit 1
  ;;
esac
