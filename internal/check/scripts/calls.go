package scripts

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/rehearsal/replay"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

const callsCheck = "calls"

// Calls judges the replays of a setup's calls of claude -p, and returns what accepting them would keep.
func Calls(replays []replay.Replay, accepted baseline.Rehearsal) (results []reports.Result, seen baseline.Rehearsal) {
	var causes check.Causes
	sound := 0
	for _, r := range replays {
		// The flags can hold a whole schema.
		key := fmt.Sprintf("%.4x", sha256.Sum256([]byte(strings.Join(r.Args(), " "))))
		before, now := accepted.Verdict(callsCheck, r.File, key), r.Verdict()
		switch flag, said := complaint(r); {
		case r.Err != nil:
			now = before
			causes.At(r.File, r.Line, "call-not-replayed", "a call of `claude -p` was not checked: %v", r.Err).Note()
		case said != "":
			refusal(&causes, r, flag, said)
		case before != "" && before != now:
			c := causes.At(r.File, r.Line, "call:"+r.File+":"+key, "with one subagent, a call of `claude -p` %s, which is new", now).On("claude")
			c.Subject, c.Want, c.Got = "claude -p", reports.Scalar(before), reports.Scalar(now)
			c.Quoting("the baseline", "it "+before).Changed("check the code that reads its output")
		case r.ExitCode != 0:
			causes.At(r.File, r.Line, "call-not-replayed", "a call of `claude -p` was not checked, as it %s with a stand-in for the model", now).Note()
		default:
			if sound++; r.Left != nil {
				causes.At(r.File, r.Line, "flags-not-replayed",
					"not checked in calls of `claude -p`, as they are not known to be safe: %s", check.What).Listing(r.Left...).Note()
			}
		}
		if now != "" {
			seen.Record(callsCheck, r.File, key, now)
		}
	}
	if sound > 0 {
		results = append(results, reports.Result{ID: "calls", Status: reports.Pass,
			Message: fmt.Sprintf("the build took the safe flags of %d of %s of `claude -p`", sound, plural.Count(len(replays), "call"))})
	}
	return append(results, causes.Results()...), seen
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
		mayAnswer := func(left string) bool { return names.Has(line, left) || left == about.Name+"s" } // as --agents defines one
		if first < len(line) && !slices.ContainsFunc(r.Left, mayAnswer) &&
			(!r.Partial || strings.Count(line, "--") == 1) {
			said, _, _ = strings.Cut(strings.TrimSpace(line), " Available")
			return about, said
		}
	}
	return about, ""
}

func refusal(causes *check.Causes, r replay.Replay, flag setup.CallFlag, said string) {
	word := strings.Join(flag.Values, " ")
	if strings.ContainsAny(word, `/{ `) {
		word = "" // a file, a schema or a prompt
	}
	status, format := reports.Fail, "the build refuses `%s` as it is given here, so the command stops"
	if r.ExitCode == 0 {
		status, format = reports.Review, "the build does not follow `%s` as it is given here"
	} else if flag.Name == "--agent" && word != "" {
		status = reports.Review // the agent may be one of a plugin, or of the machine that runs the script
	}
	causes.At(r.File, flag.Line, "argument:"+flag.Name+"="+word, format, strings.TrimSpace(flag.Name+" "+word)).
		On(flag.Name).Said(said).Add(status, "change the flag as the build asks")
}
