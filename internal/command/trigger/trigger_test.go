package trigger

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

type session struct {
	Trigger
	t      *testing.T
	starts atomic.Int32
}

func newSession(t *testing.T) *session {
	return &session{t: t, Trigger: Trigger{Dir: t.TempDir(), Now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}}
}

func (s *session) fire(identity string, trouble error) string {
	return s.Fire(context.Background(), identity, trouble, func() error { s.starts.Add(1); return nil })
}

// upgrade has one session start a review with these results, and returns what the next one is told.
func (s *session) upgrade(version string, results ...reports.Result) string {
	s.t.Helper()
	testenv.Equal(s.t, s.fire(version, nil), "")
	outcome := OutcomeOf(reports.Report{Version: version, Results: results})
	testenv.Must(s.t, s.Review(s.t.Context(), version, func() Outcome { return outcome }))
	return s.fire(version, nil)
}

var (
	moved   = reports.Result{Step: "probe", ID: "big", Status: reports.Review, Message: "`big` moved", Got: reports.Scalar("big-2")}
	broken  = reports.Result{Step: "setup", ID: "guard", Status: reports.Fail, Message: "a hook never runs", Places: []reports.Place{{File: "a.json"}}}
	lagging = reports.Result{Step: "versions", ID: "README.md", Status: reports.Review}
	pending = reports.Result{Step: "changelog", ID: "pending", Status: reports.Unknown}
	offline = reports.Result{Step: "docs", ID: "docs", Status: reports.Unknown, Message: "the docs were not read"}
)

func TestSessionsAtOnceStartOneReview(t *testing.T) {
	s := newSession(t)
	var sessions sync.WaitGroup
	for range 6 {
		sessions.Go(func() { s.fire("a", nil) })
	}
	sessions.Wait()
	testenv.Equal(t, s.starts.Load(), 1)
}

func TestOnlyWhatIsNewAndNeedsTheUserIsTold(t *testing.T) {
	s := newSession(t)
	testenv.Equal(t, s.upgrade("1.0.1", lagging, pending), "")
	testenv.Equal(t, s.upgrade("1.0.2", moved, broken), "reverify: Claude Code 1.0.2: a hook never runs (a.json), and 1 more")
	testenv.Equal(t, s.upgrade("1.0.3", moved, broken, lagging), "")
	movedAgain := moved
	movedAgain.Got = reports.Scalar("big-3")
	testenv.Equal(t, s.upgrade("1.0.4", movedAgain), "reverify: Claude Code 1.0.4: `big` moved")
	testenv.Contains(t, s.upgrade("1.0.5", movedAgain, broken), "a hook never runs")
}

func TestWhatIsForReadingWaitsInTheReport(t *testing.T) {
	s := newSession(t)
	note := reports.Result{Step: "changelog", ID: "pots", Status: reports.Skipped, Message: "on pots", Tentative: true}
	testenv.Equal(t, s.upgrade("1.0.1", note), "")
	note.Status, note.Tentative = reports.Review, false
	testenv.Contains(t, s.upgrade("1.0.2", note), "on pots")
}

func TestWhatTheUserReadInARunIsNotRepeated(t *testing.T) {
	s := newSession(t)
	testenv.Must(t, s.Shown(t.Context(), OutcomeOf(reports.Report{Results: []reports.Result{broken}})))
	testenv.Equal(t, s.upgrade("1.0.1", broken), "")
}

func TestAnUnattendedSessionStartsTheReviewAndLeavesItsNotice(t *testing.T) {
	s := newSession(t)
	s.Unattended = true
	testenv.Equal(t, s.upgrade("1.0.1", broken), "")
	s.Unattended = false
	testenv.Contains(t, s.fire("1.0.1", nil), "a hook never runs")
	testenv.Equal(t, s.starts.Load(), 1)
}

func TestAnIncompleteReviewIsDoneAgainAndToldWeekly(t *testing.T) {
	s := newSession(t)
	testenv.Contains(t, s.upgrade("1.0.1", offline), "the docs were not read")
	s.Now = s.Now.AddDate(0, 0, 1)
	testenv.Equal(t, s.upgrade("1.0.1", offline), "")
	testenv.Equal(t, s.starts.Load(), 2)
	s.Now = s.Now.AddDate(0, 0, 7)
	testenv.Contains(t, s.fire("1.0.1", nil), "the docs were not read")
	testenv.Equal(t, s.upgrade("1.0.1"), "")
	s.Now = s.Now.AddDate(0, 1, 0)
	testenv.Equal(t, s.fire("1.0.1", nil), "")
	testenv.Equal(t, s.starts.Load(), 3)
}

func TestAReviewThatDiedStartsAgainAndALiveOneDoesNot(t *testing.T) {
	s := newSession(t)
	s.fire("a", nil)
	s.Now = s.Now.Add(time.Hour)
	testenv.Contains(t, s.fire("a", nil), "stopped before its end")
	s.Now = s.Now.Add(time.Hour)
	testenv.Must(t, s.Review(t.Context(), "a", func() Outcome {
		testenv.Equal(t, s.fire("a", nil), "")
		return Outcome{}
	}))
	testenv.Equal(t, s.starts.Load(), 2)
}

func TestTroubleIsToldWeekly(t *testing.T) {
	s := newSession(t)
	for _, want := range []string{"reverify: cannot watch for upgrades: no binary", "", "reverify: cannot watch for upgrades: no binary"} {
		testenv.Equal(t, s.fire("", errors.New("no binary")), want)
		s.Now = s.Now.AddDate(0, 0, 4)
	}
}
