package pipeline

import (
	"context"
	"slices"
	"sync"

	"reverify/internal/check/bisect"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

// Bisection is the search for the release in which a name's value changed.
type Bisection struct {
	Options
	Name, Old, New string
	// OfSetup lets Name be the id of a result of the config's review.
	OfSetup bool
	// Tell gets a line of progress.
	Tell func(format string, args ...any)
}

// Run returns a report with one result.
func (b Bisection) Run(ctx context.Context) (reports.Report, error) {
	found, by, err := b.readEnds(ctx)
	if err != nil {
		return reports.Report{}, err
	}
	report := reports.Report{Schema: reports.Schema, Baseline: found.Before.Release, Version: found.After.Release}
	if found.Before.Value != found.After.Value {
		found = b.search(ctx, found, by)
	}
	result := found.Result(b.Name, by)
	result.Step = "bisect"
	report.Results = append(report.Results, result)
	return report, ctx.Err()
}

func (b Bisection) readEnds(ctx context.Context) (bisect.Outcome, bisect.Measure, error) {
	b.Tell("Reading %s and %s.", b.Old, b.New)
	old, updated, err := openSides(ctx, b.Options, b.Old, b.New)
	defer old.close()
	defer updated.close()
	if err != nil {
		return bisect.Outcome{}, bisect.Measure{}, err
	}
	var given []bisect.Measure
	if b.OfSetup {
		// The steps that a build decides come first, so that the user's suites run only if the result is not theirs.
		for _, steps := range [][]string{
			{stepname.Probe, stepname.Setup}, {stepname.Hooks}, {stepname.Compare}, {stepname.Claims}, {stepname.Versions},
		} {
			given = append(given, bisect.OfResult(b.Name, b.reviewer(ctx, steps, old.build().path)))
		}
	}
	return bisect.Ends(b.Name, old.forBisect(), updated.forBisect(), given...)
}

// reviewer reviews a build as if the old one were the baseline, and no finding had been accepted.
func (b Bisection) reviewer(ctx context.Context, steps []string, old string) func(bisect.Build) (reports.Report, error) {
	review := func(build string, accepted baseline.Baseline) (lastrun.Run, error) {
		options := b.Options
		options.Config.Claude, options.Only, options.Accepted = build, steps, &accepted
		return Run(ctx, options)
	}
	first := sync.OnceValues(func() (lastrun.Run, error) { return review(old, baseline.Baseline{}) })
	return func(build bisect.Build) (reports.Report, error) {
		done, err := first()
		if err == nil {
			accepted := baseline.Baseline{}.With(done.Update)
			accepted.Accepted = nil
			done, err = review(build.Path, accepted)
		}
		return done.Report, err
	}
}

func (b Bisection) search(ctx context.Context, ends bisect.Outcome, by bisect.Measure) bisect.Outcome {
	releases, err := b.Client.Releases(ctx)
	if err != nil {
		b.Tell("Every number is taken for a release: %v", err)
	}
	candidates := bisect.Between(ends.Before.Release, ends.After.Release, releases)
	if b.Client.Offline {
		candidates = slices.DeleteFunc(candidates, func(version string) bool {
			_, err := b.Client.Build(ctx, version)
			return err != nil
		})
	}
	found := bisect.Search(ends.Before, ends.After, candidates, func(version string, left int) (string, error) {
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		b.Tell("Trying %s, with %d releases left.", version, left)
		build := sideOf(ctx, b.Options, version)
		defer build.close()
		value, err := "", build.build().err
		if err == nil {
			value, err = by.Read(build.forBisect())
		}
		if err != nil {
			b.Tell("Stepping over %s: %v", version, err)
		}
		return value, err
	})
	found.Untried = bisect.Between(found.Before.Release, found.After.Release, releases)
	return found
}

func (s side) forBisect() bisect.Build {
	return bisect.Build{Release: s.version(), Path: s.build().path, Snapshot: s.snapshot, Holds: func(name string) (bool, error) {
		found, err := s.build().Names([]string{name})
		return found[name], err
	}}
}
