package english

import (
	"slices"
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/names"
)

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
		return slices.ContainsFunc(markdown.CodeSpans(text), func(span string) bool { return names.Has(span, name) })
	}
	return names.Has(text, name)
}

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
