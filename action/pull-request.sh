#!/usr/bin/env bash
# Keeps one pull request, from one branch, whose only change is the newest log entry.
set -euo pipefail
[[ $STATUS != broken ]] || exit 0
branch=reverify/weekly$SUFFIX
base=${GITHUB_BASE_REF:-$GITHUB_REF_NAME}
bot='github-actions[bot]'
body=$RUNNER_TEMP/reverify-report/summary.md
title="Re-review against Claude Code ${VERSION:-(version unknown)}: $STATUS"

remote() { git -c credential.helper= -c 'credential.helper=!gh auth git-credential' "$@"; }
number=$(gh pr list --head "$branch" --state open --json number,isCrossRepository --jq 'map(select(.isCrossRepository | not))[0].number // empty')

if [[ $STATUS == clean && $VERSION == "$BASELINE" ]]; then
  [[ -z $number ]] || gh pr close "$number" --comment "The baseline is up to date."
  exit 0
fi

if [[ -n $number ]] && remote fetch --quiet origin "$branch" && [[ $(git log -1 --format=%an FETCH_HEAD) != "$bot" ]]; then
  echo "::notice title=reverify::The pull request has someone's own commits, so only its description was updated."
else
  git switch --quiet --force-create "$branch"
  if [[ -n ${GITHUB_BASE_REF:-} ]]; then # the checkout is a pull request's merge, whose changes are not ours to propose
    remote fetch --quiet origin "$base"
    git reset --quiet FETCH_HEAD
  fi
  git add -- "$LOG"
  if git diff --cached --quiet -- "$LOG"; then
    exit 0 # this entry is merged already
  fi
  git -c user.name="$bot" -c user.email="41898282+$bot@users.noreply.github.com" commit --quiet --message "$title" -- "$LOG"
  remote push --quiet --force origin "$branch"
fi

if [[ -n $number ]]; then
  gh pr edit "$number" --title "$title" --body-file "$body"
else
  gh pr create --head "$branch" --base "$base" --title "$title" --body-file "$body"
fi
