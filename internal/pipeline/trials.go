package pipeline

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"reverify/internal/base/textfile"
	"reverify/internal/check/effort"
	"reverify/internal/check/trials"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/probe"
	"reverify/internal/snapshot/trial"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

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
	results := make([]reports.Result, len(keys))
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
	running.Wait()
	return append(results, in.hookCases()...)
}

func (in *inputs) namedSettingsErr() error {
	var problems []error
	for _, name := range in.Config.Settings {
		_, err := textfile.Open(in.Config.Path(name))
		problems = append(problems, err)
	}
	return errors.Join(problems...)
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
