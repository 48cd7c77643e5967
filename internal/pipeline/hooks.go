package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/check/suite"
	"reverify/internal/snapshot/probe"
	"reverify/reports"
)

// hooksStep runs the suites one after another, as they may share files.
func (r *run) hooksStep() outcome {
	if len(r.Config.Suites) == 0 {
		return skipped("hooks", "no suite")
	}
	var out outcome
	for _, s := range r.Config.Suites {
		result := suite.Suite{Name: s.Title(), Run: s.Run, Dir: r.Config.Dir, Env: s.Env, Cases: s.Cases, Timeout: s.Limit()}.Check(r.ctx)
		for _, word := range s.Run {
			if info, err := os.Stat(r.Config.Path(word)); err == nil && info.Mode().IsRegular() && !filepath.IsAbs(word) {
				result.Places = []reports.Place{{File: word}}
			}
		}
		out.results = append(out.results, result)
	}
	return out
}

// hookPaths points a hook's paths at the real files, which the build's scratch home does not have.
func (r *run) hookPaths() *strings.Replacer {
	var pairs []string
	for _, from := range slices.SortedFunc(maps.Keys(r.Config.HookPaths), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		pairs = append(pairs, from, r.Config.Path(r.Config.HookPaths[from]))
	}
	for _, name := range []string{"${CLAUDE_PROJECT_DIR}", "$CLAUDE_PROJECT_DIR", "$env:CLAUDE_PROJECT_DIR"} {
		pairs = append(pairs, name, filepath.ToSlash(r.Config.Dir))
	}
	if home, err := os.UserHomeDir(); err == nil {
		home = filepath.ToSlash(home)
		pairs = append(pairs, "~/", home+"/", "${HOME}", home, "$HOME", home, "$env:USERPROFILE", home)
	}
	return strings.NewReplacer(pairs...)
}

var expectedOutcomes = map[string]probe.HookOutcome{"blocked": probe.Denied, "allowed": probe.Allowed, "unmatched": probe.NeverRan}

func (r *run) hookCase(index int) reports.Result {
	c := r.Config.HookCases[index]
	name := cmp.Or(c.Name, fmt.Sprintf("%s %d", c.Tool, index+1))
	result := reports.Result{ID: "hook case " + name, Status: reports.Unknown, Want: reports.Scalar(c.Expect), Places: r.settings().places("PreToolUse")}
	input, _ := c.InputJSON() // the config's validation has tried it
	hooks, err := r.settings().merged.ToolHooks(r.hookPaths().Replace)
	var seen probe.HookResult
	if err == nil {
		seen, err = r.build().prober.HookCase(r.ctx, hooks, probe.Call{Tool: c.Tool, Input: input}, c.PermissionMode)
	}
	if err != nil {
		result.Message, result.Next = fmt.Sprintf("the hook case %q was not tried: %v", name, err), "correct the case's input or the hook's entry"
		return result
	}
	result.Status, result.Got = reports.Fail, reports.Scalar(string(seen.Outcome))
	result.Message = fmt.Sprintf("case %q expects %s, and the hook %s", name, c.Expect, seen.Outcome)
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
