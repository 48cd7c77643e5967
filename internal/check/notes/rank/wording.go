package rank

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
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

func firstClause(text string) string {
	inCode := false
	for i := range len(text) {
		inCode = inCode != (text[i] == '`')
		endsHere := func(end string) bool { return strings.HasPrefix(text[i:], end) }
		if !inCode && !isLower(text[i]) && slices.ContainsFunc(clauseEnds, endsHere) {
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

// offers reports whether the entry gives the name as its switch, as in "set `X` to opt out" or "`X=0`".
func (w wording) offers(m mention) bool {
	after := strings.TrimPrefix(w.body[min(m.start+len(m.name), len(w.body)):], `"`)
	return strings.HasSuffix(strings.TrimRight(w.body[:m.start], "`\""), "set ") ||
		strings.HasPrefix(after, "=") || strings.HasPrefix(after, ":") || strings.HasPrefix(after, "` set ") ||
		strings.HasPrefix(m.name, "--") || strings.HasPrefix(m.name, "CLAUDE_")
}

// movesDefault reports whether the entry says that something works otherwise for those who changed nothing.
func (w wording) movesDefault() bool {
	return w.says(" default", " no longer ")
}

// needsAction reports whether the entry's head calls it breaking, or gives it a new default.
func (w wording) needsAction() bool {
	return w.kind == change && (strings.Contains(w.head, "(breaking") || strings.Contains(w.head, " default"))
}

// movesModel reports whether the entry retires or reprices the models that it starts with.
func (w wording) movesModel() bool { return w.says(" retire", " price", " pricing") }

func (w wording) says(anyOf ...string) bool {
	return !w.isFix() && slices.ContainsFunc(anyOf, func(words string) bool { return strings.Contains(w.body, words) })
}

var announcement = lazy.Regexp(
	`^(?:Added (?:support for )?|Introducing )?(?:Claude ([A-Z][a-z]+)|(Opus|Sonnet|Haiku|Fable)) \d`)

// announcedFamily is the family of the model that the entry starts with, as its alias spells it, or nothing.
func (w wording) announcedFamily() string {
	match := announcement().FindStringSubmatch(w.body)
	if match == nil || match[1] == "Code" {
		return ""
	}
	return strings.ToLower(match[1] + match[2])
}
