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
	"strings"
	"time"

	"reverify/internal/base/textfile"
)

// Store is one config's folder in the cache. A background review waits there beside the run that the user
// started last, and takes that run's place only when the user asks for it.
type Store struct{ Dir string }

// For returns the store of the config at path, which may be a folder with no config.
func For(cacheDir, path string) Store {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	sum := sha256.Sum256([]byte(path))
	return Store{filepath.Join(cacheDir, "runs", fmt.Sprintf("%x", sum[:8]))}
}

func (s Store) lastFile() string    { return filepath.Join(s.Dir, "last-run.json") }
func (s Store) waitingFile() string { return filepath.Join(s.Dir, "background-run.json") }
func (s Store) shownFile() string   { return filepath.Join(s.Dir, "shown") }

// Add stores a new run.
func (s Store) Add(run Run) error {
	if run.Background {
		return write(s.waitingFile(), run)
	}
	// The marks go first, so that no earlier run can be accepted if this one cannot be written.
	if err := errors.Join(remove(s.shownFile()), s.Update(run)); err != nil {
		return err
	}
	return s.DropWaiting()
}

// Update replaces the run that the user started last.
func (s Store) Update(run Run) error { return write(s.lastFile(), run) }

// Waiting returns the background review that is newer than the last run, if there is one.
func (s Store) Waiting() (Run, bool) {
	run, err := read(s.waitingFile())
	return run, err == nil
}

// DropWaiting forgets the background review.
func (s Store) DropWaiting() error { return remove(s.waitingFile()) }

// Newest returns the run that ended last, whoever started it.
func (s Store) Newest() (Run, error) {
	if run, waits := s.Waiting(); waits {
		return run, nil
	}
	return read(s.lastFile())
}

// Current returns the run to follow up: the one that the user is working on or, once that is accepted, the newest.
func (s Store) Current() (Run, error) {
	if run, err := read(s.lastFile()); err == nil && !run.Accepted {
		return run, nil
	}
	return s.Newest()
}

// MarkShown notes that the whole report of a run was printed. It appends, as runs can end at the same time.
func (s Store) MarkShown(run Run) error {
	file, err := os.OpenFile(s.shownFile(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, run.ID)
	return errors.Join(err, file.Close())
}

// WasShown reports whether MarkShown was called for the run.
func (s Store) WasShown(run Run) bool {
	marks, _ := os.ReadFile(s.shownFile()) // with no marks, nothing was shown
	return strings.Contains(string(marks), run.ID+"\n")
}

// write lays nothing out, as a run is large and only this program reads it.
func write(path string, run Run) error {
	data, err := json.Marshal(run)
	if err != nil {
		return err
	}
	return textfile.Write(path, data)
}

func read(path string) (run Run, err error) {
	if err := textfile.ReadJSON(path, &run); err != nil {
		return Run{}, fmt.Errorf("the last run cannot be read (%w); do `reverify run` again", err)
	}
	if run.ID == "" {
		return Run{}, errors.New("there is no run to follow up; do `reverify run` first")
	}
	return run, nil
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Locked runs change while no other reverify reads, edits and writes this config's files.
func (s Store) Locked(ctx context.Context, change func() error) error {
	return textfile.Locked(ctx, filepath.Join(s.Dir, "files.lock"), 30*time.Second, change)
}
