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
	why, next, key := c.whyOff()
	switch isExpected := slices.Contains(expectedOutcomes[c.Expect], got); {
	// Where no hook can run, a call that matches none shows nothing.
	case got == neverRan && why != "":
		result.Subject, result.Places = key.Words, append([]reports.Place{key}, result.Places...)
		result.Message, result.Next = fmt.Sprintf("case %q ran no hook: %s", c.Name, why), next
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

// whyOff says why the build runs none of a file's hooks, if there is a reason.
func (c Case) whyOff() (why, next string, key reports.Place) {
	for _, file := range c.Skipped {
		return "the build skips the whole file", "correct it as the setup step says", reports.Place{File: file.Name, Line: 1}
	}
	for _, file := range slices.Backward(c.Settings) {
		for _, member := range file.Root.Children {
			switch key = (reports.Place{File: file.Name, Line: member.Line, Words: member.Key}); {
			case member.Key == witness.OffSwitch && member.JSON() == "true":
				return "`" + member.Key + "` is set", "remove the key", key
			case member.Key != "hooks" && strings.EqualFold(member.Key, "hooks"):
				return "the build reads `hooks`, not `" + member.Key + "`", "correct the line", key
			}
		}
	}
	return "", "", key
}
