// Package lastrun keeps the last run of each config in the cache, for the commands that follow it up.
package lastrun

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"reverify/internal/base/release"
	"reverify/internal/base/textfile"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// Run is a report with what is needed to act on it.
type Run struct {
	Report reports.Report
	// Update holds the parts of the baseline that the run checked.
	Update baseline.Baseline
	Merges []Merge
	// Basis is the fingerprint of the baseline that the run compared with.
	Basis string
	// Probed is set when the build was run, and not only read.
	Probed bool
	// Partial is set when some steps were not selected.
	Partial  bool
	Accepted bool
}

// IsDowngrade reports whether the checked build is older than the baseline's.
func (r Run) IsDowngrade() bool {
	return r.Report.Version != "" && r.Report.Baseline != "" && release.Compare(r.Report.Version, r.Report.Baseline) < 0
}

// Store is one config's folder in the cache.
type Store struct{ Dir string }

// For returns the store of the config at path, which may be a folder with no config.
func For(cacheDir, path string) Store {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	sum := sha256.Sum256([]byte(path))
	return Store{filepath.Join(cacheDir, "runs", fmt.Sprintf("%x", sum[:8]))}
}

func (s Store) file() string { return filepath.Join(s.Dir, "last-run.json") }

// Save replaces the last run.
func (s Store) Save(run Run) error {
	data, err := json.Marshal(run)
	if err != nil {
		return err
	}
	return textfile.Write(s.file(), data)
}

// SavedAt returns when the last run completed, or the zero time.
func (s Store) SavedAt() time.Time {
	info, err := os.Stat(s.file())
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Load returns the last run.
func (s Store) Load() (Run, error) {
	var run Run
	data, err := os.ReadFile(s.file())
	if errors.Is(err, fs.ErrNotExist) {
		return run, errors.New("there is no run to follow up; do `reverify run` first")
	}
	if err == nil {
		err = json.Unmarshal(data, &run)
	}
	if err != nil {
		return run, fmt.Errorf("the last run cannot be read (%w); do `reverify run` again", err)
	}
	return run, nil
}

const lockWait = 30 * time.Second

// Locked runs change while no other reverify reads, edits and writes this config's files.
func (s Store) Locked(ctx context.Context, change func() error) error {
	if err := os.MkdirAll(s.Dir, 0o755); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(s.Dir, "files.lock"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return fmt.Errorf("another reverify is changing these files; try again when it ends: %w", err)
	}
	defer lock.Close()
	return change()
}
