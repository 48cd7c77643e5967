package reports

import (
	"fmt"
	"strings"

	"reverify/compare"
	"reverify/internal/names"
	"reverify/internal/stepname"
)

// label is the word that a reader sees for a result's status. Only what was not looked at is called skipped.
func (result Result) label() string {
	switch {
	case result.Status != Skipped:
	case result.Waived != "":
		return "waived"
	case result.Accepted:
		return "accepted"
	case result.Tentative && result.Breaking:
		return "breaking"
	case result.Tentative:
		return "read"
	case result.Noted:
		return "noted"
	}
	return string(result.Status)
}

// headline is a result's message, led by the claim's id where the message alone would not tell which.
// A release note leads with upstream's words.
func (result Result) headline() string {
	switch {
	case result.isNote():
		return result.noteText()
	case result.Step == stepname.Claims && result.ID != "":
		return result.ID + ": " + result.Message
	}
	return result.Message
}

// pairs has each old text with its new one. In the docs, each line is a sentence of its own, the most telling first.
func (result Result) pairs() []compare.Span {
	old, updated := []string{result.Old}, []string{result.New}
	if result.Step == stepname.Docs {
		old, updated = strings.Split(result.Old, "\n"), strings.Split(result.New, "\n")
	}
	pairs := make([]compare.Span, max(len(old), len(updated)))
	for i := range old {
		pairs[i].Old = old[i]
	}
	for i := range updated {
		pairs[i].New = updated[i]
	}
	return distinct(pairs)
}

// aside is a line under a result's headline.
type aside struct{ Label, Text string }

func (result Result) asides() []aside {
	all := []aside{{"yours", result.Override}, {"this build sends", result.Wording}, {"your reason", result.Waived}}
	if result.isNote() {
		all = append(all, aside{"why", result.Message})
	}
	return filter(all, func(a aside) bool { return a.Text != "" })
}

// quoted is the evidence, without the text that the headline or the diff has.
func (result Result) quoted() (quoted []Evidence) {
	for _, e := range result.Evidence {
		if e.Text == result.New || result.isNote() {
			e.Text = ""
		}
		if !result.isNote() || e.URL != "" {
			quoted = append(quoted, e)
		}
	}
	return quoted
}

// nextSteps has the advice of some results, each once. A note that only explains another finding adds none.
func nextSteps(results []Result) []string {
	own := filter(results, func(result Result) bool { return !result.isNote() })
	if len(own) == 0 {
		own = results
	}
	return distinct(mapped(own, func(result Result) string { return result.Next }))
}

func byNext(results []Result) [][]Result {
	return groupBy(results, func(result Result) string { return result.Next })
}

func (f Fix) advice() string {
	switch {
	case f.Prose:
		return "`reverify fix --prose` (" + f.Summary + ")"
	case f.Loosens:
		return "`reverify fix` (" + f.Summary + "; it lets more calls through, so it is only shown)"
	}
	return "`reverify fix` (" + f.Summary + ")"
}

func (e Evidence) label() string { return Place{File: e.Source, Line: e.Line}.label() }

func (p Place) label() string { return strings.TrimSuffix(fmt.Sprintf("%s:%d", p.File, p.Line), ":0") }

// parts cuts the excerpt into what is before the words, the words and the rest. Without words it is one part.
func (p Place) parts() []string {
	excerpt, words := oneLine(p.Excerpt), oneLine(p.Words)
	at := names.Index(excerpt, words)
	if at < 0 {
		at = strings.Index(excerpt, words)
	}
	if at < 0 || words == "" {
		return []string{excerpt}
	}
	return []string{excerpt[:at], words, excerpt[at+len(words):]}
}
