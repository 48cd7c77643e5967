package english

import (
	"maps"
	"strings"
	"unicode/utf8"

	"reverify/internal/names"
)

// WordSet is a closed vocabulary, or the words of a text.
type WordSet map[string]bool

// NewWordSet takes the words with spaces between them.
func NewWordSet(words string) WordSet {
	set := WordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Stem is the same for a noun and its plural, and for a verb with or without its s.
func Stem(word string) string {
	if word = strings.ToLower(word); strings.HasSuffix(word, "ss") || len(word) <= len("yes") {
		return word
	}
	return strings.TrimSuffix(word, "s")
}

// Stems returns those of a text's words and numbers.
func Stems(text string) WordSet {
	set := WordSet{}
	for _, word := range Tokenize(text) {
		if names.IsWordRune(rune(word.Text[0])) && word.Text[0] < utf8.RuneSelf {
			set[Stem(word.Text)] = true
		}
	}
	return set
}

// Without returns the words that other lacks.
func (s WordSet) Without(other WordSet) WordSet {
	rest := maps.Clone(s)
	maps.DeleteFunc(rest, func(word string, _ bool) bool { return other[word] })
	return rest
}

// Shared counts the words that both have.
func (s WordSet) Shared(other WordSet) (count int) {
	for word := range s {
		if other[word] {
			count++
		}
	}
	return count
}

// Likeness is the share of their words that the two have in common.
func (s WordSet) Likeness(other WordSet) float64 {
	return 2 * float64(s.Shared(other)) / float64(max(len(s)+len(other), 1))
}
