package extract

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

var (
	// ErrLayout means that the file is damaged, or stores its strings in a way not known here.
	ErrLayout = errors.New("the binary's layout is not one that reverify knows")
	// ErrNoMarker means that the build holds no text with the markers.
	ErrNoMarker = errors.New("the marker is not in this build")
	// ErrAmbiguous means that the build holds different texts with the same markers.
	ErrAmbiguous = errors.New("the build holds more than one copy of the text, and they differ")
)

// Build is an open Claude Code binary.
type Build struct {
	file *os.File
	info os.FileInfo

	payload func() (*payload, error)
	image   func() (*image, error)
}

// Open opens the binary at path. It fails only if that is no executable at all:
// a build with an unknown layout can still be run.
func Open(path string) (*Build, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	// Unlike os.Open, this lets an upgrade rename or delete the file on Windows meanwhile.
	file, err := os.OpenInRoot(filepath.Dir(target), filepath.Base(target))
	if err != nil {
		return nil, err
	}
	b := &Build{file: file}
	b.info, err = file.Stat()
	if err == nil && b.OS() == "" {
		err = fmt.Errorf("%s is not a Windows, Linux or macOS executable; pass the real binary with --claude PATH", path)
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	b.payload, b.image = sync.OnceValues(b.readPayload), sync.OnceValues(b.readImage)
	return b, nil
}

// Close releases the file.
func (b *Build) Close() error { return b.file.Close() }

// OS returns the system that the build is for, spelled as runtime.GOOS.
func (b *Build) OS() string {
	magic, _ := b.read(region{0, 4})
	switch {
	case bytes.HasPrefix(magic, []byte("MZ")):
		return "windows"
	case bytes.Equal(magic, []byte("\x7fELF")):
		return "linux"
	case bytes.Equal(magic, []byte("\xcf\xfa\xed\xfe")):
		return "darwin"
	}
	return ""
}

// Identity changes when the file is replaced, even by one of the same version.
// It reads only the tail, which holds the payload's tables and any signature.
func (b *Build) Identity() (string, error) {
	size := min(b.info.Size(), 64<<10)
	tail, err := b.read(region{b.info.Size() - size, size})
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(fmt.Appendf(tail, "%d %d", b.info.Size(), b.info.ModTime().UnixNano()))
	return hex.EncodeToString(sum[:12]), nil
}

// region is a byte range of the file.
type region struct{ offset, size int64 }

// maxRegion is the most that is read at once; the largest real table is 16 MB.
const maxRegion = 128 << 20

func (b *Build) read(r region) ([]byte, error) { return b.readInto(nil, r) }

func (b *Build) holds(r region) error {
	if r.offset < 0 || r.size < 0 || r.size > maxRegion || r.offset > b.info.Size()-r.size {
		return layoutError("a table points outside the file, which may be cut short or half replaced")
	}
	return nil
}

func (b *Build) readInto(buffer []byte, r region) ([]byte, error) {
	if err := b.holds(r); err != nil {
		return nil, err
	}
	if int64(cap(buffer)) < r.size {
		buffer = make([]byte, r.size)
	}
	buffer = buffer[:r.size]
	if _, err := b.file.ReadAt(buffer, r.offset); err != nil {
		return nil, fmt.Errorf("read %s (is an upgrade replacing it? then run again): %w", b.file.Name(), err)
	}
	return buffer, nil
}

func layoutError(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrLayout, fmt.Sprintf(format, args...))
}

// words views bytes as little-endian 32-bit numbers.
type words []byte

func (w words) len() int { return len(w) / 4 }

// at returns 0 past the end, which every table reads as an empty string.
func (w words) at(i int) uint32 {
	if i < 0 || i >= w.len() {
		return 0
	}
	return binary.LittleEndian.Uint32(w[4*i:])
}

// region reads an (offset, length) pair whose offset counts from base.
func (w words) region(i int, base int64) region {
	return region{base + int64(w.at(i)), int64(w.at(i + 1))}
}
