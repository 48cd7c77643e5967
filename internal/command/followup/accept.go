package followup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"reverify/internal/config"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// Acceptance is what an accept did.
type Acceptance struct {
	Run lastrun.Run
	// Closed has the findings that this accept ended.
	Closed []reports.Result
	// Waiting is the version of a background review that was left out, if there is one.
	Waiting string
}

// Accept makes the run that the user was shown the baseline. It takes an older build only with downgrade.
func (p Project) Accept(ctx context.Context, downgrade bool) (done Acceptance, err error) {
	err = p.Store.Locked(ctx, func() error {
		run, accepted, err := p.Current()
		switch {
		case err != nil:
			return err
		case !p.Store.WasShown(run):
			return errors.New("not accepted: the last run was never shown to you in full; " +
				"read it with `reverify report`, then accept")
		case run.IsOlderThan(accepted.Version) && !downgrade:
			return fmt.Errorf("not accepted: %s is a downgrade from the baseline, %s; "+
				"pass --downgrade to move the baseline back", run.Report.Version, accepted.Version)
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

// move saves the baseline with the update, and returns the fingerprint that it has when it is next read.
func (p Project) move(accepted, update baseline.Baseline) (string, error) {
	if accepted.Format != 0 && accepted.Config == "" {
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
func (p Project) detachOtherConfigs() error {
	own, _ := os.Stat(p.Config.File) // with no config, every one is another
	entries, err := os.ReadDir(p.Config.Dir)
	for _, entry := range entries {
		path := filepath.Join(p.Config.Dir, entry.Name())
		info, statErr := os.Stat(path)
		if extension := filepath.Ext(path); extension != ".yaml" && extension != ".yml" || statErr != nil {
			continue
		}
		if _, invalid := config.Load(path); invalid == nil && !os.SameFile(own, info) {
			err = errors.Join(err, baseline.For(p.Config.Dir, path).Detach())
		}
	}
	return err
}
