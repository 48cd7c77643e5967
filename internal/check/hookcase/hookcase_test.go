package hookcase

import (
	"errors"
	"fmt"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/snapshot/probe"
	"reverify/internal/snapshot/trial"
	"reverify/internal/snapshot/trial/trialtest"
)

const denial = `{"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "name a model"}}`

func ran(code int, stdout, stderr string) probe.HookRun {
	run := probe.HookRun{ExitCode: code, Stdout: stdout, Stderr: stderr, Outcome: "success"}
	if code != 0 {
		run.Outcome = "error"
	}
	return run
}

func stopped(runs ...probe.HookRun) trial.HookCall {
	return trial.HookCall{Runs: runs, Result: probe.ToolResult{IsError: true, Text: "hook error"}}
}

func letThrough(runs ...probe.HookRun) trial.HookCall { return trial.HookCall{Runs: runs} }

func TestACasePassesOnlyOnTheOutcomeThatItExpects(t *testing.T) {
	for name, c := range map[string]struct {
		call     trial.HookCall
		passesOn string
	}{
		"exit 2":                     {stopped(ran(2, "", "no")), "blocked"},
		"a denial":                   {stopped(ran(0, denial, "")), "blocked"},
		"a denial and exit 1":        {stopped(ran(1, denial, "")), "blocked"},
		"silence":                    {letThrough(ran(0, "", "")), "allowed"},
		"an overruled denial":        {letThrough(ran(0, denial, "")), "allowed"},
		"no hook":                    {letThrough(), "unmatched"},
		"an unread denial at exit 1": {letThrough(ran(1, denial, "")), ""},
		"broken JSON":                {letThrough(ran(0, "{deny", "")), ""},
		"a missing script":           {stopped(ran(2, "", "sh: 0: cannot open a.sh: No such file")), ""},
		"a crash beside a denial":    {stopped(ran(2, "", "no"), ran(127, "", "not found")), ""},
	} {
		for expect := range expectedOutcomes {
			want := "fail"
			if expect == c.passesOn {
				want = "pass"
			}
			testenv.Equal(t, fmt.Sprintln(name, expect, Judge(Case{Expect: expect}, c.call, nil).Status), fmt.Sprintln(name, expect, want))
		}
	}
}

func TestTheReasonMustMatch(t *testing.T) {
	call := stopped(ran(0, denial, ""))
	testenv.Equal(t, Judge(Case{Expect: "blocked", Reason: "a model"}, call, nil).Status, "pass")
	testenv.Equal(t, Judge(Case{Expect: "blocked", Reason: "an effort"}, call, nil).Status, "fail")
}

func TestWhatCouldNotRunIsUnknown(t *testing.T) {
	testenv.Equal(t, Judge(Case{Expect: "unmatched"}, letThrough(), errors.New("no build")).Status, "unknown")
	call := stopped(ran(1, "", "powershell.exe: not found"))
	call.Foreign = []string{"powershell.exe"}
	testenv.Equal(t, Judge(Case{Expect: "blocked"}, call, nil).Status, "unknown")
	call.Runs[0].Stderr = "another hook's fault"
	testenv.Equal(t, Judge(Case{Expect: "blocked"}, call, nil).Status, "fail")
}

func TestNoCasePassesWhereTheBuildRunsNoHook(t *testing.T) {
	layer := func(text string, objections ...trial.Objection) trial.Layer {
		return trialtest.Layer("s.json", setup.UserScope, text, objections...)
	}
	for want, settings := range map[string]trial.Layer{
		"it has a comment":         layer("{\n// mine\n}", trial.Objection{}),
		"`days` has a value":       layer("{\n\"days\": 0}", trial.Objection{Path: "days"}),
		"not `Hooks`":              layer("{\n\"Hooks\": {}}"),
		"`disableAllHooks` is set": layer("{\n\"disableAllHooks\": true}"),
	} {
		result := Judge(Case{Expect: "unmatched", Layers: trial.Layers{settings}}, letThrough(), nil)
		testenv.Contains(t, fmt.Sprint(result.Status, result.Places[0], result.Message), "fail{s.json 2 }", want)
	}
}
