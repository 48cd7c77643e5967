package session

import (
	"slices"
	"sync"
)

// queue lets a few starts run at once, the longest first, so that no long one is left to run alone at the end.
type queue struct {
	changed *sync.Cond
	free    int
	// waiting has the length of each script that waits.
	waiting []int
}

func newQueue(atOnce int) *queue { return &queue{changed: sync.NewCond(&sync.Mutex{}), free: atOnce} }

func (q *queue) enter(length int) {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	q.waiting = append(q.waiting, length)
	for q.free == 0 || length < slices.Max(q.waiting) {
		q.changed.Wait()
	}
	at := slices.Index(q.waiting, length)
	q.waiting = slices.Delete(q.waiting, at, at+1)
	q.free--
	q.changed.Broadcast()
}

func (q *queue) leave() {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	q.free++
	q.changed.Broadcast()
}

// length counts the prompts and calls, which take most of a session's time.
func (s Script) length() (count int) {
	for _, step := range s.Steps {
		if step.Prompt != "" {
			count += 1 + len(step.Calls)
		}
	}
	return count
}
