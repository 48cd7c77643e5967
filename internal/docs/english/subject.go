package english

import (
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
	"reverify/internal/names"
)

// KindsOfName has the nouns that say what sort of thing a name is, as alternatives for a pattern.
const KindsOfName = `setting|key|variable|var|flag|command|subcommand|option|field|tool|event|hook|parameter|action|method|` +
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
	return name == string(s) || names.LastPart(name) == names.LastPart(string(s))
}

// HasAnother reports whether text has the name of some other flag, command, variable or key.
func (s Subject) HasAnother(text string) bool {
	return slices.ContainsFunc(markdown.CodeSpans(text), func(span string) bool {
		name, _, _ := strings.Cut(strings.ReplaceAll(span, "=", " "), " ")
		return LooksLikeName(name) && !s.isSpelled(name)
	})
}

// ClausesOn returns the clauses of a passage that may be about the subject as a whole: those that point to it, and
// those too short to have another. Remarks about the past, and clauses that say when they hold, are left out.
func (s Subject) ClausesOn(passage string) string {
	const short = 6
	var own []string
	for _, text := range sentence.Split(strings.ReplaceAll(passage, " | ", ". ")) {
		for _, part := range Split(Current(text), "; ", ": ", ", ") {
			words := Grammar(part.Text)
			if slices.ContainsFunc(words, func(word Token) bool { return word.Text == "when" || word.Text == "if" }) {
				break
			}
			if part.Joint != ", " && len(words) <= short || s.isPointedTo(part.Text, words) {
				own = append(own, part.Text)
			}
		}
	}
	return strings.Join(own, ". ")
}

func (s Subject) isPointedTo(clause string, words Tokens) bool {
	for i, word := range words {
		isThis := word.Text == "this" && i+1 < len(words) && isOneKind(words[i+1].Text)
		if isThis || word.Text == "it" || word.Text == CodeWord && s.isSpelled(clause[word.Start:word.End]) {
			return true
		}
	}
	return false
}
