package followup

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"reverify/internal/base/textfile"
	"reverify/internal/command/logfile"
	"reverify/internal/config"
	"reverify/internal/state/lastrun"
)

// LogName returns the log's name as the config has it.
func (p Project) LogName() string { return cmp.Or(p.Config.Log, config.DefaultLog) }

// WriteLog puts the entry of the run's round into the log, unless the log has a better one, and says which it was.
func (p Project) WriteLog(ctx context.Context, run lastrun.Run) (said string, err error) {
	switch written, _, err := p.insert(ctx, p.logEntry(run)); {
	case err != nil:
		return "", err
	case written:
		return "Wrote the entry to " + p.LogName() + ".\n", nil
	case run.Partial:
		return p.LogName() + " keeps the entry that it has, as this run left out some steps.\n", nil
	}
	return p.LogName() + " keeps the entry that it has, as this run found nothing more.\n", nil
}

// RefreshLog brings the round's entry up to date, if the log has one that nobody has edited.
func (p Project) RefreshLog(ctx context.Context, run lastrun.Run) (changed bool, err error) {
	entry := p.logEntry(run)
	entry.OnlyReplace = true
	_, changed, err = p.insert(ctx, entry)
	return changed, err
}

func (p Project) logEntry(run lastrun.Run) logfile.Entry {
	report := p.Entry(run)
	key := logfile.Key{From: report.Baseline, To: cmp.Or(report.Version, run.Report.Baseline), Partial: run.Partial}
	if _, name := filepath.Split(cmp.Or(p.Config.File, p.Config.Project)); name != config.FileName {
		key.Config = name
	}
	quiet := run.Report.Baseline == run.Report.Version && run.Report.ExitCode() != 1
	return logfile.Entry{Key: key, Text: report.Markdown(), Quiet: quiet}
}

func (p Project) insert(ctx context.Context, entry logfile.Entry) (written, changed bool, err error) {
	err = p.Store.Locked(ctx, func() error {
		file, err := textfile.OpenOrNew(p.Config.Path(p.LogName()))
		if err != nil && !entry.OnlyReplace { // a log that cannot be read has no entry of ours to refresh
			return fmt.Errorf("the log was not written: %w", err)
		}
		var log string
		log, written = logfile.Insert(file.Raw, entry, file.WithLineEnds)
		if changed = log != file.Raw; !changed {
			return nil
		}
		return file.Save(log)
	})
	return written, changed, err
}
