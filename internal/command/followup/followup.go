// Package followup keeps a run and acts on it: it moves the baseline, and edits the log, the overrides and the
// version lines.
package followup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"reverify/internal/config"
	"reverify/internal/pipeline"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/internal/state/checksum"
	"reverify/internal/state/lastrun"
	"reverify/internal/state/round"
	"reverify/internal/stepname"
	"reverify/reports"
)

// Project is a config with its runs.
type Project struct {
	Config config.Config
	Store  lastrun.Store
}

// ProjectOf finds a config's runs.
func ProjectOf(c config.Config) (Project, error) {
	cacheDir, err := config.CacheDir()
	return Project{c, lastrun.For(cacheDir, cmp.Or(c.File, c.Project, c.Dir))}, err
}

// Baseline returns the config's baseline file.
func (p Project) Baseline() baseline.File { return pipeline.BaselineOf(p.Config) }

func (p Project) files() *checksum.Files { return pipeline.Checksums(p.Config, nil) }

// Setup reads the user's files as they are now.
func (p Project) Setup() setup.Setup { return setup.Read(p.Config.SetupSources(nil)) }

// Review does a run, and keeps nothing.
func (p Project) Review(ctx context.Context, options pipeline.Options) (lastrun.Run, error) {
	previous, _ := p.Store.Newest() // without one, this machine has seen what the baseline has
	options.Seen = previous.Seen
	return pipeline.Run(ctx, options)
}

// Keep adds a run to its round and stores it, as not yet shown.
func (p Project) Keep(ctx context.Context, run *lastrun.Run) error { return p.keep(ctx, run, false) }

func (p Project) keep(ctx context.Context, run *lastrun.Run, isShown bool) error {
	run.ID, run.Round = rand.Text(), round.Round{From: run.Report.Baseline}
	return p.Store.Locked(ctx, func() error {
		previous, _ := p.Store.Newest() // without one, the round begins here
		run.Round = previous.Round.After(run.Report, run.Probed, p.files())
		if run.Round.AcceptedVersion != "" {
			run.AcceptedMerges = previous.AcceptedMerges
		}
		_, kept := p.acceptedChanges(*run)
		run.Report.Closed = append(run.Round.Closed(), kept...)
		if err := p.Store.Add(*run); err != nil || !isShown {
			return err
		}
		return p.Store.MarkShown(*run)
	})
}

// HasChanged reports whether a file with a finding or a fix is no longer as the run read it.
func (p Project) HasChanged(run lastrun.Run, file string) bool {
	return p.files().File(file).Sum != run.Sums[file]
}

// NoteFixed records that the fixes of some results were written: for the log's entry, and so that the run's other
// fixes can follow in the same files. The caller holds the store's lock.
func (p Project) NoteFixed(run lastrun.Run, fixed []reports.Result) error {
	run.Round = run.Round.WithFixes(fixed)
	files := p.files()
	for i, result := range run.Report.Results {
		if result.Fix == nil || !slices.ContainsFunc(fixed, func(r reports.Result) bool { return round.Key(r) == round.Key(result) }) {
			continue
		}
		for _, edit := range result.Fix.Edits {
			run.Sums[edit.File] = files.File(edit.File).Sum
		}
		run.Report.Results[i].Fix = nil
	}
	return p.Store.Update(run)
}

func isOf(step string) func(reports.Result) bool {
	return func(r reports.Result) bool { return r.Step == step }
}

// Fetch returns the newest run, and makes it the one to follow up.
func (p Project) Fetch(ctx context.Context) (run lastrun.Run, err error) {
	err = p.Store.Locked(ctx, func() error {
		run, err = p.Store.Newest()
		if err != nil || !run.Background {
			return err
		}
		run.Background = false
		return p.Store.Add(run)
	})
	return run, err
}

// Current returns the run to follow up, with the baseline. The caller holds the store's lock.
func (p Project) Current() (lastrun.Run, baseline.Baseline, error) {
	accepted, err := p.Baseline().Load()
	if err != nil {
		return lastrun.Run{}, accepted, err
	}
	run, err := p.Store.Current()
	if err == nil && run.Basis != accepted.Fingerprint() {
		err = errors.New("the baseline has changed since the last run, as it does with `git pull`; do `reverify run` again")
	}
	return run, accepted, err
}

// IsOutdated reports whether the baseline has moved since a run.
func (p Project) IsOutdated(run lastrun.Run) bool {
	accepted, err := p.Baseline().Load()
	return err == nil && accepted.Fingerprint() != run.Basis
}

// Open returns what a run leaves to edit, accept or check. Version lines and notes that are not out are not among that.
func Open(run lastrun.Run) []reports.Result {
	open := slices.DeleteFunc(slices.Clone(run.Report.Results), func(r reports.Result) bool {
		return r.Status != reports.Unknown && (!r.Status.IsFinding() || r.UntilAccepted && run.Accepted)
	})
	return slices.DeleteFunc(append(open, run.Round.Unchecked(run.Report.Version)...), func(r reports.Result) bool {
		return r.Step == stepname.Versions || round.IsPendingNotes(r)
	})
}
