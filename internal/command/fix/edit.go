package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reverify/internal/base/textfile"
	"reverify/reports"
)

// Change is one file as it is and as it would be.
type Change struct {
	// Name is the file's name in results.
	Name string
	file textfile.File
	raw  string
}

// Save replaces the file, keeping its encoding and any link to it.
func (c Change) Save() error { return c.file.Save(c.raw) }

// Diff shows the change.
func (c Change) Diff() string {
	return Diff(c.Name, c.file.Text(), textfile.File{Raw: c.raw}.Text())
}

// Diff has only the lines that change, as their neighbours may hold secrets.
func Diff(name, old, updated string) string {
	diff, _ := udiff.ToUnified("a/"+name, "b/"+name, old, udiff.Lines(old, updated), 0) // the edits are those of old
	return diff
}

// span is an edit, placed in a file's text.
type span struct {
	start, end int
	text       string
}

// edited returns raw with the edits made. Every other byte stays, line ends included.
func edited(raw string, edits []reports.Edit) (string, error) {
	starts := lineStarts(raw)
	var spans []span
	for _, edit := range edits {
		at := -1
		if edit.Line >= 1 && edit.Line < len(starts) {
			at = columnOf(edit, raw[starts[edit.Line-1]:starts[edit.Line]])
		}
		if at < 0 {
			return "", fmt.Errorf("%s:%d does not have %q where it was seen", edit.File, edit.Line, edit.Old)
		}
		at += starts[edit.Line-1]
		spans = append(spans, span{at, at + len(edit.Old), edit.New})
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, s := range slices.Compact(spans) {
		if s.start < done {
			return "", fmt.Errorf("another fix changes the same words of %s", edits[0].File)
		}
		out.WriteString(raw[done:s.start] + s.text)
		done = s.end
	}
	return out.String() + raw[done:], nil
}

// lineStarts ends with the length of the text.
func lineStarts(raw string) []int {
	starts := []int{0}
	for i := range len(raw) {
		if raw[i] == '\n' || raw[i] == '\r' && !strings.HasPrefix(raw[i:], "\r\n") {
			starts = append(starts, i+1)
		}
	}
	return append(starts, len(raw))
}

func columnOf(edit reports.Edit, line string) int {
	at := edit.Column - 1
	switch {
	case at < 0:
		return strings.Index(line, edit.Old)
	case at <= len(line) && strings.HasPrefix(line[at:], edit.Old):
		return at
	}
	return -1
}
