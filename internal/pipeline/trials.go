package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"reverify/internal/base/textfile"
	"reverify/internal/check/effort"
	"reverify/internal/check/hookcase"
	"reverify/internal/check/trials"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/probe"
	"reverify/internal/snapshot/trial"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// HookLauncher is the hidden command through which a hook case's program gets the settings' variables.
var HookLauncher = []string{"hook", "launch"}

func (in *inputs) readSettings() []trial.Settings {
	var files []trial.Settings
	for _, file := range in.setup().Settings {
		files = append(files, trial.ReadSettings(file.Source, file.Scope))
	}
	return files
}

func (in *inputs) layersOf(files []trial.Settings) trial.Layers {
	var named []string
	for _, name := range in.Config.Settings {
		named = append(named, in.Config.Path(name))
	}
	return trial.LayersOf(files, named)
}

// trialOutcome puts the setup's files to the running build.
func (in *inputs) trialOutcome() outcome {
	user, build := in.setup(), in.build()
	if len(user.Settings)+len(user.Agents)+len(user.Plugins) == 0 {
		return outcome{}
	}
	const leftOut = "the settings, agents and plugins were not put to the build: "
	if build.err != nil && in.probeIsOn() {
		return notChecked("trials", leftOut+build.err.Error(), "pass a whole build with --claude")
	}
	if build.prober == nil {
		return skipped("trials", leftOut+"the probe is off, or cannot run it here")
	}
	tried, read := trials.Tried{OS: build.OS(), Date: in.Date}, in.readSettings()
	var running sync.WaitGroup
	running.Go(func() { tried.Plugins = trial.TryPlugins(in.ctx, build.prober, user.Plugins, user.Skills) })
	running.Go(func() { tried.Settings = trial.TrySettings(in.ctx, build.prober, read) })
	// A file is seldom dropped, so the agents do not wait to hear of it.
	tried.Agents = trial.TryAgents(in.ctx, build.prober, in.layersOf(read), user.Agents)
	running.Wait()
	layers := in.layersOf(tried.Settings)
	tried.Layers = layers.Loaded()
	if len(tried.Layers) < len(layers) {
		tried.Agents = trial.TryAgents(in.ctx, build.prober, tried.Layers, user.Agents)
	}
	seen := in.behaviour()
	if seen.skip != "" {
		return skipped("trials", leftOut+seen.skip)
	}
	tried.Aliases, tried.ToolNames = seen.Aliases, seen.HookToolNames
	results, record := trials.Judge(user, tried, in.accepted.Trials)
	return outcome{results: results, record: func(done *lastrun.Run) { done.Update.Trials = record }}
}

// settingsInBuild tries each modelSettings key and each hook case, side by side.
func (in *inputs) settingsInBuild(found snapshot.Snapshot) []reports.Result {
	read := in.readSettings()
	if err := in.namedSettingsErr(); err != nil {
		return notChecked("settings", "your settings were not tried: "+err.Error(),
			"check the settings file named in the config").results
	}
	if len(effort.Trials(in.layersOf(read), found.Aliases))+len(in.Config.HookCases) == 0 {
		return nil
	}
	prober := in.build().prober
	layers := in.layersOf(trial.TrySettings(in.ctx, prober, read))
	keys := effort.Trials(layers, found.Aliases)
	results := make([]reports.Result, len(keys)+len(in.Config.HookCases))
	var running sync.WaitGroup
	for i, key := range keys {
		running.Go(func() {
			key.Err = layers.Err()
			if key.Selector != "" && key.Err == nil {
				key.Sent, key.Err = trial.TryModel(in.ctx, prober, layers.Loaded(), key.Selector)
			}
			results[i] = effort.Key(layers, key)
		})
	}
	for i := range in.Config.HookCases {
		running.Go(func() { results[len(keys)+i] = in.hookCase(i, layers) })
	}
	running.Wait()
	return results
}

func (in *inputs) namedSettingsErr() error {
	var problems []error
	for _, name := range in.Config.Settings {
		_, err := textfile.Open(in.Config.Path(name))
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}

func (in *inputs) hookCase(index int, layers trial.Layers) reports.Result {
	c := in.Config.HookCases[index]
	input, _ := c.InputJSON() // the config's validation has tried it
	self, err := os.Executable()
	err = cmp.Or(err, layers.Err())
	var call trial.HookCall
	if err == nil {
		launcher := append([]string{self}, HookLauncher...)
		hooks := trial.Hooks{Layers: layers, Rewrite: in.hookPaths().Replace, Launcher: launcher}
		call, err = hooks.Try(in.ctx, in.build().prober, probe.Call{Tool: c.Tool, Input: input}, c.PermissionMode)
	}
	name := cmp.Or(c.Name, fmt.Sprintf("%s %d", c.Tool, index+1))
	return hookcase.Judge(hookcase.Case{Name: name, Expect: c.Expect, Reason: c.Reason, Layers: layers}, call, err)
}

// hookPaths points a hook's paths at the real files, which the build's scratch home does not have.
func (in *inputs) hookPaths() *strings.Replacer {
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	for _, from := range slices.SortedFunc(maps.Keys(in.Config.HookPaths), longestFirst) {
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

// TrySettings puts one file, as the user's own settings, to the config's build.
func TrySettings(ctx context.Context, options Options, file textfile.File) trial.Settings {
	read := trial.SettingsOf(setup.Source{Name: file.Path, Path: file.Path}, setup.UserScope, file)
	build := newInputs(ctx, options).build()
	defer build.close()
	if build.prober == nil {
		read.Err = cmp.Or(build.err, probe.ErrCannotRun)
		return read
	}
	return trial.TrySettings(ctx, build.prober, []trial.Settings{read})[0]
}
