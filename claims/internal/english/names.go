package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

// NameIndex finds name as a whole, in its own case, or returns -1.
func NameIndex(text, name string) int {
	for from := 0; name != ""; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		if StandsAlone(text, from+i, from+i+len(name)) {
			return from + i
		}
		from += i + 1
	}
	return -1
}

// StandsAlone rejects reload-skills in preload-skills, .claude/ in ~/.claude/ and Opus 5 in Opus 5.5.
func StandsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, size := utf8.DecodeRuneInString(text[end:])
	afterNext, _ := utf8.DecodeRuneInString(text[end+size:])
	first, _ := utf8.DecodeRuneInString(text[start:])
	last, _ := utf8.DecodeLastRuneInString(text[:end])
	switch {
	case first >= '\u2e80':
		return true
	case isWordRune(before) || before == '-' || !isWordRune(first) && strings.ContainsRune("/~.:>", before):
		return false
	case !isWordRune(last):
		return true
	}
	continuesPath := first == '/' && strings.ContainsRune("/:.", after)
	joins := after == '-' || continuesPath || after == '.' && unicode.IsDigit(afterNext)
	return !isWordRune(after) && (!joins || !isWordRune(afterNext))
}

// IsPlainWord reports whether name could be an everyday word, and so mean other things elsewhere.
func IsPlainWord(name string) bool {
	return name != "" && strings.Trim(strings.ToLower(name[:1])+name[1:], "abcdefghijklmnopqrstuvwxyz") == ""
}

var identifier = lazy.Regexp(`^(?:--[a-z][a-zA-Z0-9-]+|/[a-z][a-z0-9-]+|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+` +
	`|(?:[a-z]+\.)*[a-z]{2,}(?:[A-Z][a-z0-9]+)+[A-Z]*|[a-z]+(?:_[a-z0-9]+)+)$`)

// LooksLikeName reports whether text is shaped like a flag, a command, a variable or a key, and so is hardly prose.
func LooksLikeName(text string) bool { return identifier().MatchString(text) }

// IsEveryday reports whether name is a plain word in lower case, which is a name only where it is set as code.
func IsEveryday(name string) bool { return IsPlainWord(name) && name == strings.ToLower(name) }

// Names reports whether text has the name, or the few words that stand for one.
func Names(text, name string) bool {
	switch {
	case strings.Contains(name, " "):
		return HasPhrase(text, name)
	case IsEveryday(name):
		return slices.ContainsFunc(markdown.CodeSpans(text), func(span string) bool { return NameIndex(span, name) >= 0 })
	}
	return NameIndex(text, name) >= 0
}

// LastPart returns a dotted key without its parents.
func LastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// NameWords returns the words that a name is made of, in lower case: cleanupPeriodDays has three.
func NameWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// WordSet is a closed vocabulary.
type WordSet map[string]bool

// NewWordSet takes the words with spaces between them.
func NewWordSet(words string) WordSet {
	set := WordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
