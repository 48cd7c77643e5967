package reports

import (
	"strings"
	"unicode/utf8"

	"reverify/compare"
)

// contextWords is how many unchanged words stay on each side of a change.
const contextWords = 7

// highlight writes old and new sentences as one line, marking the words that changed.
// limit bounds each run of changed words.
func (s style) highlight(before, after string, limit int) string {
	var parts []string
	spans := wholeWords(compare.Words(oneLine(before), oneLine(after)))
	for i, span := range spans {
		old, updated := strings.TrimSpace(span.Old), strings.TrimSpace(span.New)
		switch {
		case !span.Changed() && old != "":
			parts = append(parts, s.text(elide(old, i > 0, i < len(spans)-1)))
		case span.Changed():
			if old != "" {
				parts = append(parts, s.removed.around(s.clipped(old, limit)))
			}
			if updated != "" {
				parts = append(parts, s.added.around(s.clipped(updated, limit)))
			}
		}
	}
	return strings.Join(parts, " ")
}

// wholeWords widens each change to the spaces around it, so that "f" to "b" shows as "map(f" to "map(b".
func wholeWords(spans []compare.Span) []compare.Span {
	var out []compare.Span
	var open compare.Span
	isBreak := func(r rune) bool { return r == ' ' || r >= '\u2e80' }
	for _, span := range spans {
		first := strings.IndexFunc(span.Old, isBreak)
		if span.Changed() || first < 0 {
			open = compare.Span{Old: open.Old + span.Old, New: open.New + span.New}
			continue
		}
		last := strings.LastIndexFunc(span.Old, isBreak)
		_, size := utf8.DecodeRuneInString(span.Old[last:])
		if !open.Changed() || endsInSpace(open) {
			first = 0
		}
		head, middle, tail := span.Old[:first], span.Old[first:last+size], span.Old[last+size:]
		if open.Changed() {
			out = append(out, compare.Span{Old: open.Old + head, New: open.New + head})
		} else {
			middle = open.Old + middle
		}
		out = append(out, compare.Span{Old: middle, New: middle})
		open = compare.Span{Old: tail, New: tail}
	}
	if last := len(out) - 1; last >= 0 && !open.Changed() {
		out[last] = compare.Span{Old: out[last].Old + open.Old, New: out[last].Old + open.Old}
		return out
	}
	return append(out, open)
}

func endsInSpace(span compare.Span) bool {
	return strings.HasSuffix(" "+span.Old, " ") && strings.HasSuffix(" "+span.New, " ")
}

func elide(text string, afterChange, beforeChange bool) string {
	words := strings.Fields(text)
	var kept []string
	if len(words) <= 2*contextWords+2 {
		return text
	}
	if afterChange || !beforeChange {
		kept = append(kept, words[:contextWords]...)
	}
	kept = append(kept, "…")
	if beforeChange {
		kept = append(kept, words[len(words)-contextWords:]...)
	}
	return strings.Join(kept, " ")
}
