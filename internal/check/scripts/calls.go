package scripts

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/names"
	"reverify/internal/rehearsal/replay"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

const callsCheck = "calls"

// Calls judges the replays of a setup's calls of claude -p, and returns what accepting them would keep.
func Calls(replays []replay.Replay, accepted baseline.Rehearsal) (results []reports.Result, seen baseline.Rehearsal) {
	var j judge
	var left []string
	sound := 0
	for _, r := range replays {
		// The flags can hold a whole schema.
		key := fmt.Sprintf("%.4x", sha256.Sum256([]byte(strings.Join(r.Args(), " "))))
		before, now := accepted.Verdict(callsCheck, r.File, key), r.Verdict()
		at := setup.Use{File: r.File, Line: r.Line}
		switch flag, said := complaint(r); {
		case r.Err != nil:
			now = before
			j.report(reports.Result{
				ID: "call-not-replayed", Status: reports.Skipped, Noted: true,
				Message: "a call of `claude -p` was not checked: " + r.Err.Error(),
			}, at, "claude", "")
		case said != "":
			j.refusal(r, flag, said)
		case before != "" && before != now:
			j.results = append(j.results, reports.Result{
				ID: fmt.Sprintf("call:%s:%s", r.File, key), Subject: "claude -p", Status: reports.Review, UntilAccepted: true,
				Message: "with one subagent, a call of `claude -p` " + now + ", which is new",
				Want:    reports.Scalar(before), Got: reports.Scalar(now), Next: "check the code that reads its output",
				Places:   []reports.Place{{File: r.File, Line: r.Line, Words: "claude"}},
				Evidence: []reports.Evidence{{Source: "the baseline", Text: "it " + before}},
			})
		case r.ExitCode != 0:
			j.report(reports.Result{
				ID: "call-not-replayed", Status: reports.Skipped, Noted: true,
				Message: "a call of `claude -p` was not checked, as it " + now + " with a stand-in for the model",
			}, at, "claude", "")
		default:
			sound, left = sound+1, append(left, r.Left...)
		}
		if now != "" {
			seen.Record(callsCheck, r.File, key, now)
		}
	}
	if sound > 0 {
		j.results = append(j.results, reports.Result{ID: "calls", Status: reports.Pass,
			Message: fmt.Sprintf("the build took the safe flags of %d of %s of `claude -p`", sound, plural.Count(len(replays), "call"))})
	}
	if left = slices.Compact(slices.Sorted(slices.Values(left))); left != nil {
		j.results = append(j.results, reports.Result{ID: "flags-not-replayed", Status: reports.Skipped, Noted: true, Standing: true,
			Message: "not checked in calls of `claude -p`, as they are not known to be safe: " + plural.Some(plural.Code(left), 5)})
	}
	return j.results, seen
}

// complaint returns a line of the build's about a flag, with the flag that it names first.
func complaint(r replay.Replay) (about setup.CallFlag, said string) {
	for line := range strings.Lines(r.Said) {
		first := len(line)
		for _, flag := range r.Passed {
			if at := names.Index(line, flag.Name); at >= 0 && at < first {
				about, first = flag, at
			}
		}
		// What it asks for may be among the flags that were left out, or behind a variable.
		if first < len(line) && !slices.ContainsFunc(r.Left, func(name string) bool { return names.Has(line, name) }) &&
			(!r.Partial || strings.Count(line, "--") == 1) {
			said, _, _ = strings.Cut(strings.TrimSpace(line), " Available")
			return about, said
		}
	}
	return about, ""
}

func (j *judge) refusal(r replay.Replay, flag setup.CallFlag, said string) {
	word := strings.Join(flag.Values, "")
	if strings.ContainsAny(word, `/{ `) {
		word = "" // a file, a schema or a prompt
	}
	result := reports.Result{
		ID: "argument:" + flag.Name + "=" + word, Subject: flag.Name, Status: reports.Fail,
		Message: "the build refuses `" + strings.TrimSpace(flag.Name+" "+word) + "` as it is given here, so the command stops",
		Next:    "change the flag as the build asks",
	}
	if flag.Name == "--agent" && word != "" {
		result.Status = reports.Review // the agent may be one of a plugin, or of the machine that runs the script
	}
	if r.ExitCode == 0 {
		result.Status, result.Message = reports.Review, "the build does not follow `"+strings.TrimSpace(flag.Name+" "+word)+"` as it is given here"
	}
	j.report(result, setup.Use{File: r.File, Line: flag.Line}, flag.Name, "the build: "+said)
}
