package compare

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Span is a run of words that two texts share (Old equals New) or in which they differ.
type Span struct {
	Old, New string
}

// Changed reports whether the two sides differ.
func (s Span) Changed() bool { return s.Old != s.New }

// Words compares two short texts word by word. Joining every Old gives before,
// and joining every New gives after.
func Words(before, after string) []Span {
	old, updated := splitWords(before), splitWords(after)
	var spans []Span
	oldAt := 0
	for _, h := range hunks(old, updated) {
		shared := strings.Join(old[oldAt:h.oldStart], "")
		change := Span{strings.Join(old[h.oldStart:h.oldEnd], ""), strings.Join(updated[h.newStart:h.newEnd], "")}
		oldAt = h.oldEnd
		if last := len(spans) - 1; last >= 0 && strings.TrimSpace(shared) == "" {
			// A space between two changed words belongs to the change.
			spans[last] = Span{spans[last].Old + shared + change.Old, spans[last].New + shared + change.New}
			continue
		}
		if shared != "" {
			spans = append(spans, Span{shared, shared})
		}
		spans = append(spans, change)
	}
	if shared := strings.Join(old[oldAt:], ""); shared != "" {
		spans = append(spans, Span{shared, shared})
	}
	return spans
}

// hunk is a range of items that was replaced by another.
type hunk struct{ oldStart, oldEnd, newStart, newEnd int }

// maxDiffItems bounds the exact diff, which is quadratic at worst. A longer
// stretch with nothing in common to anchor on counts as replaced whole.
const maxDiffItems = 20_000

func hunks(old, updated []string) []hunk {
	if len(old)+len(updated) > maxDiffItems {
		if slices.Equal(old, updated) {
			return nil
		}
		return []hunk{{0, len(old), 0, len(updated)}}
	}
	codes := map[string]rune{}
	encode := func(items []string) []rune {
		runes := make([]rune, len(items))
		for i, item := range items {
			if _, known := codes[item]; !known {
				codes[item] = rune(len(codes) + 1) // maxDiffItems keeps these below the surrogates
			}
			runes[i] = codes[item]
		}
		return runes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a timeout would make the result depend on the machine
	var all []hunk
	oldAt, newAt, open := 0, 0, false
	for _, diff := range differ.DiffMainRunes(encode(old), encode(updated), false) {
		count := utf8.RuneCountInString(diff.Text)
		if count == 0 {
			continue
		}
		if diff.Type != diffmatchpatch.DiffEqual && !open {
			all = append(all, hunk{oldAt, oldAt, newAt, newAt})
		}
		if diff.Type != diffmatchpatch.DiffInsert {
			oldAt += count
		}
		if diff.Type != diffmatchpatch.DiffDelete {
			newAt += count
		}
		open = diff.Type != diffmatchpatch.DiffEqual
		if open {
			all[len(all)-1].oldEnd, all[len(all)-1].newEnd = oldAt, newAt
		}
	}
	return all
}
