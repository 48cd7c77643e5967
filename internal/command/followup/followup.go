// Package followup acts on the last run: it moves the baseline, and edits the log, the overrides and the version lines.
package followup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"reverify/internal/base/textfile"
	"reverify/internal/command/logfile"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// Accept makes the last run the baseline in dir, and returns that run.
func Accept(ctx context.Context, store lastrun.Store, dir string) (run lastrun.Run, err error) {
	err = store.Locked(ctx, func() error {
		accepted, err := baseline.Load(dir)
		if err != nil {
			return err
		}
		if run, err = store.Load(); err != nil {
			return err
		}
		if err := accepted.With(run.Update).Save(dir); err != nil {
			return err
		}
		run.Accepted = true
		return store.Save(run)
	})
	return run, err
}

// Open returns the results of a run that still need an edit or a rerun. Lagging version lines are not among them.
func Open(run lastrun.Run) []reports.Result {
	return slices.DeleteFunc(slices.Clone(run.Report.Results), func(r reports.Result) bool {
		switch {
		case r.Step == "versions" || r.Step == "changelog" && r.ID == "pending":
			return true
		case r.UntilAccepted:
			return run.Accepted || len(r.Places) == 0 // with no place to edit, it only needs reading
		}
		return !r.Status.IsFinding() && r.Status != reports.Unknown
	})
}

// WriteLog puts the report's entry into the log at path.
func WriteLog(ctx context.Context, store lastrun.Store, path string, report reports.Report) error {
	return store.Locked(ctx, func() error {
		file, err := textfile.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			file = textfile.New(path)
		} else if err != nil {
			return fmt.Errorf("the log was not written: %w", err)
		}
		return file.Save(logfile.Insert(file.Raw, report.Markdown(), report.Baseline+".."+report.Version, file.WithLineEnds))
	})
}
