// Package trigger is the SessionStart hook: it notices a new build, starts one review in the background, and
// speaks only when that review found something new that needs the user.
package trigger

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"reverify/internal/base/textfile"
)

const (
	// retryAfter is when a review that could not check everything is done again.
	retryAfter = 12 * time.Hour
	// startGrace is how long a review may take to get its lock before it counts as dead.
	startGrace = time.Minute
	lockWait   = 2 * time.Second
)

// Trigger is the hook's memory for one config.
type Trigger struct {
	Dir string
	Now time.Time
	// Unattended is set in a session with nobody to read a message, such as `claude -p`.
	Unattended bool
}

type state struct {
	// Started is the identity of the build whose review started last, and Running whether that has yet to end.
	Started   string
	StartedAt time.Time
	Running   bool
	// Outcome is that of the last review that ended.
	Outcome Outcome
	// Told has when the user last heard of each topic.
	Told map[string]time.Time
}

func (t Trigger) stateFile() string { return filepath.Join(t.Dir, "trigger.json") }

// load treats a missing or damaged file as a first start.
func (t Trigger) load() (s state) {
	if textfile.ReadJSON(t.stateFile(), &s) != nil || s.Told == nil {
		return state{Told: map[string]time.Time{}}
	}
	return s
}

func (t Trigger) update(ctx context.Context, change func(*state)) error {
	return textfile.Locked(ctx, filepath.Join(t.Dir, "trigger.lock"), lockWait, func() error {
		s := t.load()
		change(&s)
		return textfile.WriteJSON(t.stateFile(), s)
	})
}

func (t Trigger) reviewLock() *flock.Flock { return flock.New(filepath.Join(t.Dir, "review.lock")) }

func (t Trigger) reviewDied(s state) bool {
	if !s.Running || t.Now.Sub(s.StartedAt) < startGrace {
		return false
	}
	lock := t.reviewLock()
	defer lock.Close()
	free, _ := lock.TryLock()
	return free
}

func (t Trigger) needsReview(s state, identity string) bool {
	isRetryDue := !s.Running && s.Outcome.Incomplete && t.Now.Sub(s.StartedAt) > retryAfter
	return identity != s.Started || isRetryDue || t.reviewDied(s)
}

// Fire returns what to tell the user, if anything. It calls start, once, for a build
// that it has not seen. trouble is why the build's identity is not known.
func (t Trigger) Fire(ctx context.Context, identity string, trouble error, start func() error) string {
	var own Outcome
	if trouble != nil {
		own = Failure("cannot watch for upgrades: " + trouble.Error())
	}
	if s := t.load(); t.news(s, s.Outcome)+t.news(s, own) == "" && (trouble != nil || !t.needsReview(s, identity)) {
		return "" // the usual case, with no lock and no write
	}
	var messages []string
	err := t.update(ctx, func(s *state) {
		if trouble == nil && t.needsReview(*s, identity) {
			own = t.begin(s, identity, start)
		}
		for _, outcome := range []Outcome{s.Outcome, own} {
			if news := t.news(*s, outcome); news != "" {
				messages = append(messages, "reverify: "+news)
				t.markTold(s, outcome)
			}
		}
	})
	if err != nil {
		messages = append(messages, "reverify: cannot keep its state: "+err.Error())
	}
	return strings.Join(messages, "\n")
}

// begin starts a review, and returns what is wrong, if anything.
func (t Trigger) begin(s *state, identity string, start func() error) Outcome {
	died := t.reviewDied(*s)
	if err := start(); err != nil {
		return Failure("the review of this Claude Code build did not start: " + err.Error())
	}
	s.Started, s.StartedAt, s.Running = identity, t.Now, true
	if died {
		return Failure("the last review stopped before its end, so it started again; `reverify run` shows any error.")
	}
	return Outcome{}
}

// Review runs one review at a time, and leaves its outcome for the next session.
func (t Trigger) Review(ctx context.Context, identity string, review func() Outcome) error {
	lock := t.reviewLock()
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	outcome := review()
	return t.update(ctx, func(s *state) {
		// A topic that went away is news again if it comes back.
		maps.DeleteFunc(s.Told, func(key string, _ time.Time) bool {
			return !slices.ContainsFunc(outcome.Topics, func(topic Topic) bool { return topic.Key == key })
		})
		s.Outcome, s.Running = outcome, s.Running && s.Started != identity
	})
}

// Shown notes that the user has read a run, so that no session repeats it.
func (t Trigger) Shown(ctx context.Context, outcome Outcome) error {
	if len(outcome.Topics) == 0 {
		return nil
	}
	return t.update(ctx, func(s *state) { t.markTold(s, outcome) })
}
