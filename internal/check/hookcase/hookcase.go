// Package hookcase judges what the user's hooks did with a tool call made through the real build.
package hookcase

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/snapshot/trial"
	"reverify/reports"
)

// Case is what the user expects of one call.
type Case struct {
	Name, Expect, Reason string
	// Layers are the settings that it ran under.
	Layers trial.Layers
}

var expectedOutcomes = map[string]outcome{"blocked": denied, "allowed": allowed, "unmatched": neverRan}

// Judge compares a case with what was seen, or reports why nothing was.
func Judge(c Case, call trial.HookCall, err error) reports.Result {
	result := reports.Result{
		ID: "hook case " + c.Name, Status: reports.Unknown, Want: reports.Scalar(c.Expect), Places: c.registrations(),
	}
	if err != nil {
		result.Message = fmt.Sprintf("the hook case %q was not tried: %v", c.Name, err)
		result.Next = "correct the case's input or the hook's entry"
		return result
	}
	got, detail := outcomeOf(call)
	if name := absentInterpreter(call, detail); got == crashed && name != "" {
		result.Message = fmt.Sprintf("the hook case %q was not tried: %s belongs to another system", c.Name, name)
		result.Next = "run the case on the system that the hook is for"
		return result
	}
	result.Status, result.Got = reports.Fail, reports.Scalar(got.String())
	result.Message = fmt.Sprintf("case %q expects %s, and the hook %s", c.Name, c.Expect, got)
	if detail != "" {
		result.Evidence = []reports.Evidence{{Source: "hook", Text: fmt.Sprintf("%.1000s", call.Quotable(detail))}}
	}
	off, isOff := c.whyOff()
	switch expected := expectedOutcomes[c.Expect]; {
	// Where no hook can run, a call that matches none shows nothing.
	case got == neverRan && isOff:
		result.Subject, result.Places = off.subject, append([]reports.Place{off.place}, result.Places...)
		result.Message, result.Next = fmt.Sprintf("case %q ran no hook: %s", c.Name, off.why), off.next
	case got == crashed && strings.Contains(call.Result.Text, "hook error"):
		result.Message += ", which blocked the call"
		result.Next = "check the hook's command and its script's path"
	case got == crashed:
		result.Message += ", which let the call through"
		result.Next = "check the hook's command and its script's path"
	case got != expected && got == neverRan:
		result.Next = "check the hook's matcher; if it should not see this call, expect: unmatched"
	case got != expected:
		result.Next = "correct the hook or the case"
	case !strings.Contains(detail, c.Reason):
		result.Message += fmt.Sprintf(", but not with the reason %q", c.Reason)
		result.Next = "correct the hook or the case"
	default:
		result.Status = reports.Pass
	}
	return result
}

func absentInterpreter(call trial.HookCall, crash string) string {
	for _, name := range call.Foreign {
		if strings.Contains(strings.ToLower(crash), strings.ToLower(name)) {
			return name
		}
	}
	return ""
}

func (c Case) registrations() []reports.Place {
	var places []reports.Place
	for _, layer := range c.Layers {
		if hooks := layer.Original.Root.Get("hooks", "PreToolUse"); layer.Named && hooks.Exists() {
			places = append(places, reports.Place{File: layer.Name, Line: hooks.Line})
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
	const offSwitch = "disableAllHooks"
	if off, layer := c.Layers.Loaded().Find(offSwitch); off.JSON() == "true" {
		place := reports.Place{File: layer.Name, Line: off.Line}
		return hooksOff{offSwitch, "`" + offSwitch + "` is set", "remove the key", place}, true
	}
	for _, layer := range slices.Backward(c.Layers) {
		if layer.Named && layer.Dropped != nil {
			line, path, why := layer.DropCause()
			place := reports.Place{File: layer.Name, Line: line}
			why = "the build skips the whole file, as " + why
			return hooksOff{trial.KeyName(path), why, "correct the line", place}, true
		}
		for _, key := range layer.Original.Root.Children {
			if layer.Named && key.Key != "hooks" && strings.EqualFold(key.Key, "hooks") {
				place := reports.Place{File: layer.Name, Line: key.Line}
				return hooksOff{key.Key, "the build reads `hooks`, not `" + key.Key + "`", "correct the line", place}, true
			}
		}
	}
	return hooksOff{}, false
}
