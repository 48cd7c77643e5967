package followup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reverify/internal/base/textfile"
	"reverify/internal/setup/versionline"
)

// Line names a version line: a file, its path and a pattern.
type Line struct{ Name, Path, Pattern string }

// Stamp is a file with its version lines brought up to date.
type Stamp struct {
	name, updated string
	file          textfile.File
}

// Stamps returns the files whose version lines would change.
func Stamps(lines []Line, version, date string) ([]Stamp, error) {
	var stamps []Stamp
	for _, line := range lines {
		i := slices.IndexFunc(stamps, func(s Stamp) bool { return s.file.Path == line.Path })
		if i < 0 {
			file, err := textfile.Open(line.Path)
			if err != nil {
				return nil, err
			}
			i, stamps = len(stamps), append(stamps, Stamp{line.Name, file.Raw, file})
		}
		pattern, err := versionline.Compile(line.Pattern)
		if err != nil {
			return nil, err
		}
		found, matches := pattern.Find(stamps[i].updated)
		if !matches {
			return nil, fmt.Errorf("no line of %s matches %q; restore the line or correct the pattern", line.Name, line.Pattern)
		}
		if found.Version != version {
			stamps[i].updated = pattern.Update(stamps[i].updated, version, date)
		}
	}
	return slices.DeleteFunc(stamps, func(s Stamp) bool { return s.updated == s.file.Raw }), nil
}

// Diff shows the changed lines as a unified diff.
func (s Stamp) Diff() (string, error) {
	before, after := s.file.Text(), strings.ReplaceAll(s.updated, "\r\n", "\n")
	return udiff.ToUnified(s.name, s.name, before, udiff.Strings(before, after), 0)
}

// Save replaces the file.
func (s Stamp) Save() error { return s.file.Save(s.updated) }
