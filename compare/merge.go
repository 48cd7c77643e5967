package compare

import (
	"cmp"
	"slices"
	"strings"
)

// Merged is an override with upstream's changes in it.
type Merged struct {
	Text string
	// Conflicts counts the places marked as git marks them.
	Conflicts int
	// Held lists the changes that were left out: those asked for, and those that are Moved.
	Held []Upstream
}

// Merge applies the changes from base to updated to override. Where both changed
// one sentence it merges word by word, and it marks a conflict only where both
// changed the same words. A change for which hold, if not nil, is true is left out.
func Merge(base, updated, override string, hold func(Upstream) bool) Merged {
	var merged Merged
	t := newThreeWay(base, updated, override)
	var all []sidedEdit
	for _, e := range t.editsOf(t.ours) {
		all = append(all, sidedEdit{e, true})
	}
	ours := len(all)
	for _, l := range align(base, updated) {
		edits := l.edits(base, updated)
		if l.kind == same && len(edits) > 0 && t.collides(Upstream{edits: edits}, t.linksAt(l.oldStart, l.oldEnd)) {
			continue // white space is not worth a conflict
		}
		if l.kind != same {
			change := t.relate(l)
			if change.Relation == Present {
				continue
			}
			if change.Moved || hold != nil && hold(change) {
				merged.Held = append(merged.Held, change)
				continue
			}
		}
		for _, e := range edits {
			all = append(all, sidedEdit{e, false})
		}
	}
	if len(all) == ours {
		merged.Text = override
		return merged
	}
	slices.SortStableFunc(all, func(a, b sidedEdit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	merged.Text, merged.Conflicts = markConflicts(weave(base, all))
	return merged
}

type sidedEdit struct {
	edit
	ours bool
}

// weave applies the edits. In a Span that is a conflict, Old is the override's side.
func weave(base string, edits []sidedEdit) []Span {
	var spans []Span
	at := 0
	for len(edits) > 0 {
		reach, count := edits[0].edit, 1
		for count < len(edits) && edits[count].overlaps(reach) {
			reach.end = max(reach.end, edits[count].end)
			count++
		}
		group := edits[:count]
		edits = edits[count:]
		ours, oursChanged := applySide(base, reach, group, true)
		theirs, theirsChanged := applySide(base, reach, group, false)
		if !oursChanged {
			ours = theirs
		}
		if !theirsChanged {
			theirs = ours
		}
		spans = append(spans, Span{base[at:reach.start], base[at:reach.start]}, Span{ours, theirs})
		at = reach.end
	}
	return append(spans, Span{base[at:], base[at:]})
}

func applySide(base string, reach edit, group []sidedEdit, ours bool) (text string, changed bool) {
	var out strings.Builder
	at := reach.start
	for _, e := range group {
		if e.ours == ours {
			out.WriteString(base[at:e.start] + e.text)
			at, changed = e.end, true
		}
	}
	return out.String() + base[at:reach.end], changed
}

// markConflicts widens each conflict to whole lines, as git's markers need.
func markConflicts(spans []Span) (string, int) {
	var out, ours, theirs strings.Builder
	conflicts := 0
	flush := func() {
		if ours.String() == theirs.String() {
			out.WriteString(ours.String())
		} else {
			conflicts++
			out.WriteString(conflictBlock(ours.String(), theirs.String()))
		}
		ours.Reset()
		theirs.Reset()
	}
	for _, span := range spans {
		if span.Changed() {
			ours.WriteString(span.Old)
			theirs.WriteString(span.New)
			continue
		}
		for line := range strings.Lines(span.Old) {
			ours.WriteString(line)
			theirs.WriteString(line)
			if strings.HasSuffix(line, "\n") {
				flush()
			}
		}
	}
	flush()
	return out.String(), conflicts
}

// conflictBlock leaves the lines that both sides start with outside the markers.
func conflictBlock(ours, theirs string) string {
	shared := 0
	for line := range strings.Lines(ours) {
		if !strings.HasSuffix(line, "\n") || !strings.HasPrefix(theirs[shared:], line) {
			break
		}
		shared += len(line)
	}
	return ours[:shared] + "<<<<<<< override\n" + terminated(ours[shared:]) +
		"=======\n" + terminated(theirs[shared:]) + ">>>>>>> upstream\n"
}

func terminated(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// ConflictMarker returns the first line, from 1, that holds a git conflict marker, or 0.
// A line of equals signs alone also underlines a heading, so it does not count.
func ConflictMarker(text string) int {
	number := 0
	for line := range strings.Lines(text) {
		number++
		word, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		if word == "<<<<<<<" || word == ">>>>>>>" || word == "|||||||" {
			return number
		}
	}
	return 0
}
