package docpage

import (
	"strings"

	"reverify/claims/internal/english"
	"reverify/internal/base/lazy"
)

// Role is what a release note does with a name that it has.
type Role int

// The roles.
const (
	// Mentions says nothing of when the name came.
	Mentions Role = iota
	// Presupposes fixes or changes it, which shows that it was there before.
	Presupposes
	// Introduces brings it in.
	Introduces
)

const (
	noteTag   = `^(?:\[[^\]]+\] |[\w -]{2,24}: )?`
	otherSpan = "(?:`[^`]+`(?: \\w+){0,3}(?:,? and |,? or |, | ?/ ?| \\((?:and |or )?)(?:the |an? )?)*"
)

var (
	// introduction is all the words of a note before a name that it brings in.
	introduction = lazy.Regexp(`(?i)(?:` + noteTag + `(?:added|adds?|introduc(?:ed|ing)|new) (?:(?:the|an?|new|optional|` +
		`opt-in|experimental|managed|` + english.KindsOfName + `) )*` + otherSpan +
		`|` + noteTag + `added [^;:]*(?:(?:` + english.KindsOfName + `) \(|[(,;] ?(?:override|disable|enable|opt out|` +
		`tunable|configurable) (?:with|via) )` +
		"|\\bnew |^renamed (?:the )?`[^`]+`(?: \\w+)? to |\\bcan now (?:declare|be enabled[\\w ]* by setting) )$")
	repair = lazy.Regexp(`(?i)` + noteTag + `(?:fix(?:ed|es)?|improved|changed|removed|deprecated|reduced|updated)\b`)
	// partWords after a name show that only something more for it was added: "`--tools` support in…".
	partWords = english.NewWordSet("support value values alias hint hints warning validation")
)

// RoleInNote reads a release note that has the name, or the few words that stand for one.
func RoleInNote(note, name string) Role {
	if strings.Contains(name, " ") {
		verb := repair().FindString(note)
		if isRepair := strings.Contains(verb, "Fix") || strings.Contains(verb, "Improved"); isRepair {
			return Mentions
		}
		return Introduces // the words themselves say what changed
	}
	at := english.NameIndex(note, name)
	if at < 0 {
		return Mentions
	}
	start, end := at, at+len(name)
	if strings.Count(note[:at], "`")%2 == 1 {
		start = strings.LastIndexByte(note[:at], '`')
		end += strings.IndexByte(note[end:], '`') + 1
	}
	if introduction().MatchString(note[:start]) && spanIs(note[start:end], name) && !addsOnlyAPart(note[end:]) {
		return Introduces
	}
	if main, _ := english.Cut(note, "; ", " (", " — ", ". ", ": set "); repair().MatchString(note) && at < len(main) {
		return Presupposes
	}
	return Mentions
}

func addsOnlyAPart(after string) bool {
	for _, word := range english.Grammar(after) {
		if !english.KindWords[word.Text] || word.Text == "alias" {
			return partWords[word.Text]
		}
	}
	return false
}
