package pipeline

import (
	"slices"

	"reverify/internal/check/lint"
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
type rehearsed struct{}

func (in *inputs) rehearse() rehearsed { return rehearsed{} }
