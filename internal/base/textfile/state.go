package textfile

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ReadJSON decodes a file that WriteJSON wrote, of any size. value stays as it is if there is no such file.
func ReadJSON[T any](path string, value *T) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	file, decodeErr := Decode(path, data)
	return cmp.Or(err, decodeErr, json.Unmarshal([]byte(file.Raw), value))
}

// WriteJSON replaces a file with a value, laid out so that git can show its changes.
func WriteJSON[T any](path string, value T) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return Write(path, out.Bytes())
}

// Locked runs change while no other process holds the lock at path, for which it waits at most wait.
func Locked(ctx context.Context, path string, wait time.Duration, change func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	lock := flock.New(path)
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return fmt.Errorf("another reverify is changing these files; try again when it ends: %w", err)
	}
	defer lock.Close()
	return change()
}
