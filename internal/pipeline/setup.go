package pipeline

import (
	"slices"
	"sync"

	"reverify/internal/check/lint"
	"reverify/internal/rehearsal"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot/probe"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

func setupStep(in *inputs) outcome {
	if build := in.build(); build.err != nil {
		return in.noVersion(stepname.Setup)
	}
	trying := make(chan outcome, 1)
	go func() { trying <- guarded(stepname.Setup, in.trialOutcome) }()
	var overridden []string
	for _, o := range in.Config.Overrides {
		overridden = append(overridden, o.Skill)
	}
	known := in.known()
	linted, kept := lint.Keep(lint.Check(in.setup(), known, overridden), in.accepted.Lint.Kept)
	if known.Build == nil || known.Docs.All() == nil {
		// What this run could not see again stays accepted.
		kept = slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept, in.accepted.Lint.Kept))))
	}
	tried := <-trying
	record := func(done *lastrun.Run) {
		if tried.record != nil {
			tried.record(done)
		}
		done.Update.Lint = baseline.Lint{Version: in.version(), Kept: kept}
	}
	return outcome{results: slices.Concat(tried.results, linted), given: func(others []reports.Result) outcome {
		// A release note or a docs change that shares a subject does not say what is wrong now.
		others = slices.DeleteFunc(slices.Clone(others), func(r reports.Result) bool {
			return r.Step != stepname.Probe && r.Step != stepname.Compare
		})
		own := lint.WithoutRepeats(linted, slices.Concat(others, tried.results))
		return outcome{results: lint.WorstFirst(slices.Concat(tried.results, own)), record: record}
	}}
}

// known gathers what the build and the docs can say of the setup's names.
func (in *inputs) known() lint.Known {
	known := lint.Known{Docs: in.manual()}
	known.Strings, _ = in.ownStrings() // an old build has no table of strings
	if seen := in.behaviour(); seen.facts != nil {
		known.Build = &seen.Snapshot
		known.Start = func(e probe.Experiment) (probe.Observation, error) { return in.build().prober.Cached(in.ctx, e) }
	}
	return known
}

// rehearsed is what the build did with the copies of the setup.
type rehearsed struct {
	copies []*rehearsal.Copy
}

func (in *inputs) rehearse() (done rehearsed) {
	if in.build().prober == nil {
		return done
	}
	var running sync.WaitGroup
	for _, c := range in.copies(rehearsal.Options{}) {
		if len(c.Files) > 0 {
			done.copies = append(done.copies, c)
			running.Go(func() { c.Run(in.ctx, in.build().prober.Runner) })
		}
	}
	running.Wait()
	return done
}

// copies returns the harmless copies of the setup, which have not been put to the build.
func (in *inputs) copies(options rehearsal.Options) []*rehearsal.Copy {
	for _, file := range in.Config.SetupSources(nil).Settings {
		for _, read := range in.setup().Settings {
			if read.Name == file.Name || read.Path == file.Path {
				options.Named = append(options.Named, read.Name)
			}
		}
	}
	if prober := in.build().prober; prober != nil && len(in.setup().Settings) > 0 {
		text, _ := prober.SettingsSchema(in.ctx) // the probe tells of a build that prints none
		schema, _ := jsontree.Parse(string(text))
		options.Schema = schema.Root
	}
	return rehearsal.Copies(in.setup(), options)
}

// didNotLoad reports whether the build was not seen to load a file, or the hook or the rule on its line.
func (in *inputs) didNotLoad(file string, line int) bool {
	return rehearsal.Skipped(in.rehearsed().copies, file, line)
}
