package session

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"reverify/internal/base/textfile"
)

// cache is the folder of one build's results. An empty one keeps nothing.
type cache string

const cachedBuilds = 8

// keyOf includes this program's identity, as another copy may start a build or read it differently.
func keyOf(inputs string) string {
	program, _ := os.Executable()
	if info, err := os.Stat(program); err == nil {
		inputs += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	sum := sha256.Sum256([]byte(inputs))
	return hex.EncodeToString(sum[:12])
}

// Remember keeps what read makes of the runner's transcripts under a name, so that a later run need not load them.
// Nothing is kept after an error.
func Remember[T any](r *Runner, name string, read func() (T, error)) (T, error) {
	return remember(r.cache, keyOf(name+r.Mode.String()), read)
}

// remember ignores the cache's errors, as without the file the next run is only slower.
func remember[T any](c cache, key string, read func() (T, error)) (value T, err error) {
	if c == "" {
		return read()
	}
	file := filepath.Join(string(c), key+".json")
	if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &value) == nil {
		return value, nil
	}
	if value, err = read(); err == nil {
		_ = textfile.Write(file, JSON(value))
		keepNewest(filepath.Dir(string(c)), cachedBuilds)
	}
	return value, err
}

func keepNewest(dir string, count int) {
	entries, _ := os.ReadDir(dir)
	var infos []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range infos[min(len(infos), count):] {
		_ = os.RemoveAll(filepath.Join(dir, old.Name()))
	}
}
