package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"reverify/internal/base/textfile"
	"reverify/internal/check/hookcase"
	"reverify/internal/config"
	"reverify/internal/rehearsal"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/session"
	"reverify/internal/setup"
	"reverify/reports"
)

// HookLauncher is the hidden command through which a hook case's program gets the settings' variables.
var HookLauncher = []string{"hook", "launch"}

// hookCases tries each hook case, side by side.
func (in *inputs) hookCases() []reports.Result {
	if len(in.Config.HookCases) == 0 {
		return nil
	}
	usual := in.copies(rehearsal.Options{})[0]
	tested, skipped, err := in.settingsUnderTest(usual)
	self, selfErr := os.Executable()
	home, homeErr := os.UserHomeDir()
	hooks := witness.RealHooks{
		Home: filepath.ToSlash(home), Project: filepath.ToSlash(in.Config.Dir), Paths: map[string]string{},
		Launcher: append([]string{self}, HookLauncher...),
	}
	for from, to := range in.Config.HookPaths {
		hooks.Paths[from] = in.Config.Path(to)
	}
	hooks.Take(in.setup(), usual, slices.DeleteFunc(slices.Clone(tested), func(f setup.SettingsFile) bool { return in.didNotLoad(f.Name, 0) }))
	results := make([]reports.Result, len(in.Config.HookCases))
	var running sync.WaitGroup
	for i, c := range in.Config.HookCases {
		running.Go(func() {
			scripted, run, err := caseOf(c), witness.CaseRun{}, errors.Join(err, selfErr, homeErr)
			if err == nil {
				run, err = hooks.Try(in.ctx, in.build().prober.Runner, scripted)
			}
			results[i] = hookcase.Judge(hookcase.Case{
				Name: cmp.Or(c.Name, fmt.Sprintf("%s %d", cmp.Or(c.Tool, c.Event), i+1)), Event: scripted.Event,
				Expect: c.Expect, Reason: c.Reason, Context: c.Context, Settings: tested, Skipped: skipped,
			}, run, err)
		})
	}
	running.Wait()
	return results
}

// settingsUnderTest returns the files that the config names or, if it names none, those of the user's usual session.
func (in *inputs) settingsUnderTest(usual *rehearsal.Copy) (tested, skipped []setup.SettingsFile, err error) {
	for _, name := range in.Config.Settings {
		_, problem := textfile.Open(in.Config.Path(name))
		err = errors.Join(err, problem)
	}
	for _, file := range in.setup().Settings {
		isNamed := slices.ContainsFunc(in.Config.Settings, func(name string) bool { return textfile.Same(in.Config.Path(name), file.Path) })
		isUsual := slices.ContainsFunc(usual.Files, func(f *rehearsal.File) bool { return f.Name == file.Name })
		if isNamed || isUsual && len(in.Config.Settings) == 0 {
			if tested = append(tested, file); in.didNotLoad(file.Name, 0) {
				skipped = append(skipped, file)
			}
		}
	}
	if tested == nil && err == nil {
		err = errors.New("the setup has no settings file; name the hooks' file under `settings` in the config")
	}
	return tested, skipped, err
}

func caseOf(c config.HookCase) witness.Case {
	scripted := witness.Case{
		Event: cmp.Or(c.Event, "PreToolUse"), Prompt: c.Prompt, PermissionMode: c.PermissionMode, NeedsTurn: c.Context != "",
	}
	for _, call := range append(slices.Clone(c.After), config.EarlierCall{Tool: c.Tool, Input: c.Input}) {
		if input, err := call.InputJSON(); err == nil { // an event of the turn needs no call
			scripted.Calls = append(scripted.Calls, slices.Repeat([]session.Call{{Tool: call.Tool, Input: input}}, max(call.Times, 1))...)
		}
	}
	return scripted
}
