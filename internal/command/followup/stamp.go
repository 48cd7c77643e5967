package followup

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reverify/internal/base/textfile"
	"reverify/internal/setup"
	"reverify/internal/setup/versionline"
)

// Line names a version line: a file, its path and a pattern.
type Line struct{ Name, Path, Pattern string }

// Stamp is a file with its version lines brought up to date.
type Stamp struct {
	Name    string
	updated string
	file    textfile.File
	info    os.FileInfo
	// paths has each way in which the config reaches the file: through a link, or in other capitals.
	paths []string
	// replaced has the version lines as they were.
	replaced []versionline.Line
}

// Stamps returns each file that has version lines, with those set to version.
func Stamps(lines []Line, version, date string) ([]Stamp, error) {
	var stamps []Stamp
	for _, line := range lines {
		file, openErr := textfile.Open(line.Path)
		if openErr != nil {
			return nil, openErr
		}
		info, statErr := os.Stat(line.Path)
		pattern, patternErr := versionline.Compile(line.Pattern)
		if err := errors.Join(statErr, patternErr); err != nil {
			return nil, err
		}
		found, matches := pattern.Find(file.Raw)
		if !matches {
			return nil, fmt.Errorf("no line of %s matches %q; restore the line or correct the pattern",
				line.Name, line.Pattern)
		}
		i := indexOf(stamps, info)
		if i < 0 {
			i, stamps = len(stamps), append(stamps, Stamp{Name: line.Name, updated: file.Raw, file: file, info: info})
		}
		stamp := &stamps[i]
		if !slices.Contains(stamp.paths, line.Path) {
			stamp.paths = append(stamp.paths, line.Path)
		}
		if found.Version != version {
			stamp.updated, stamp.replaced = pattern.Update(stamp.updated, version, date), append(stamp.replaced, found)
		}
	}
	return stamps, nil
}

// Changed reports whether any of the file's version lines had another version.
func (s Stamp) Changed() bool { return s.updated != s.file.Raw }

// Diff shows the changed lines as a unified diff.
func (s Stamp) Diff() (string, error) {
	before, after := s.file.Text(), strings.ReplaceAll(s.updated, "\r\n", "\n")
	return udiff.ToUnified(s.Name, s.Name, before, udiff.Strings(before, after), 0)
}

// Save replaces the file under each of its paths, as replacing it parts a hard link from the others.
func (s Stamp) Save() error {
	for _, path := range s.paths {
		s.file.Path = path
		if err := s.file.Save(s.updated); err != nil {
			return err
		}
	}
	return nil
}

// Untouched describes each line, of the stamped files and the setup's others, that still names an old version.
func Untouched(stamps []Stamp, others []setup.File, version string) []string {
	var old, remarks []string
	for _, stamp := range stamps {
		for _, line := range stamp.replaced {
			old = append(old, line.Version)
		}
	}
	remark := func(name, text string, replaced []versionline.Line) {
		for _, mention := range versionline.Left(text, replaced, old, version) {
			says := "says "
			if mention.Updated {
				says = "gets " + version + ", but also says "
			}
			says += strings.Join(mention.Versions, ", ")
			remarks = append(remarks, fmt.Sprintf("%s:%d %s", name, mention.Number, says))
		}
	}
	for _, stamp := range stamps {
		remark(stamp.Name, stamp.updated, stamp.replaced)
	}
	for _, file := range others {
		info, err := os.Stat(file.Path)
		if err == nil && indexOf(stamps, info) < 0 {
			remark(file.Name, strings.Join(file.Lines, "\n"), nil)
		}
	}
	return remarks
}

func indexOf(stamps []Stamp, info os.FileInfo) int {
	return slices.IndexFunc(stamps, func(s Stamp) bool { return os.SameFile(s.info, info) })
}
