package session

import (
	"slices"
	"testing"
	"testing/synctest"
)

func TestTheLongestWaitingScriptStartsFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(1)
		q.enter(0)
		var started []int
		for _, length := range []int{2, 9, 0, 9, 5} {
			go func() {
				q.enter(length)
				started = append(started, length)
				q.leave()
			}()
		}
		if synctest.Wait(); started != nil {
			t.Fatalf("%v started while the only place was taken", started)
		}
		q.leave()
		if synctest.Wait(); !slices.Equal(started, []int{9, 9, 5, 2, 0}) {
			t.Errorf("they started in the order %v", started)
		}
	})
}
