package pipeline

import (
	"context"
	"slices"

	"reverify/internal/check/bisect"
	"reverify/reports"
)

// Bisection is the search for the release in which a name's value changed.
type Bisection struct {
	Options
	Name, Old, New string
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
	return bisect.Ends(b.Name, old.forBisect(), updated.forBisect())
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
		value, err := by.Read(build.forBisect())
		if err != nil {
			b.Tell("Stepping over %s: %v", version, err)
		}
		return value, err
	})
	found.Untried = bisect.Between(found.Before.Release, found.After.Release, releases)
	return found
}

func (s side) forBisect() bisect.Build {
	return bisect.Build{Release: s.version(), Snapshot: s.snapshot, Holds: func(name string) (bool, error) {
		if err := s.build().err; err != nil {
			return false, err
		}
		found, err := s.build().Names([]string{name})
		return found[name], err
	}}
}
