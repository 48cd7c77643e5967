// Package probe observes what a real build does by running it against a stub of
// the API on loopback, with no account and no tokens.
package probe

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"reverify/internal/base/textfile"
)

// Prober runs experiments on one build. It is safe for concurrent use.
type Prober struct {
	// Timeout bounds each start.
	Timeout time.Duration

	binary, cacheDir string
	slots            chan struct{}
	mutex            sync.Mutex
	started          map[string]func() (Observation, error)
}

const (
	// cacheLayout changes whenever an Observation would be read differently.
	cacheLayout  = "4"
	cachedBuilds = 8
)

// New returns a prober that caches under cacheDir by the build's identity; an empty cacheDir turns that off.
func New(binary, identity, cacheDir string) *Prober {
	p := &Prober{
		Timeout: defaultTimeout,
		slots:   make(chan struct{}, min(runtime.NumCPU()+1, 6)),
		started: map[string]func() (Observation, error){},
	}
	p.binary, _ = filepath.Abs(binary) // the build starts in another folder
	if cacheDir != "" {
		p.cacheDir = filepath.Join(cacheDir, "probes", identity)
	}
	return p
}

// Cached shares one start among all who ask for the same experiment, in this run and later ones.
func (p *Prober) Cached(ctx context.Context, e Experiment) (Observation, error) {
	inputs, err := json.Marshal(e)
	if err != nil {
		return Observation{}, err
	}
	sum := sha256.Sum256(append(inputs, cacheLayout...))
	key := hex.EncodeToString(sum[:12])
	p.mutex.Lock()
	if p.started[key] == nil {
		p.started[key] = sync.OnceValues(func() (Observation, error) { return p.loadOrStart(ctx, key, e) })
	}
	result := p.started[key]
	p.mutex.Unlock()
	return result()
}

func (p *Prober) loadOrStart(ctx context.Context, key string, e Experiment) (Observation, error) {
	if p.cacheDir == "" {
		return p.Start(ctx, e)
	}
	file := filepath.Join(p.cacheDir, key+".json")
	var seen Observation
	if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &seen) == nil {
		seen.takeFirstPrompt(e.steps())
		return seen, nil
	}
	seen, err := p.Start(ctx, e)
	if err != nil {
		return seen, err
	}
	if data, err := json.Marshal(seen); err == nil {
		_ = textfile.Write(file, data) // without it the next run is only slower
		prune(filepath.Dir(p.cacheDir))
	}
	return seen, nil
}

func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	var builds []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			builds = append(builds, info)
		}
	}
	slices.SortFunc(builds, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range builds[min(len(builds), cachedBuilds):] {
		_ = os.RemoveAll(filepath.Join(dir, old.Name()))
	}
}
