package rank

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
)

// kind is what an entry does to Claude Code, by its own words.
type kind int

const (
	change kind = iota
	addition
	removal
	// fixThatChanges is a fix that goes on to state a new behaviour.
	fixThatChanges
	fix
)

var verbs = map[string]kind{
	"changed": change, "updated": change,
	"added": addition, "add": addition, "introduced": addition, "introducing": addition, "new": addition,
	"removed": removal, "deprecated": removal, "renamed": removal,
	"fixed": fix, "fix": fix, "bug": fix, "improved": fix, "improve": fix, "reduced": fix, "faster": fix,
}

// wording is an entry taken apart by the habits of the changelog.
type wording struct {
	// label is the product, system or feature that the entry is filed under, as in "[VSCode]" or "Windows:".
	label string
	kind  kind
	// body is the entry without its label, and head the body's first clause, which has its subject.
	body, head string
}

var labelled = lazy.Regexp(`^(?:\[[^\]]+\]|[A-Za-z-]+(?: [A-Za-z]+){0,2}:) `)

func readWording(text string) wording {
	w := wording{body: text}
	if _, startsWithVerb := verbs[firstWord(text)]; !startsWithVerb {
		w.label = labelled().FindString(text)
		w.body = text[len(w.label):]
	}
	w.kind = verbs[firstWord(w.body)]
	w.head = firstClause(w.body)
	if w.kind == fix && strings.Contains(w.body[len(w.head):], " now ") {
		w.kind = fixThatChanges
	}
	return w
}

var clauseEnds = []string{"; ", ": ", " — ", ". ", ", so ", ", which ", ", instead "}

// firstClause stops at the first end. english.Cut reads the whole text, which took a fifth of the ranking's time.
func firstClause(text string) string {
	inCode := false
	for i := range len(text) {
		inCode = inCode != (text[i] == '`')
		endsHere := func(end string) bool { return strings.HasPrefix(text[i:], end) }
		if !inCode && !scan.IsLower(text[i]) && slices.ContainsFunc(clauseEnds, endsHere) {
			return text[:i]
		}
	}
	return text
}

func firstWord(text string) string { return strings.ToLower(before(text, " ", ":")) }

// before cuts a text at the first of the marks.
func before(text string, marks ...string) string {
	for _, mark := range marks {
		text, _, _ = strings.Cut(text, mark)
	}
	return text
}

func (w wording) isFix() bool { return w.kind == fix || w.kind == fixThatChanges }

var objectEnds = []string{
	" from ", " in ", " on ", " for ", " that ", " when ", " to ", " of ", " under ", " so ", " with ",
}

// actsOn reports whether the verb is about the name itself, and not about something in it or of it.
func (w wording) actsOn(m mention) bool {
	object := before(w.head, objectEnds...)
	return m.start < len(object) && !strings.Contains(object, "'s ")
}

func (w wording) removes(m mention) bool { return w.kind == removal && w.actsOn(m) }

// changes needs a verb, or the name at the very start: a sentence with neither can have the name in passing.
func (w wording) changes(m mention) bool {
	_, hasVerb := verbs[firstWord(w.body)]
	return w.actsOn(m) && (hasVerb || m.start <= len("`"))
}

// offers reports whether the entry gives the name as its switch, as in "set `X` to opt out" or "`X=0`".
func (w wording) offers(m mention) bool {
	after := strings.TrimPrefix(w.body[min(m.start+len(m.name), len(w.body)):], `"`)
	return strings.HasSuffix(strings.TrimRight(w.body[:m.start], "`\""), "set ") ||
		strings.HasPrefix(after, "=") || strings.HasPrefix(after, ":") || strings.HasPrefix(after, "` set ") ||
		strings.HasPrefix(m.name, "--") || strings.HasPrefix(m.name, "CLAUDE_")
}

var breaking = lazy.Regexp(`\(breaking|^\w+ the default | by default| defaults? to | no longer `)

// breaks reports whether the entry removes something, or makes it work otherwise for those who changed nothing.
func (w wording) breaks() bool {
	return w.kind == removal || w.kind == change && breaking().MatchString(w.head)
}

// movesModel reports whether the entry retires or reprices the models that it starts with.
func (w wording) movesModel() bool {
	return strings.Contains(w.body, " retire") || strings.Contains(w.body, " pric")
}

// announces reports whether the entry starts with the name, as one on a new model does.
func (w wording) announces(m mention) bool {
	lead := strings.TrimSuffix(w.body[:m.start], "Claude ")
	return w.label == "" && slices.Contains([]string{"", "Added ", "Added support for ", "Introducing "}, lead)
}
