// Package probe observes what a real build does by running it against a stub of
// the API on loopback, with no account and no tokens.
package probe

import (
	"context"
	"encoding/json"
	"path/filepath"
	"sync"
	"time"

	"reverify/internal/session"
)

// Prober runs experiments on one build. It is safe for concurrent use.
type Prober struct {
	// Timeout bounds each start.
	Timeout time.Duration
	Runner  *session.Runner

	binary  string
	cache   cache
	slots   chan struct{}
	mutex   sync.Mutex
	started map[string]func() (Observation, error)
}

// concurrentStarts lets a usual review start all that it needs at once, which ends sooner even on two processors.
const concurrentStarts = 6

// New returns a prober that caches under cacheDir by the build's identity; an empty cacheDir turns that off.
func New(binary, identity, cacheDir string) *Prober {
	p := &Prober{
		Timeout: defaultTimeout,
		slots:   make(chan struct{}, concurrentStarts),
		started: map[string]func() (Observation, error){},
	}
	p.Runner = session.New(binary, identity, cacheDir)
	p.binary, _ = filepath.Abs(binary) // the build starts in another folder
	if cacheDir != "" {
		p.cache = cache(filepath.Join(cacheDir, "probes", identity))
	}
	return p
}

// Cached shares one start among all who ask for the same experiment, in this run and later ones.
func (p *Prober) Cached(ctx context.Context, e Experiment) (Observation, error) {
	inputs, err := json.Marshal(e)
	if err != nil {
		return Observation{}, err
	}
	key := keyOf(string(inputs))
	p.mutex.Lock()
	if p.started[key] == nil {
		p.started[key] = sync.OnceValues(func() (Observation, error) { return p.loadOrStart(ctx, key, e) })
	}
	result := p.started[key]
	p.mutex.Unlock()
	return result()
}

func (p *Prober) loadOrStart(ctx context.Context, key string, e Experiment) (Observation, error) {
	if seen, found := load[Observation](p.cache, key); found {
		seen.takeFirstPrompt(e.steps())
		return seen, nil
	}
	seen, err := p.Start(ctx, e)
	if err == nil {
		store(p.cache, key, seen)
	}
	return seen, err
}
