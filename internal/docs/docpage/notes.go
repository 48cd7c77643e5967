package docpage

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
	"reverify/internal/names"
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
	// purposeWords are all that may follow a name that a note brings in. A noun would be what was added: "support".
	purposeWords = english.NewWordSet("to for that which so in on with as and or when ` ( ) , : ; . - / →")
)

// RoleInNote reads a release note that has the name, or the few words that stand for one.
func RoleInNote(note, name string) Role {
	// After another name, words in code are what that was added to: "Added `--lid` to `claude pot`".
	if strings.Contains(name, " ") && strings.Index(note, "`"+name) <= strings.Index(note, "`") {
		verb := repair().FindString(note)
		if isRepair := scan.Contains(verb, "Fix", "Improved"); isRepair {
			return Mentions
		}
		return Introduces // the words themselves say what changed
	}
	at := names.Index(note, name)
	if at < 0 {
		return Mentions
	}
	start, end := at, at+len(name)
	if strings.Count(note[:at], "`")%2 == 1 {
		start = strings.LastIndexByte(note[:at], '`')
		end += strings.IndexByte(note[end:], '`') + 1
	}
	if main, _ := english.Cut(note, "; ", " (", " — ", ". ", ": set "); repair().MatchString(note) && at < len(main) {
		return Presupposes
	}
	if introduction().MatchString(note[:start]) && spanIs(note[start:end], name) && addsItWhole(note[end:]) {
		return Introduces
	}
	return Mentions
}

// addsItWhole reads the words after the name. With no noun for its sort, it may only be put on some list, or
// shown by a command.
func addsItWhole(after string) bool {
	noun := ""
	for _, word := range english.Grammar(after) {
		if purposeWords[word.Text] {
			break
		}
		noun = word.Text
	}
	place, _ := english.Head(strings.TrimPrefix(after, " to "))
	isOnlyListed := strings.HasSuffix(place, "list") || strings.HasPrefix(place, "`/")
	return noun == "" && !isOnlyListed || english.KindWords[noun] && noun != "alias"
}
