// Package sections compares the docs' entry for each name that the setup uses with the one that was accepted.
package sections

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/base/release"
	"reverify/internal/check"
	"reverify/internal/manual"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// Review is the setup's names, with the docs as they are and as they were accepted.
type Review struct {
	Names    []manual.Name
	Docs     manual.Index
	Accepted baseline.Sections
	// Version is the newest release that the docs cover, if they tell.
	Version string
	// IsPartial is set if a file of the setup was not read, so that it may use more names.
	IsPartial bool
}

// Pages returns the pages that the accepted entries stood on, where those are still listed.
func (r Review) Pages() []string {
	return slices.DeleteFunc(r.Docs.All(), func(slug string) bool {
		return !slices.ContainsFunc(r.Names, func(n manual.Name) bool { return r.Accepted.Entries[n.ID()].Page == slug })
	})
}

// NeedsAllPages reports whether an accepted entry is not on the pages where it belongs, so that it must be sought.
func (r Review) NeedsAllPages() bool {
	return !r.isBehind() && slices.ContainsFunc(r.Names, func(n manual.Name) bool {
		old, isKept := r.Accepted.Entries[n.ID()]
		if !isKept {
			return false
		}
		entries, err := r.usualEntries(n, old)
		return len(entries) == 0 && err == nil
	})
}

func (r Review) isBehind() bool {
	return r.Version != "" && r.Accepted.Version != "" && release.Compare(r.Version, r.Accepted.Version) < 0
}

// usualEntries returns the entries on the first page to have any, of the role's own and the one where the old entry stood.
func (r Review) usualEntries(n manual.Name, old baseline.Section) ([]manual.Entry, error) {
	pages := r.Docs.Pages(n.Role)
	if old.Page != "" && !slices.Contains(pages, old.Page) && slices.Contains(r.Docs.All(), old.Page) {
		pages = append(pages, old.Page)
	}
	for _, slug := range pages {
		if entries, err := r.Docs.Entries(n.Name, n.Role, slug); len(entries) > 0 || err != nil {
			return entries, err
		}
	}
	return nil, nil
}

// Results returns what changed, and what accepting that would keep.
func (r Review) Results() ([]reports.Result, baseline.Sections) {
	if r.isBehind() {
		return []reports.Result{{ID: "entries", Status: reports.Unknown, Next: "run again with current docs",
			Message: fmt.Sprintf("the docs end at %s and the accepted ones at %s, so their entries were not compared",
				r.Version, r.Accepted.Version),
		}}, r.Accepted
	}
	kept := baseline.Sections{Version: r.Version, Entries: map[string]baseline.Section{}}
	if r.IsPartial {
		maps.Copy(kept.Entries, r.Accepted.Entries)
	}
	var results []reports.Result
	same, first := 0, 0
	for _, n := range r.Names {
		old, isKept := r.Accepted.Entries[n.ID()]
		entry, err := r.find(n, old)
		switch {
		case err != nil && isKept:
			kept.Entries[n.ID()], kept.Version = old, r.Accepted.Version
			results = append(results, unread(n, err))
			continue
		case entry.Sentences != nil:
			kept.Entries[n.ID()] = baseline.Section{Page: entry.Page, Sentences: entry.Texts()}
		}
		switch {
		case !isKept && entry.Sentences != nil:
			first++
		case !isKept:
		case entry.Sentences == nil:
			delete(kept.Entries, n.ID())
			results = append(results, vanished(n, old))
		default:
			if result, isChanged := r.compare(n, old, entry); isChanged {
				results = append(results, result)
			} else {
				same++
			}
		}
	}
	slices.SortStableFunc(results, func(a, b reports.Result) int { return cmp.Compare(urgency(b), urgency(a)) })
	return append(results, tally(same, first)...), kept
}

func urgency(result reports.Result) int {
	return slices.Index([]reports.Status{reports.Skipped, reports.Unknown, reports.Review}, result.Status)
}

func tally(same, first int) []reports.Result {
	var results []reports.Result
	if same > 0 {
		results = append(results, reports.Result{ID: "entries", Status: reports.Pass,
			Message: "the docs say the same as before of " + plural.Count(same, "name") + " in use"})
	}
	if first > 0 {
		results = append(results, reports.Result{ID: "new entries", Status: reports.Skipped,
			Message: "there is no accepted docs entry to compare with for " + plural.Count(first, "name") + " in use"})
	}
	return results
}

// movedLikeness keeps an entry on an unusual page from passing for the old one by its name alone.
const movedLikeness = 0.3

// find returns today's entry, which is empty if there is none. Of several, it is the one most like the old.
func (r Review) find(n manual.Name, old baseline.Section) (manual.Entry, error) {
	entries, err := r.usualEntries(n, old)
	like := func(e manual.Entry) float64 {
		return likeness(wordSet(strings.Join(old.Sentences, " ")), wordSet(e.Text()))
	}
	if len(entries) == 0 && err == nil && old.Page != "" {
		entries, err = r.Docs.Search(n.Name, n.Role)
		entries = slices.DeleteFunc(entries, func(e manual.Entry) bool { return like(e) < movedLikeness })
	}
	if len(entries) == 0 {
		return manual.Entry{}, err
	}
	return slices.MaxFunc(entries, func(a, b manual.Entry) int { return cmp.Compare(like(a), like(b)) }), nil
}

const rereadAdvice = "see whether these lines still hold, then `reverify accept`"

func (r Review) compare(n manual.Name, old baseline.Section, entry manual.Entry) (result reports.Result, isChanged bool) {
	hasMoved := func(e edit) bool { return e.new.Text == "" && r.Docs.Says(e.old, entry.Page, old.Page) }
	edits := slices.DeleteFunc(editsBetween(old.Sentences, entry.Sentences), hasMoved)
	if len(edits) == 0 {
		return reports.Result{}, false
	}
	changed := revision{name: n.String(), edits: edits, since: r.Accepted.Version,
		before: allStated(old.Sentences), after: allStated(entry.Texts())}
	facts := changed.facts(rulesFor(n))
	result = about(n)
	if len(facts) == 0 {
		result.Status, result.Group = reports.Skipped, "docs entries that were reworded or extended"
		result.Noted = reliesOnDetails(n)
		result.Message = "the docs on " + n.String() + " were reworded or extended"
	} else {
		result.Status, result.UntilAccepted, result.Next = reports.Review, true, rereadAdvice
		result.Message, result.Release = facts[0].message, facts[0].release
		edits = changed.explaining(facts)
	}
	result.Old, result.New = sides(edits)
	line := cmp.Or(edits[0].new.Line, entry.Sentences[0].Line)
	result.Evidence = []reports.Evidence{{Source: entry.Page, Line: line, Text: entry.Lead(), URL: entry.URL}}
	return result, true
}

func allStated(sentences []string) string {
	var all strings.Builder
	for _, sentence := range sentences {
		all.WriteString(stated(sentence) + "\n")
	}
	return all.String()
}

// sides returns the old sentences and the new ones, one to a line.
func sides(edits []edit) (old, updated string) {
	for _, e := range edits {
		old, updated = strings.TrimSpace(old+"\n"+e.old), strings.TrimSpace(updated+"\n"+e.new.Text)
	}
	return old, updated
}

func about(n manual.Name) reports.Result {
	return reports.Result{ID: n.ID(), Subject: n.Name, Places: check.Places(n.Uses)}
}

func vanished(n manual.Name, old baseline.Section) reports.Result {
	result := about(n)
	result.Status, result.UntilAccepted, result.Next = reports.Review, true, rereadAdvice
	result.Message = fmt.Sprintf("the docs no longer have an entry for %s", n.String())
	result.Old = strings.Join(old.Sentences[:min(len(old.Sentences), 3)], "\n")
	return result
}

func unread(n manual.Name, err error) reports.Result {
	return reports.Result{ID: n.ID(), Status: reports.Unknown, Next: "run again when the docs can be read",
		Message: fmt.Sprintf("the docs on %s were not compared, as %v", n.String(), err),
		Group:   fmt.Sprintf("docs entries that were not compared, as %v", err)}
}

// reliesOnDetails is false for lines that only mention a name, allow a tool, or open a group of keys.
func reliesOnDetails(n manual.Name) bool {
	return n.Uses[0].Binding && n.Role != setup.Tool && !n.IsParent
}

func rulesFor(n manual.Name) []rule {
	switch {
	case !reliesOnDetails(n):
		return hardRules
	case n.Role == setup.HookEvent: // its section is long, and some detail of it changes in most months
		return slices.Concat(hardRules, softRules)
	}
	return slices.Concat(hardRules, softRules, []rule{dated})
}
