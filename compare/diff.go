package compare

import "strings"

// Change is one reworded sentence, or a run of sentences added, removed or replaced.
type Change struct {
	// Old and New are whole sentences. One is empty for an addition or a removal.
	Old, New string
	// OldOffset and NewOffset are where they start in their texts, in bytes.
	OldOffset, NewOffset int
	// NewLine is the line of the new text on which the change is, from 1.
	NewLine int
}

// Diff lists the changes from before to after. White space alone is no change.
func Diff(before, after string) []Change {
	var changes []Change
	lines := indexLines(after)
	for _, l := range align(before, after) {
		if l.kind != same {
			changes = append(changes, l.change(before, after, lines))
		}
	}
	return changes
}

func (l link) change(before, after string, lines lineIndex) Change {
	var c Change
	c.Old, c.OldOffset = trimmed(before, l.oldStart, l.oldEnd)
	c.New, c.NewOffset = trimmed(after, l.newStart, l.newEnd)
	c.NewLine = lines.at(c.NewOffset)
	return c
}

func trimmed(text string, start, end int) (string, int) {
	words := strings.TrimSpace(text[start:end])
	return words, start + strings.Index(text[start:end], words)
}

// edit replaces a byte range of the base text.
type edit struct {
	start, end int
	text       string
}

// edits returns the smallest edits that turn the link's old range into its new one.
func (l link) edits(before, after string) []edit {
	old, updated := before[l.oldStart:l.oldEnd], after[l.newStart:l.newEnd]
	if old == updated {
		return nil
	}
	if l.kind == replaced {
		return []edit{withoutSharedSpace(l.oldStart, old, updated)}
	}
	var all []edit
	at := l.oldStart
	for _, span := range Words(old, updated) {
		if span.Changed() {
			all = append(all, edit{at, at + len(span.Old), span.New})
		}
		at += len(span.Old)
	}
	return all
}

// withoutSharedSpace leaves the white space around replaced sentences out of
// the edit, so that it does not collide with an edit to a neighbour.
func withoutSharedSpace(start int, old, updated string) edit {
	isSpace := func(b byte) bool { return b == ' ' || b == '\n' || b == '\t' }
	for old != "" && updated != "" && old[len(old)-1] == updated[len(updated)-1] && isSpace(old[len(old)-1]) {
		old, updated = old[:len(old)-1], updated[:len(updated)-1]
	}
	for old != "" && updated != "" && old[0] == updated[0] && isSpace(old[0]) {
		old, updated, start = old[1:], updated[1:], start+1
	}
	return edit{start, start + len(old), updated}
}
