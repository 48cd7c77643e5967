// Package checksum tells whether the user's files and lines have changed, and keeps none of their text, as a line can
// hold a secret.
package checksum

import (
	"hash/crc32"
	"strings"
)

// Of is 0 for no text.
func Of(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

// Files reads each of the user's files once.
type Files struct {
	read  func(name string) string
	known map[string]File
}

// NewFiles takes a function that gives the text behind a place's file, or nothing.
func NewFiles(read func(name string) string) *Files { return &Files{read, map[string]File{}} }

// File has the checksums of one file. Those of its lines leave out the indentation.
type File struct {
	// Sum is 0 for a file that is empty or was not read.
	Sum uint32
	// Copies counts the lines with each checksum.
	Copies map[uint32]int
	lines  []uint32
}

// File returns a file as it was when it was first asked for.
func (fs *Files) File(name string) File {
	f, known := fs.known[name]
	if !known {
		text := fs.read(name)
		f = File{Sum: Of(text), Copies: map[uint32]int{}}
		for line := range strings.Lines(text) {
			sum := Of(strings.TrimSpace(line))
			f.lines = append(f.lines, sum)
			f.Copies[sum]++
		}
		fs.known[name] = f
	}
	return f
}

// Line is 0 for a line that the file does not have.
func (f File) Line(number int) uint32 {
	if number < 1 || number > len(f.lines) {
		return 0
	}
	return f.lines[number-1]
}
