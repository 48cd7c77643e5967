package witness

import (
	"fmt"
	"strings"

	"reverify/internal/base/lazy"
)

// anything stands where a pattern has a wildcard. Like each masked word, it names no program and no file.
const anything = "zqz"

var (
	word       = lazy.Regexp(`[\pL\pN_]+`)
	maskedWord = lazy.Regexp(`zq\d*z`)
	toolShape  = lazy.Regexp(`^[\w*|, -]{1,80}$`)
	nameShape  = lazy.Regexp(`^[A-Za-z:* -]{1,60}$`)
	// commandSyntax and otherSyntax are the starts of a pattern that are the rule's own words, and not the user's.
	commandSyntax = lazy.Regexp(`^(?:command:\b|[A-Za-z_]{1,30}:(?:true|false)$)`)
	otherSyntax   = lazy.Regexp(`^(?:(?:domain|url|path|file_path):)?(?:https?:|/{0,2}[A-Za-z][:/]|` + homeVariable + `|` + projectVariable + `)?`)
)

const (
	homeVariable    = `\$\{?HOME\b\}?|%USERPROFILE%|\$env:USERPROFILE`
	projectVariable = `\$\{?CLAUDE_PROJECT_DIR\b\}?`
)

// mask replaces each word of a rule with a made-up one, and the same word always with the same. So rules overlap as
// the user's do, while the build gets no secret, and a witness names no real program or file.
type mask struct{ masked, original map[string]string }

func newMask() mask { return mask{map[string]string{}, map[string]string{anything: "x"}} }

func (m mask) words(text string) string {
	return word().ReplaceAllStringFunc(text, func(original string) string {
		if m.masked[original] == "" {
			masked := fmt.Sprintf("zq%dz", len(m.masked))
			m.masked[original], m.original[masked] = masked, original
		}
		return m.masked[original]
	})
}

// rule keeps a rule's tool, punctuation and keywords, and the name of an agent or a skill.
func (m mask) rule(text string) string {
	tool, pattern, hasPattern := strings.Cut(text, "(")
	if !toolShape().MatchString(tool) || !hasPattern && strings.Contains(tool, " ") {
		return m.words(text)
	}
	if !hasPattern {
		return text
	}
	inner := strings.TrimSuffix(pattern, ")")
	kept := otherSyntax().FindString(inner)
	switch kind := tools[spelled(tool)].kind; {
	case kind == takesName && nameShape().MatchString(inner):
		kept = inner
	case kind == takesCommand:
		kept = commandSyntax().FindString(inner)
	}
	return tool + "(" + kept + m.words(pattern[len(kept):])
}

// undo returns text in the user's words, which can hold a secret.
func (m mask) undo(text string) string {
	return maskedWord().ReplaceAllStringFunc(text, func(masked string) string { return m.original[masked] })
}
