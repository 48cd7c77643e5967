// Package names is Claude Code's vocabulary: model ids, and finding a name in a text.
package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// firstIdeograph starts the scripts that put no space between words.
const firstIdeograph = '\u2e80'

// Index finds name as a whole, in its own case, or returns -1.
func Index(text, name string) int {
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

// Has reports whether text has name as a whole.
func Has(text, name string) bool { return Index(text, name) >= 0 }

// StandsAlone rejects reload-skills in preload-skills, .claude/ in ~/.claude/ and Opus 5 in Opus 5.5.
func StandsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, size := utf8.DecodeRuneInString(text[end:])
	afterNext, _ := utf8.DecodeRuneInString(text[end+size:])
	first, _ := utf8.DecodeRuneInString(text[start:])
	last, _ := utf8.DecodeLastRuneInString(text[:end])
	switch {
	case first >= firstIdeograph:
		return true
	case IsWordRune(before) || before == '-' || !IsWordRune(first) && strings.ContainsRune("/~.:>", before):
		return false
	case !IsWordRune(last):
		return true
	}
	continuesPath := first == '/' && strings.ContainsRune("/:.", after)
	joins := after == '-' || continuesPath || after == '.' && unicode.IsDigit(afterNext)
	return !IsWordRune(after) && (!joins || !IsWordRune(afterNext))
}

// IsWordRune reports whether r continues a name. Chinese text touches a name without being a part of it.
func IsWordRune(r rune) bool {
	return r < firstIdeograph && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r))
}

var wordBreaks = strings.NewReplacer("-", "", "_", "", " ", "")

// Folded is the same for names that differ only in case, or in how their words are joined.
func Folded(name string) string { return wordBreaks.Replace(strings.ToLower(name)) }

// Spelled returns the known name that is another's in any case or joining, or nothing.
func Spelled(name string, known []string) string {
	if slices.Contains(known, name) {
		return name
	}
	if at := slices.IndexFunc(known, func(other string) bool { return Folded(other) == Folded(name) }); at >= 0 {
		return known[at]
	}
	return ""
}

// LastPart returns a dotted key without its parents.
func LastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
