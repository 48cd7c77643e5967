package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reverify/internal/base/lazy"
	"reverify/reports"
)

// edited returns raw with the edits made. Every other byte stays, line ends included.
func edited(raw string, edits []reports.Edit) (string, error) {
	lines := line().FindAllStringIndex(raw, -1)
	var placed []udiff.Edit
	for _, edit := range edits {
		at := -1
		if edit.Line >= 1 && edit.Line <= len(lines) {
			at = columnOf(edit, raw[lines[edit.Line-1][0]:lines[edit.Line-1][1]])
		}
		if at < 0 {
			return "", fmt.Errorf("%s:%d does not have %q where it was seen", edit.File, edit.Line, edit.Old)
		}
		at += lines[edit.Line-1][0]
		placed = append(placed, udiff.Edit{Start: at, End: at + len(edit.Old), New: edit.New})
	}
	udiff.SortEdits(placed)
	updated, err := udiff.Apply(raw, slices.Compact(placed))
	if err != nil {
		return "", fmt.Errorf("another fix changes the same words of %s", edits[0].File)
	}
	return updated, nil
}

var line = lazy.Regexp(`[^\r\n]*(?:\r\n?|\n|$)`)

func columnOf(edit reports.Edit, text string) int {
	at := edit.Column - 1
	switch {
	case at < 0:
		return strings.Index(text, edit.Old)
	case at <= len(text) && strings.HasPrefix(text[at:], edit.Old):
		return at
	}
	return -1
}
