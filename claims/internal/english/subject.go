package english

import (
	"slices"
	"strings"

	"reverify/internal/base/markdown"
)

// KindsOfName has the nouns that say what sort of thing a name is, as alternatives for a pattern.
const KindsOfName = `setting|key|variable|var|flag|command|option|field|tool|event|hook|parameter|action|method|` +
	`attribute|input|property|alias|skill`

// KindWords has the same nouns, with their plurals and the words that qualify them.
var KindWords = NewWordSet(strings.ReplaceAll(KindsOfName+"|", "|", " ") +
	strings.ReplaceAll(KindsOfName+"|", "|", "s ") + "environment env cli frontmatter slash config")

// Subject is the name whose entry is being read. It tells the entry's own statements from those about something else.
type Subject string

// Is reports whether a noun phrase can only mean the subject: nothing, "it", "this variable" or its name.
func (s Subject) Is(phrase string) bool {
	for _, word := range Grammar(phrase) {
		text := phrase[word.Start:word.End]
		isPronoun := slices.Contains([]string{"it", "its", "this", "the"}, word.Text)
		if !isPronoun && !isOneKind(word.Text) && !s.isSpelled(text) {
			return false
		}
	}
	return true
}

// isOneKind is false of a plural: "hooks are ignored" is not about one name.
func isOneKind(word string) bool { return KindWords[word] && !strings.HasSuffix(word, "s") }

func (s Subject) isSpelled(text string) bool {
	name, _, _ := strings.Cut(strings.Trim(text, "`"), " ")
	return name == string(s) || LastPart(name) == LastPart(string(s))
}

// HasAnother reports whether text has the name of some other flag, command, variable or key.
func (s Subject) HasAnother(text string) bool {
	return slices.ContainsFunc(markdown.CodeSpans(text), func(span string) bool {
		name, _, _ := strings.Cut(strings.ReplaceAll(span, "=", " "), " ")
		return LooksLikeName(name) && !s.isSpelled(name)
	})
}
