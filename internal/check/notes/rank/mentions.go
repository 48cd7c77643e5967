package rank

import (
	"iter"
	"slices"
	"strings"

	"reverify/internal/base/scan"
	"reverify/internal/changelog"
	"reverify/internal/names"
)

// mention is a name in an entry. A command has its slash, and "Opus 5.5" is claude-opus-5-5.
type mention struct {
	name   string
	start  int
	inCode bool
}

var families = names.UsualFamilies()

func isModelID(word string) bool {
	_, isID := names.ParseModel(word)
	return isID
}

// mentions yields what a text gives as a name: a model, a word that no sentence would hold,
// the start of a code span, or an everyday word that its noun follows, as in "Stop hooks".
func mentions(text string) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for _, model := range families.Models(text) {
			if !yield(mention{name: model.ID(), start: model.Start}) {
				return
			}
		}
		inCode := false
		for end := 0; end < len(text); {
			start := end
			for end < len(text) && isInName(text[end]) {
				end++
			}
			if end == start {
				inCode = inCode != (text[end] == '`')
				end++
				continue
			}
			word := text[start:end]
			if !scan.IsLower(word[len(word)-1]) {
				word = strings.TrimRight(word, ".-/")
			}
			opensSpan := inCode && strings.HasSuffix(strings.TrimRight(text[:start], `"`), "`")
			name := nameOf(word, text[start+len(word):], opensSpan)
			if name != "" && !yield(mention{name, start, inCode}) {
				return
			}
		}
	}
}

func isInName(c byte) bool {
	return scan.IsLower(c) || scan.IsUpper(c) || scan.IsDigit(c) || c == '_' || c == '-' || c == '.' || c == '/'
}

// nameOf returns nothing for a word that is only English.
func nameOf(word, after string, opensSpan bool) string {
	switch {
	case len(word) < 2 || scan.IsDigit(word[0]) || isModelID(word):
		return ""
	case opensSpan && strings.HasPrefix(after, "` skill"):
		return "/" + strings.TrimPrefix(word, "/")
	case opensSpan && !strings.HasPrefix(after, " ") || isCoined(word):
		return word
	case !scan.IsUpper(word[0]):
		return ""
	case strings.HasPrefix(after, " tool") || strings.HasPrefix(after, " hook") || strings.HasPrefix(after, " agent"):
		return word
	}
	return ""
}

// isCoined reports whether a word has the shape of a variable, key, flag or command.
func isCoined(word string) bool {
	for i := 1; i < len(word); i++ {
		if word[i] == '_' || scan.IsUpper(word[i]) && scan.IsLower(word[i-1]) {
			return true
		}
	}
	return strings.HasPrefix(word, "-") || strings.HasPrefix(word, "/")
}

// history is what the whole changelog says of a name.
type history struct {
	mentions int
	// first is the release that first has it.
	first string
}

func readHistories(log changelog.Log) map[string]history {
	histories := map[string]history{}
	for _, rel := range slices.Backward(log) {
		for _, entry := range rel.Entries {
			for m := range mentions(entry.Text) {
				h, known := histories[m.name]
				if !known {
					h.first = rel.Version
				}
				h.mentions++
				histories[m.name] = h
			}
		}
	}
	return histories
}
