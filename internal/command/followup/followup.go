// Package followup keeps a run and acts on it: it moves the baseline, and edits the log, the overrides and the
// version lines.
package followup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"reverify/internal/base/textfile"
	"reverify/internal/command/logfile"
	"reverify/internal/config"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/internal/state/round"
	"reverify/reports"
)

// Project is a config with its runs.
type Project struct {
	Config config.Config
	Store  lastrun.Store
}

// Baseline returns the config's baseline file.
func (p Project) Baseline() baseline.File { return baseline.For(p.Config.Dir, p.Config.File) }

func (p Project) files() *round.Files {
	return round.NewFiles(func(name string) string {
		text, _ := textfile.Read(p.Config.Path(name)) // a page on the web has no edits to see
		return text
	})
}

// Keep adds a run to its round and stores it, as not yet shown.
func (p Project) Keep(ctx context.Context, run *lastrun.Run) error {
	run.ID, run.Round = rand.Text(), round.Round{From: run.Report.Baseline}
	return p.Store.Locked(ctx, func() error {
		previous, _ := p.Store.Newest() // without one, the round begins here
		run.Round = previous.Round.After(run.Report, run.Probed, p.files())
		run.Report.Closed = run.Round.Closed()
		return p.Store.Add(*run)
	})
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

// Open returns what a run leaves to edit, accept or check. Version lines and notes that are not out are not among that.
func Open(run lastrun.Run) []reports.Result {
	open := slices.DeleteFunc(slices.Clone(run.Report.Results), func(r reports.Result) bool {
		return r.Status != reports.Unknown && (!r.Status.IsFinding() || r.UntilAccepted && run.Accepted)
	})
	return slices.DeleteFunc(append(open, run.Round.Unchecked(run.Report.Version)...), func(r reports.Result) bool {
		return r.Step == "versions" || round.IsPendingNotes(r)
	})
}

// LogName returns the log's name as the config has it.
func (p Project) LogName() string { return cmp.Or(p.Config.Log, config.DefaultLog) }

// WriteLog puts the entry of the run's round into the log, unless the log has a better one.
func (p Project) WriteLog(ctx context.Context, run lastrun.Run) (written bool, err error) {
	report := run.Entry()
	entry := logfile.Entry{
		Text:  report.Markdown(),
		Key:   logfile.Key{From: report.Baseline, To: cmp.Or(report.Version, run.Report.Baseline), Partial: run.Partial},
		Quiet: run.Report.Baseline == run.Report.Version && run.Report.ExitCode() != 1,
	}
	if _, name := filepath.Split(p.Config.File); name != config.FileName {
		entry.Config = name
	}
	err = p.Store.Locked(ctx, func() error {
		path := p.Config.Path(p.LogName())
		file, err := textfile.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			file = textfile.New(path)
		} else if err != nil {
			return fmt.Errorf("the log was not written: %w", err)
		}
		var log string
		log, written = logfile.Insert(file.Raw, entry, file.WithLineEnds)
		if log == file.Raw {
			return nil
		}
		return file.Save(log)
	})
	return written, err
}
