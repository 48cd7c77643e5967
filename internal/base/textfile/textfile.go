// Package textfile reads and replaces the text files that people keep.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/natefinch/atomic"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

// MaxSize is the most that is read from any text file or response.
const MaxSize = 16 << 20

const byteOrderMark = "\uFEFF"

// ErrTooLarge reports an input over MaxSize.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)

// File is a decoded file that can be saved again in its own encoding.
type File struct {
	Path string
	// Raw is the content without a byte order mark, with its line ends as saved.
	Raw string

	mark     string
	encoding encoding.Encoding
}

// New returns an empty UTF-8 file that is not on disk yet.
func New(path string) File { return File{Path: path, encoding: encoding.Nop} }

// Open reads a UTF-8 file, or a UTF-16 file with a byte order mark.
func Open(path string) (File, error) {
	handle, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer handle.Close()
	info, err := handle.Stat()
	if err != nil {
		return File{}, err
	}
	data, err := ReadAll(handle, info.Size())
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return Decode(path, data)
}

// OpenOrNew is Open, for a file that need not exist yet.
func OpenOrNew(path string) (File, error) {
	file, err := Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return New(path), nil
	}
	return file, err
}

// Decode reads the bytes of a file as Open does.
func Decode(path string, data []byte) (File, error) {
	var err error
	file, decoded := New(path), data
	if !utf8.Valid(data) {
		file.encoding, _, _ = charset.DetermineEncoding(data, "text/plain; charset=utf-8")
		decoded, err = file.encoding.NewDecoder().Bytes(data)
	}
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 || file.lossy(decoded, data) {
		return File{}, fmt.Errorf("%s is not UTF-8 or UTF-16 text; save it as UTF-8", path)
	}
	var marked bool
	if file.Raw, marked = strings.CutPrefix(string(decoded), byteOrderMark); marked {
		file.mark = byteOrderMark
	}
	return file, nil
}

// lossy reports whether saving would write other bytes than were read.
func (f File) lossy(decoded, original []byte) bool {
	if bytes.Equal(decoded, original) {
		return false
	}
	again, err := f.encoding.NewEncoder().Bytes(decoded)
	return err != nil || !bytes.Equal(again, original)
}

// Read returns a file's text with LF line ends.
func Read(path string) (string, error) {
	file, err := Open(path)
	return file.Text(), err
}

// ReadAll reads up to MaxSize bytes and refuses more. expected is their number, if known.
func ReadAll(r io.Reader, expected int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, min(max(expected, 0), MaxSize)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, MaxSize+1)); err != nil {
		return nil, err
	}
	if data.Len() > MaxSize {
		return nil, ErrTooLarge
	}
	return data.Bytes(), nil
}

// Text returns the content with LF line ends.
func (f File) Text() string {
	return strings.ReplaceAll(strings.ReplaceAll(f.Raw, "\r\n", "\n"), "\r", "\n")
}

// WithLineEnds converts LF text to the line ends that most of the file has.
func (f File) WithLineEnds(text string) string {
	if 2*strings.Count(f.Raw, "\r\n") > strings.Count(f.Raw, "\n") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// Encode returns raw in the encoding that the file was read in, with its byte order mark.
func (f File) Encode(raw string) ([]byte, error) {
	return f.encoding.NewEncoder().Bytes([]byte(f.mark + raw))
}

// Save replaces the file with raw, in the encoding that it was read in.
func (f File) Save(raw string) error {
	data, err := f.Encode(raw)
	if err != nil {
		return fmt.Errorf("encode %s: %w", f.Path, err)
	}
	return Write(f.Path, data)
}

// Write replaces a file in one step, so that a crash leaves the old or the new
// content. A symbolic link stays a link.
func Write(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		target, err = path, os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err == nil {
		target, err = filepath.Abs(target)
	}
	if err == nil {
		err = replace(target, data)
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s is unchanged; make it and its folder writable, or close the program that holds it: %w", path, err)
	case err != nil:
		return fmt.Errorf("%s is unchanged; check its path and the free disk space, and that no program holds it: %w", path, err)
	}
	return nil
}

// replace tries again on Windows, which refuses while an editor, a scanner or another run reads the file.
func replace(path string, data []byte) error {
	err := atomic.WriteFile(path, bytes.NewReader(data))
	for attempt := 0; err != nil && runtime.GOOS == "windows" && attempt < 10; attempt++ {
		time.Sleep(50 * time.Millisecond)
		err = atomic.WriteFile(path, bytes.NewReader(data))
	}
	return err
}

// Same reports whether two paths lead to one file or folder. What is missing is the same as nothing.
func Same(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Glob lists what is below a folder and matches a pattern, with forward slashes.
func Glob(dir string, patterns ...string) (all []string) {
	for _, pattern := range patterns {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well formed
		all = append(all, found...)
	}
	return all
}
