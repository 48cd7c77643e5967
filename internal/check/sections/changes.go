package sections

import (
	"cmp"
	"fmt"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/check"
	"reverify/internal/docs"
	"reverify/internal/docs/english"
	"reverify/internal/names"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// compare returns a finding for the changes that are certain and bear on a line, and the others for reading.
func (r Review) compare(n Name, old baseline.Section, entry docs.Entry) []reports.Result {
	var certain, others []docs.Change
	changes := docs.Changes(n.Name, old.Sentences, entry)
	// The entry has the last word, as a heading can retire a name and a sentence far down may be about another.
	words, isRetired := entry.Retired()
	if isRetired && !old.Retired && !docs.IsRetired(n.Name, old.Sentences...) {
		certain = append(certain, docs.Change{Kind: docs.NewlyRetired, New: words})
	}
	for _, c := range changes {
		switch {
		case c.New.Text == "" && (r.Docs.Says(c.Old, entry.Page) || r.Docs.Says(c.Old, old.Page)): // it only moved
		case c.Kind == docs.NewlyRetired && len(certain) > 0:
			certain[0] = c
		case c.Kind != docs.NewlyRetired && len(r.linesToEdit(n, c)) > 0,
			len(certain) > 0 && english.Current(c.New.Text) == "" && c.New.Line == certain[0].New.Line: // it tells when
			certain = append(certain, c)
		default:
			others = append(others, c)
		}
	}
	var results []reports.Result
	if len(certain) > 0 {
		result := r.telling(n, entry, certain)
		result.Status, result.UntilAccepted, result.Next = reports.Review, true, rereadAdvice
		result.Places = r.linesToEdit(n, certain[0])
		results = append(results, result)
	}
	if len(others) > 0 {
		result := r.telling(n, entry, others)
		result.Tentative, result.Breaking = n.Uses[0].Binding || others[0].IsCertain(), others[0].IsCertain()
		if !result.Tentative {
			result.Group = "docs entries that changed, of names that are only mentioned"
		}
		if len(certain) > 0 {
			result.ID += " wording"
		}
		results = append(results, result)
	}
	return results
}

const rereadAdvice = "see whether these lines still hold, then `reverify accept`"

// linesToEdit returns the lines that a change certainly bears on, those with the former value first.
func (r Review) linesToEdit(n Name, c docs.Change) []reports.Place {
	if !c.IsCertain() {
		return nil
	}
	// A tool, an event or a group of keys has a long section, with figures that no line relies on.
	isBroad := n.Role == docs.Tool || n.Role == docs.HookEvent || n.Role == docs.Key && n.Name == "env"
	isOnName := c.Kind == docs.NewDefault || c.Kind == docs.NewFigure || c.Kind == docs.Reversed
	former, _, _ := strings.Cut(c.From, " ") // a line may give the unit in other words
	var stale, relying []reports.Place
	for _, use := range n.Uses {
		place := reports.Place{File: use.File, Line: use.Line}
		switch file, _ := r.Setup.FileNamed(use.File); {
		case use.Line > 0 && use.Line <= len(file.Lines) && names.Has(file.Lines[use.Line-1], former):
			place.Words = former
			stale = append(stale, place)
		case c.Kind == docs.NewlyRetired || isOnName && use.Binding && !isBroad:
			relying = append(relying, place)
		}
	}
	return check.Distinct(append(stale, relying...))
}

// changeDate matches where the docs date a change. What only "requires" a release is new, and breaks nothing.
var changeDate = lazy.Regexp(`(?i)\b(?:before|prior to|as of|since|starting (?:in|with)) (?:Claude Code )?v?(` +
	release.Pattern + `)`)

// telling returns a skipped result that is worded by the first change. Each has the same line of Old and New.
func (r Review) telling(n Name, entry docs.Entry, changes []docs.Change) reports.Result {
	result := about(n, fmt.Sprintf("the docs on %s %s", n, changes[0]))
	for _, c := range changes {
		result.Old, result.New = result.Old+c.Old+"\n", result.New+c.New.Text+"\n"
	}
	result.Old, result.New = strings.TrimRight(result.Old, "\n"), strings.TrimRight(result.New, "\n")
	if date := changeDate().FindStringSubmatch(result.New); date != nil && release.Before(r.Accepted.Version, date[1]) {
		result.Release = date[1]
	}
	line := cmp.Or(changes[0].New.Line, entry.Sentences[0].Line)
	result.Evidence = []reports.Evidence{{Source: entry.Page, Line: line, Text: entry.Lead(), URL: entry.URL}}
	return result
}

func about(n Name, message string) reports.Result {
	return reports.Result{ID: n.ID(), Subject: n.Name, Status: reports.Skipped, Message: message, Places: check.Places(n.Uses)}
}

// vanished is a finding if no page has the name at all. Otherwise its entry may only have become prose.
func (r Review) vanished(n Name, old baseline.Section) reports.Result {
	result := about(n, fmt.Sprintf("the docs no longer have an entry for %s", n))
	result.Old = strings.Join(old.Sentences[:min(len(old.Sentences), 3)], "\n")
	result.Evidence = []reports.Evidence{{Source: old.Page + ", as accepted", Text: strings.Split(result.Old, "\n")[0]}}
	if r.Fetch(r.Docs.All()).IsInUse(n.Name, n.Role) {
		result.Tentative, result.Breaking = true, true
		return result
	}
	result.Status, result.UntilAccepted, result.Next = reports.Review, true, rereadAdvice
	return result
}
