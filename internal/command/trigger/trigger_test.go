package trigger

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"reverify/internal/dev/testenv"
)

type session struct {
	Trigger
	starts atomic.Int32
}

func newSession(t *testing.T) *session {
	return &session{Trigger: Trigger{Dir: t.TempDir(), Now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}}
}

func (s *session) fire(identity string, trouble error) string {
	return s.Fire(context.Background(), identity, trouble, func() error { s.starts.Add(1); return nil })
}

func TestANewBuildStartsOneReviewWhoseResultIsToldOnce(t *testing.T) {
	s := newSession(t)
	var sessions sync.WaitGroup
	for range 6 {
		sessions.Go(func() { s.fire("a", nil) })
	}
	sessions.Wait()
	testenv.Equal(t, s.starts.Load(), 1)
	testenv.Must(t, s.Review(t.Context(), "a", func() string { return "2 fail" }))
	testenv.Equal(t, s.fire("a", nil), "reverify: 2 fail")
	testenv.Equal(t, s.fire("a", nil), "")
	testenv.Contains(t, s.fire("b", nil), "a review started")
}

func TestAReviewThatDiedStartsAgainAndALiveOneDoesNot(t *testing.T) {
	s := newSession(t)
	s.fire("a", nil)
	s.Now = s.Now.Add(time.Hour)
	testenv.Contains(t, s.fire("a", nil), "a review started")
	s.Now = s.Now.Add(time.Hour)
	testenv.Must(t, s.Review(t.Context(), "a", func() string {
		testenv.Equal(t, s.fire("a", nil), "")
		return ""
	}))
	testenv.Equal(t, s.starts.Load(), 2)
}

func TestWarningsComeOnceADay(t *testing.T) {
	s := newSession(t)
	s.fire("a", nil)
	testenv.Must(t, s.Review(t.Context(), "a", func() string { return "" }))
	s.LastRun, s.Now = s.Now, s.Now.AddDate(0, 0, 13)
	testenv.Equal(t, s.fire("a", nil), "")
	s.Now = s.Now.AddDate(0, 0, 2)
	testenv.Contains(t, s.fire("a", nil), "no review has completed for 15 days")
	testenv.Equal(t, s.fire("", errors.New("no binary")), "")
	s.Now = s.Now.AddDate(0, 0, 1)
	testenv.Contains(t, s.fire("", errors.New("no binary")), "cannot watch for upgrades: no binary")
}
