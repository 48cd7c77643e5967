// Package trigger is the SessionStart hook: it notices a new build, starts one
// review in the background, and tells the user of it.
package trigger

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"reverify/internal/base/textfile"
)

const (
	staleAfter = 14 * 24 * time.Hour
	warnEvery  = 24 * time.Hour
	// startGrace is how long a review may take to get its lock before it counts as dead.
	startGrace = time.Minute
	lockWait   = 2 * time.Second
)

// Trigger is the hook's memory for one config.
type Trigger struct {
	Dir string
	// LastRun is when any run of this config last completed; zero if none has.
	LastRun time.Time
	Now     time.Time
}

type state struct {
	// Started and Finished are the identities of the builds whose reviews last did so.
	Started, Finished    string
	StartedAt, FirstSeen time.Time
	WarnedAt             time.Time
	// Notice is what a finished review has yet to tell.
	Notice string
}

func (t Trigger) stateFile() string { return filepath.Join(t.Dir, "trigger.json") }

// load treats a missing or damaged file as a first start.
func (t Trigger) load() (s state) {
	if data, err := os.ReadFile(t.stateFile()); err != nil || json.Unmarshal(data, &s) != nil {
		return state{}
	}
	return s
}

func (t Trigger) update(ctx context.Context, change func(*state)) error {
	if err := os.MkdirAll(t.Dir, 0o755); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(t.Dir, "trigger.lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	s := t.load()
	change(&s)
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return textfile.Write(t.stateFile(), data)
}

func (t Trigger) reviewLock() *flock.Flock { return flock.New(filepath.Join(t.Dir, "review.lock")) }

func (t Trigger) needsReview(s state, identity string) bool {
	if identity != s.Started {
		return true
	}
	if s.Finished == identity || t.Now.Sub(s.StartedAt) < startGrace {
		return false
	}
	lock := t.reviewLock()
	defer lock.Close()
	free, _ := lock.TryLock()
	return free // the review died
}

func (t Trigger) warning(s state, trouble error) string {
	since := t.LastRun
	if since.IsZero() {
		since = s.FirstSeen
	}
	switch {
	case t.Now.Sub(s.WarnedAt) < warnEvery:
	case trouble != nil:
		return "cannot watch for upgrades: " + trouble.Error()
	case !since.IsZero() && t.Now.Sub(since) > staleAfter:
		return fmt.Sprintf("no review has completed for %d days; run `reverify run`.", int(t.Now.Sub(since).Hours()/24))
	}
	return ""
}

// Fire returns what to tell the user, if anything. It calls start, once, for a build
// that it has not seen. trouble is why the build's identity is not known.
func (t Trigger) Fire(ctx context.Context, identity string, trouble error, start func() error) string {
	if s := t.load(); s.Notice == "" && t.warning(s, trouble) == "" && (trouble != nil || !t.needsReview(s, identity)) {
		return "" // the usual case, with no lock and no write
	}
	var messages []string
	err := t.update(ctx, func(s *state) {
		if s.Notice != "" {
			messages, s.Notice = append(messages, s.Notice), ""
		}
		if warning := t.warning(*s, trouble); warning != "" {
			messages, s.WarnedAt = append(messages, warning), t.Now
		}
		if s.FirstSeen.IsZero() {
			s.FirstSeen = t.Now
		}
		if trouble != nil || !t.needsReview(*s, identity) {
			return
		}
		if err := start(); err != nil {
			messages = append(messages, "the review of this Claude Code build did not start: "+err.Error())
			return
		}
		s.Started, s.StartedAt = identity, t.Now
		messages = append(messages, "this Claude Code build is new here, so a review started in the background. The next session has the result.")
	})
	if err != nil {
		messages = append(messages, "cannot keep its state: "+err.Error())
	}
	if messages == nil {
		return ""
	}
	return "reverify: " + strings.Join(messages, "\nreverify: ")
}

// Review runs one review at a time, and leaves what it returns for the next session.
func (t Trigger) Review(ctx context.Context, identity string, review func() string) error {
	lock := t.reviewLock()
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if t.load().Finished == identity {
		return nil
	}
	notice := review()
	return t.update(ctx, func(s *state) { s.Finished, s.Notice = identity, notice })
}
