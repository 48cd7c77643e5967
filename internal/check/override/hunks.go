package override

import (
	"slices"
	"strings"

	"reverify/compare"
	"reverify/internal/base/scan"
)

// maxHunkGap is the most unchanged prose, in bytes, between two changes of a hunk: about four sentences.
const maxHunkGap = 600

// hunk is a run of neighbouring changes. Its own Old and New reach from the first of them to the last.
type hunk struct {
	compare.Change
	changes []compare.Upstream
}

// hunksOf joins the changes that lie close together in one paragraph, list or code example.
func hunksOf(changes []compare.Upstream, old, updated string) []hunk {
	if len(changes) == 0 {
		return nil
	}
	prose := withoutCode(updated)
	var hunks []hunk
	for start, end := 0, 1; start < len(changes); end++ {
		if end == len(changes) || !areNeighbours(changes[end-1].Change, changes[end].Change, prose) {
			hunks, start = append(hunks, joined(changes[start:end], old, updated)), end
		}
	}
	return hunks
}

func joined(changes []compare.Upstream, old, updated string) hunk {
	h, last := hunk{changes[0].Change, changes}, changes[len(changes)-1].Change
	h.Old, h.New = strings.TrimSpace(old[h.OldOffset:oldSpan(last).end]), updated[h.NewOffset:newSpan(last).end]
	h.New, h.NewLine = strings.TrimSpace(h.New), firstLineOf(h.New, h.NewLine)
	return h
}

// firstLineOf returns the line of a text's first word. The text starts on line, which may be at the end of it.
func firstLineOf(text string, line int) int {
	before, _, _ := strings.Cut(text, strings.TrimSpace(text))
	return line + strings.Count(before, "\n")
}

// yours returns what the override says from one of the hunk's changes to its end, and the line where that starts.
func (h hunk) yours(from compare.Upstream, override string) (words string, line int) {
	last := h.changes[len(h.changes)-1]
	end := last.OverrideOffset + len(last.Override)
	if end < from.OverrideOffset || slices.ContainsFunc(h.changes, func(c compare.Upstream) bool { return c.Moved }) {
		return ownWords(h.changes), from.OverrideLine
	}
	words = override[from.OverrideOffset:end]
	return strings.TrimSpace(words), firstLineOf(words, from.OverrideLine)
}

func (h hunk) newSpan() span {
	return span{h.NewOffset, newSpan(h.changes[len(h.changes)-1].Change).end}
}

// diffHunks joins the changes between two texts, with no override to relate them to.
func diffHunks(changes []compare.Change, old, updated string) []hunk {
	unrelated := make([]compare.Upstream, len(changes))
	for i, change := range changes {
		unrelated[i].Change = change
	}
	return hunksOf(unrelated, old, updated)
}

func areNeighbours(first, second compare.Change, prose string) bool {
	gap := span{newSpan(first).end, second.NewOffset}.of(prose)
	return len(gap)-strings.Count(gap, "\x00") <= maxHunkGap && !strings.Contains(gap, "\n\n")
}

// withoutCode puts zero bytes in place of the fenced and the indented blocks, and of the blank lines inside them.
func withoutCode(text string) string {
	prose := []byte(text)
	isFenced, isOpen := false, false
	at, codeEnd := 0, 0
	for line := range strings.Lines(text) {
		words := strings.TrimSpace(line)
		isFence := scan.HasPrefix(words, "```", "~~~")
		switch end := at + len(strings.TrimSuffix(line, "\n")); {
		case words == "":
		case !isFenced && !isFence && !scan.HasPrefix(line, "  ", "\t"):
			isOpen = false
		case isOpen:
			clear(prose[codeEnd:end])
			codeEnd = end
		default:
			clear(prose[at:end])
			codeEnd, isOpen = end, true
		}
		isFenced, at = isFenced != isFence, at+len(line)
	}
	return string(prose)
}

// verb says what upstream did in the hunk.
func (h hunk) verb() string {
	switch {
	case !slices.ContainsFunc(h.changes, func(c compare.Upstream) bool { return c.Old != "" }):
		return "added"
	case !slices.ContainsFunc(h.changes, func(c compare.Upstream) bool { return c.New != "" }):
		return "removed"
	}
	return "reworded"
}

// where returns the hunk's changes that pass a test.
func (h hunk) where(test func(compare.Upstream) bool) []compare.Upstream {
	return slices.DeleteFunc(slices.Clone(h.changes), func(c compare.Upstream) bool { return !test(c) })
}
