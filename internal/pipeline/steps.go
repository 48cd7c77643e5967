package pipeline

import (
	"fmt"
	"slices"
	"sync"

	"reverify/internal/config"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

// step hands gathered inputs to the checks of one part of a report.
type step struct {
	name string
	run  func(*inputs) outcome
	// alongWith names a step whose selection brings this one along.
	alongWith string
	// needsBuild is set for a step that needs one only under some configs.
	needsBuild func(config.Config) bool
}

// steps lists the steps in the order of a report.
func steps() []step {
	return []step{
		{name: stepname.Changelog, run: changelogStep},
		{name: stepname.Docs, run: docsStep},
		// A comparison says nothing without the account of what was not read.
		{name: stepname.Extract, run: extractStep, alongWith: stepname.Compare},
		{name: stepname.Compare, run: compareStep},
		{name: stepname.Claims, run: claimsStep},
		{name: stepname.Hooks, run: hooksStep, needsBuild: suitesNameBuild},
		{name: stepname.Probe, run: probeStep},
		{name: stepname.Setup, run: setupStep},
		{name: stepname.Versions, run: versionsStep},
	}
}

// Steps returns the names that --only takes.
func Steps() []string {
	var names []string
	for _, s := range steps() {
		names = append(names, s.name)
	}
	return names
}

// outcome is what a step found, and what accepting it would store.
type outcome struct {
	results []reports.Result
	record  func(*lastrun.Run)
	// given, if set, makes the outcome from the other steps' results, once those have ended.
	given func(others []reports.Result) outcome
}

func (o Options) selected(step string) bool { return len(o.Only) == 0 || slices.Contains(o.Only, step) }

func (o Options) needsBuild() bool {
	return slices.ContainsFunc(steps(), func(s step) bool {
		return o.selected(s.name) && (s.needsBuild == nil || s.needsBuild(o.Config))
	})
}

// runSteps runs the selected steps side by side, and adds what they found to done.
func runSteps(in *inputs, all []step, done *lastrun.Run) {
	outcomes := make([]outcome, len(all))
	var running sync.WaitGroup
	for i, s := range all {
		if in.selected(s.name) || in.selected(s.alongWith) {
			running.Go(func() { outcomes[i] = guarded(s.name, func() outcome { return s.run(in) }) })
		} else {
			outcomes[i] = skipped(s.name, "not selected")
			outcomes[i].results[0].Unselected = true
		}
	}
	running.Wait()
	var others []reports.Result
	for i, out := range outcomes {
		for _, result := range out.results {
			result.Step = all[i].name
			others = append(others, result)
		}
	}
	for i, out := range outcomes {
		if out.given != nil {
			out = guarded(all[i].name, func() outcome { return out.given(others) })
		}
		done.Partial = done.Partial || !in.selected(all[i].name)
		out.addTo(done, all[i].name)
	}
}

func (out outcome) addTo(done *lastrun.Run, step string) {
	for _, result := range out.results {
		result.Step = step
		done.Report.Results = append(done.Report.Results, result)
	}
	if out.record != nil {
		out.record(done)
	}
}

// guarded keeps a broken step from stopping the others.
func guarded(step string, run func() outcome) (out outcome) {
	defer func() {
		cause := recover()
		if cause != nil {
			out = notChecked(step, fmt.Sprintf("the %s step broke: %v", step, cause), "report this as a bug in reverify")
		}
	}()
	return run()
}

func skipped(id, why string) outcome {
	return outcome{results: []reports.Result{{ID: id, Status: reports.Skipped, Message: why}}}
}

func notChecked(id, why, next string) outcome {
	return outcome{results: []reports.Result{{ID: id, Status: reports.Unknown, Message: why, Next: next}}}
}
