// Package hookcase judges what the user's hooks did with a call or an event that went through the real build.
package hookcase

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/rehearsal/witness"
	"reverify/internal/setup"
	"reverify/reports"
)

// Case is what the user expects of one event.
type Case struct {
	Name, Event, Expect, Reason, Context string
	// Settings has the files whose hooks are under test, and Skipped those of them that the build does not load.
	Settings, Skipped []setup.SettingsFile
}

var expectedOutcomes = map[string][]outcome{
	"denied": {denied}, "asked": {asked}, "blocked": {denied, asked}, "allowed": {allowed, ignored}, "unmatched": {neverRan},
}

// Judge compares a case with what was seen, or reports why nothing was.
func Judge(c Case, run witness.CaseRun, err error) reports.Result {
	result := reports.Result{
		ID: "hook case " + c.Name, Status: reports.Unknown, Want: reports.Scalar(c.Expect), Places: c.registrations(),
	}
	got, detail := outcomeOf(c.Event, run)
	isNamed := func(name string) bool { return strings.Contains(strings.ToLower(detail), strings.ToLower(name)) }
	if err != nil {
		result.Message = fmt.Sprintf("the hook case %q was not tried: %s", c.Name, run.Quotable(err.Error()))
		result.Next = "correct the case's input or the hook's entry"
		return result
	} else if at := slices.IndexFunc(run.Foreign, isNamed); got == crashed && at >= 0 {
		result.Message = fmt.Sprintf("the hook case %q was not tried: %s belongs to another system", c.Name, run.Foreign[at])
		result.Next = "run the case on the system that the hook is for"
		return result
	}
	result.Status, result.Got, result.Next = reports.Fail, reports.Scalar(got.String()), "correct the hook or the case"
	result.Message = fmt.Sprintf("case %q expects %s, and the hook %s", c.Name, c.Expect, got)
	if detail != "" {
		result.Evidence = []reports.Evidence{{Source: "hook", Text: fmt.Sprintf("%.1000s", run.Quotable(detail))}}
	}
	if got == ignored {
		result.Message, result.Noted = result.Message+", as the build ignored its objection", true
		for _, remark := range run.Remarks[:min(len(run.Remarks), 1)] {
			result.Evidence = append(result.Evidence, reports.Evidence{Source: "build", Text: run.Quotable(remark)})
		}
	}
	off, isOff := c.whyOff()
	switch isExpected := slices.Contains(expectedOutcomes[c.Expect], got); {
	// Where no hook can run, a call that matches none shows nothing.
	case got == neverRan && isOff:
		result.Subject, result.Places = off.subject, append([]reports.Place{off.place}, result.Places...)
		result.Message, result.Next = fmt.Sprintf("case %q ran no hook: %s", c.Name, off.why), off.next
	case got == crashed && run.Result.IsError && run.Result.Asked == nil:
		result.Message, result.Next = result.Message+", which blocked the call", "check the hook's command and its script's path"
	case got == crashed:
		result.Message += ", so the build ignored its output and exit code, and went on"
		result.Next = "check the hook's command and its script's path; only exit code 2 or valid JSON blocks"
	case !isExpected && got == neverRan:
		result.Next = "check the hook's matcher; if it should not see this call, expect: unmatched"
	case !isExpected:
	case !strings.Contains(detail, c.Reason):
		result.Message += fmt.Sprintf(", but not with the reason %q", c.Reason)
	case c.Context != "" && !wasSent(run, c.Context):
		result.Message += fmt.Sprintf(", but %q did not reach the model", c.Context)
		result.Next = "return the words as hookSpecificOutput.additionalContext, or correct the case"
	default:
		result.Status, result.Next = reports.Pass, ""
	}
	return result
}

func (c Case) registrations() []reports.Place {
	var places []reports.Place
	for _, file := range c.Settings {
		if hooks := file.Root.Get("hooks", c.Event); hooks.Exists() {
			places = append(places, reports.Place{File: file.Name, Line: hooks.Line})
		}
	}
	return places
}

// hooksOff is a reason for which the build runs none of a file's hooks.
type hooksOff struct {
	subject, why, next string
	place              reports.Place
}

func (c Case) whyOff() (hooksOff, bool) {
	for _, file := range c.Skipped {
		return hooksOff{"", "the build skips the whole file", "correct it as the setup step says", reports.Place{File: file.Name, Line: 1}}, true
	}
	for _, file := range slices.Backward(c.Settings) {
		for _, key := range file.Root.Children {
			switch place := (reports.Place{File: file.Name, Line: key.Line}); {
			case key.Key == witness.OffSwitch && key.JSON() == "true":
				return hooksOff{key.Key, "`" + key.Key + "` is set", "remove the key", place}, true
			case key.Key != "hooks" && strings.EqualFold(key.Key, "hooks"):
				return hooksOff{key.Key, "the build reads `hooks`, not `" + key.Key + "`", "correct the line", place}, true
			}
		}
	}
	return hooksOff{}, false
}
