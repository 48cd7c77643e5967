package probe

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"reverify/internal/base/textfile"
)

// cache is the folder of one build's results. An empty one keeps nothing.
type cache string

const (
	// cacheLayout changes whenever an Observation would be read differently.
	cacheLayout  = "4"
	cachedBuilds = 8
)

func keyOf(inputs string) string {
	sum := sha256.Sum256([]byte(inputs + cacheLayout))
	return hex.EncodeToString(sum[:12])
}

func (c cache) file(key string) string { return filepath.Join(string(c), key+".json") }

func load[T any](c cache, key string) (value T, found bool) {
	if c == "" {
		return value, false
	}
	data, err := os.ReadFile(c.file(key))
	found = err == nil && json.Unmarshal(data, &value) == nil
	return value, found
}

// store ignores errors, as without the file the next run is only slower.
func store[T any](c cache, key string, value T) {
	if c == "" {
		return
	}
	if data, err := json.Marshal(value); err == nil {
		_ = textfile.Write(c.file(key), data)
		prune(filepath.Dir(string(c)))
	}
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
