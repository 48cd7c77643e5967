package followup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/textfile"
	"reverify/internal/config"
	"reverify/internal/secret"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// Terms is what the user allows an accept beyond the usual.
type Terms struct {
	Downgrade bool
	// Waive has the ids of the fails to keep, and Why the reason.
	Waive []string
	Why   string
}

// Acceptance is what an accept did.
type Acceptance struct {
	Run lastrun.Run
	// Closed and Waived have the findings that this accept ended.
	Closed, Waived []reports.Result
	// Waiting is the version of a background review that was left out, if there is one.
	Waiting string
}

// Accept makes the run that the user was shown the baseline.
func (p Project) Accept(ctx context.Context, terms Terms) (done Acceptance, err error) {
	err = p.Store.Locked(ctx, func() error {
		run, accepted, err := p.acceptable(terms.Downgrade)
		if err != nil {
			return err
		}
		if done.Waived, err = p.waive(&run, terms); err != nil {
			return fmt.Errorf("not accepted: %w", err)
		}
		for _, result := range p.presentResults(run) {
			if result.Status.IsFinding() && result.UntilAccepted && !run.Accepted {
				done.Closed = append(done.Closed, result)
			}
		}
		run.AcceptedMerges = p.mergesOnAccept(run)
		if run.Basis, err = p.move(accepted, run.Update); err != nil {
			return err
		}
		run.Accepted, run.Round = true, run.Round.Accept(run.Report, p.files())
		run.Seen = run.Seen.With(run.Update).Changes()
		done.Run = run
		if err := p.Store.Update(run); err != nil {
			return err
		}
		if waiting, waits := p.Store.Waiting(); waits && waiting.Report.Version != run.Report.Version {
			done.Waiting = waiting.Report.Version
			return nil
		}
		return p.Store.DropWaiting()
	})
	return done, err
}

// acceptable returns the run to accept, with the baseline. The caller holds the store's lock.
func (p Project) acceptable(downgrade bool) (lastrun.Run, baseline.Baseline, error) {
	run, accepted, err := p.Current()
	switch {
	case err != nil:
	case !p.Store.WasShown(run):
		err = errors.New("not accepted: the last run was never shown to you in full; " +
			"read it with `reverify report`, then accept")
	case run.IsOlderThan(accepted.Version) && !downgrade:
		err = fmt.Errorf("not accepted: %s is a downgrade from the baseline, %s; "+
			"pass --downgrade to move the baseline back", run.Report.Version, accepted.Version)
	}
	return run, accepted, err
}

// waive skips the named fails in the run, and adds them to what accepting it keeps.
func (p Project) waive(run *lastrun.Run, terms Terms) (waived []reports.Result, err error) {
	why, files := secret.Gate{}.Text(strings.Join(strings.Fields(terms.Why), " ")), p.files()
	if why == "" && len(terms.Waive) > 0 {
		return nil, errors.New("--why needs your reason, which the baseline and the log keep")
	}
	if run.Update.Accepted == nil && len(terms.Waive) > 0 {
		return nil, errors.New("an earlier reverify made the last run; do `reverify run` again")
	}
	var fails []string
	for i, result := range run.Report.Results {
		if result.Status != reports.Fail && result.Waived == "" {
			continue
		}
		if fails = append(fails, result.ID); !slices.Contains(terms.Waive, result.ID) {
			continue
		}
		for _, place := range result.Places {
			if files.File(place.File).Sum != run.Sums[place.File] {
				return nil, fmt.Errorf("%s has changed since the run; do `reverify run` again, then waive", place.File)
			}
		}
		run.Report.Results[i], waived = run.Update.Accepted.Waive(result, why, files), append(waived, result)
	}
	for _, id := range terms.Waive {
		if !slices.Contains(fails, id) {
			return nil, fmt.Errorf("the last run has no fail with the id %q, and a review needs no waiver. Its fails:\n  %s",
				id, cmp.Or(strings.Join(fails, "\n  "), "none"))
		}
	}
	return waived, nil
}

// move saves the baseline with the update, and returns the fingerprint that it has when it is next read.
func (p Project) move(accepted, update baseline.Baseline) (string, error) {
	if accepted.Format != 0 && accepted.Config == "" && p.Config.Project == "" {
		if err := p.detachOtherConfigs(); err != nil {
			return "", err
		}
	}
	if err := p.Baseline().Save(accepted.With(update)); err != nil {
		return "", err
	}
	saved, err := p.Baseline().Load()
	if err != nil {
		return "", err
	}
	return saved.Fingerprint(), p.Baseline().PruneMerged(saved.Texts)
}

// detachOtherConfigs leaves a baseline that names no config with each one that may have made it.
func (p Project) detachOtherConfigs() (err error) {
	for _, name := range textfile.Glob(p.Config.Dir, "*.yaml", "*.yml") {
		path := filepath.Join(p.Config.Dir, name)
		if _, invalid := config.Load(path); invalid == nil && !textfile.Same(path, p.Config.File) {
			err = errors.Join(err, baseline.For(p.Config.Dir, path).Detach())
		}
	}
	return err
}
