// Package hookcase judges what the user's hooks did with a tool call made through the real build.
package hookcase

import (
	"fmt"
	"strings"

	"reverify/internal/snapshot/probe"
	"reverify/reports"
)

// Case is what the user expects of one call.
type Case struct {
	Name, Expect, Reason string
	// Places are where the hooks are registered.
	Places []reports.Place
}

var expectedOutcomes = map[string]probe.HookOutcome{"blocked": probe.Denied, "allowed": probe.Allowed, "unmatched": probe.NeverRan}

// Judge compares a case with what was seen, or reports why nothing was.
func Judge(c Case, seen probe.HookResult, err error) reports.Result {
	result := reports.Result{ID: "hook case " + c.Name, Status: reports.Unknown, Want: reports.Scalar(c.Expect), Places: c.Places}
	if err != nil {
		result.Message, result.Next = fmt.Sprintf("the hook case %q was not tried: %v", c.Name, err), "correct the case's input or the hook's entry"
		return result
	}
	result.Status, result.Got = reports.Fail, reports.Scalar(string(seen.Outcome))
	result.Message = fmt.Sprintf("case %q expects %s, and the hook %s", c.Name, c.Expect, seen.Outcome)
	if seen.Detail != "" {
		result.Evidence = []reports.Evidence{{Source: "hook", Text: seen.Detail[:min(len(seen.Detail), 1000)]}}
	}
	switch {
	case seen.Outcome == probe.Crashed && seen.Blocked:
		result.Message, result.Next = result.Message+", which blocked the call", "check the hook's command and its script's path"
	case seen.Outcome == probe.Crashed:
		result.Message, result.Next = result.Message+", which let the call through", "check the hook's command and its script's path"
	case seen.Outcome != expectedOutcomes[c.Expect] && seen.Outcome == probe.NeverRan:
		result.Next = "check the hook's matcher; if it should not see this call, expect: unmatched"
	case seen.Outcome != expectedOutcomes[c.Expect]:
		result.Next = "correct the hook or the case"
	case !strings.Contains(seen.Detail, c.Reason):
		result.Message, result.Next = fmt.Sprintf("%s, but not with the reason %q", result.Message, c.Reason), "correct the hook or the case"
	default:
		result.Status = reports.Pass
	}
	return result
}
