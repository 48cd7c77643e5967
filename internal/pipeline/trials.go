package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"reverify/internal/check"
	"reverify/internal/check/effort"
	"reverify/internal/check/hookcase"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/probe"
	"reverify/reports"
)

// settingsInBuild tries each modelSettings key and each hook case, side by side.
func (in *inputs) settingsInBuild(found snapshot.Snapshot) []reports.Result {
	user := in.setup()
	if len(user.Errs) > 0 {
		return notChecked("settings", "your settings were not tried: "+errors.Join(user.Errs...).Error(), "check the settings file named in the config").results
	}
	keys := slices.Sorted(maps.Keys(user.Merged.ModelSettings))
	results := make([]reports.Result, len(keys)+len(in.Config.HookCases))
	var running sync.WaitGroup
	for i, key := range keys {
		running.Go(func() {
			results[i] = effort.Key(user.Merged, in.tryModelKey(key, found))
			results[i].Places = check.Places(user.UsesOf(key))
		})
	}
	for i := range in.Config.HookCases {
		running.Go(func() { results[len(keys)+i] = in.hookCase(i) })
	}
	running.Wait()
	return results
}

func (in *inputs) tryModelKey(key string, found snapshot.Snapshot) effort.Trial {
	merged := in.setup().Merged
	trial := effort.Trial{Key: key, Selector: effort.Selector(merged, key, found)}
	if trial.Selector == "" {
		return trial
	}
	under, err := merged.ForModel(trial.Selector)
	if trial.Err = err; err == nil {
		trial.Sent, trial.Err = in.build().prober.WithSettings(in.ctx, under)
	}
	return trial
}

func (in *inputs) hookCase(index int) reports.Result {
	c := in.Config.HookCases[index]
	input, _ := c.InputJSON() // the config's validation has tried it
	hooks, err := in.setup().Merged.ToolHooks(in.hookPaths().Replace)
	var seen probe.HookResult
	if err == nil {
		seen, err = in.build().prober.HookCase(in.ctx, hooks, probe.Call{Tool: c.Tool, Input: input}, c.PermissionMode)
	}
	return hookcase.Judge(hookcase.Case{
		Name: cmp.Or(c.Name, fmt.Sprintf("%s %d", c.Tool, index+1)), Expect: c.Expect, Reason: c.Reason,
		Places: check.Places(in.setup().UsesOf("PreToolUse")),
	}, seen, err)
}

// hookPaths points a hook's paths at the real files, which the build's scratch home does not have.
func (in *inputs) hookPaths() *strings.Replacer {
	var pairs []string
	for _, from := range slices.SortedFunc(maps.Keys(in.Config.HookPaths), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		pairs = append(pairs, from, in.Config.Path(in.Config.HookPaths[from]))
	}
	for _, name := range []string{"${CLAUDE_PROJECT_DIR}", "$CLAUDE_PROJECT_DIR", "$env:CLAUDE_PROJECT_DIR"} {
		pairs = append(pairs, name, filepath.ToSlash(in.Config.Dir))
	}
	if home, err := os.UserHomeDir(); err == nil {
		home = filepath.ToSlash(home)
		pairs = append(pairs, "~/", home+"/", "${HOME}", home, "$HOME", home, "$env:USERPROFILE", home)
	}
	return strings.NewReplacer(pairs...)
}

// trialResults puts the setup's files to the running build.
func (in *inputs) trialResults() []reports.Result { return skipped("setup", "not tried").results }

// trialOutcome puts the setup's files to the running build.
func (in *inputs) trialOutcome() outcome { return outcome{results: in.trialResults()} }
