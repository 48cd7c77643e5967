// Package sections compares the docs' entry for each name that the setup uses with the one that was accepted.
// What is certain and bears on a line is a finding. The other changed sentences are for reading.
package sections

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/base/release"
	"reverify/internal/docs"
	"reverify/internal/docs/english"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// Review is a setup, with the docs as they are and as they were accepted.
type Review struct {
	Setup    setup.Setup
	Docs     docs.Index
	Accepted baseline.Sections
	// Version is the newest release that the docs cover, and Build the checked one. Either can be empty.
	Version, Build string
	// Fetch returns the docs with more of their pages, for an entry that is not where it belongs.
	Fetch func(slugs []string) docs.Index
}

// Results returns what changed, and the entries that were read. One that is gone has no sentences.
func (r Review) Results() ([]reports.Result, baseline.Sections) {
	if release.Before(r.Version, r.Accepted.Version) {
		return []reports.Result{{ID: "entries", Status: reports.Unknown, Next: "run again with current docs",
			Message: fmt.Sprintf("the docs end at %s and the accepted ones at %s, so their entries were not compared",
				r.Version, r.Accepted.Version),
		}}, baseline.Sections{}
	}
	read := baseline.Sections{Version: r.Version, Entries: map[string]baseline.Section{}}
	var results []reports.Result
	same, first := 0, 0
	for _, n := range Names(r.Setup) {
		old, isKept := r.Accepted.Entries[n.ID()]
		entry, err := r.find(n, old)
		_, isRetired := entry.Retired()
		switch {
		case !isKept && entry.Sentences == nil:
			continue
		case !isKept:
			first++
		case err != nil:
			results = append(results, unread(n, err))
			continue
		case entry.Sentences == nil:
			results = append(results, r.vanished(n, old))
		default:
			changed := r.compare(n, old, entry)
			if results = append(results, changed...); len(changed) == 0 {
				same++
			}
		}
		read.Entries[n.ID()] = baseline.Section{Page: entry.Page, Sentences: entry.Texts(), Retired: isRetired}
	}
	slices.SortStableFunc(results, func(a, b reports.Result) int { return a.Status.Compare(b.Status) })
	return append(results, r.tally(same, first)...), read
}

func (r Review) tally(same, first int) []reports.Result {
	var results []reports.Result
	unchanged := reports.Result{ID: "entries", Status: reports.Pass,
		Message: "the docs say the same as before of " + plural.Count(same, "name") + " in use"}
	if release.Before(r.Version, r.Build) {
		unchanged.Status, unchanged.Message = reports.Skipped, "up to "+r.Version+", "+unchanged.Message
		results = append(results, reports.Result{ID: "pending", Status: reports.Unknown,
			Message: fmt.Sprintf("the docs for %s are not out yet: they end at %s", r.Build, r.Version),
			Next:    "nothing; a later run shows what they change, even after an accept"})
	}
	if same > 0 {
		results = append(results, unchanged)
	}
	if first > 0 {
		results = append(results, reports.Result{ID: "new entries", Status: reports.Skipped,
			Message: "there is no accepted docs entry to compare with for " + plural.Count(first, "name") + " in use"})
	}
	return results
}

// find returns today's entry, which is empty if there is none. It looks on the role's own pages and, for a name that
// had one, where that stood, and then everywhere. Of several entries, it takes the one most like the old.
func (r Review) find(n Name, old baseline.Section) (docs.Entry, error) {
	oldWords := english.Stems(strings.Join(old.Sentences, " "))
	like := func(e docs.Entry) float64 { return oldWords.Likeness(english.Stems(e.Text())) }
	byLikeness := func(a, b docs.Entry) int { return cmp.Compare(like(a), like(b)) }
	usual := r.Docs.Pages(n.Role)
	if !slices.Contains(usual, old.Page) && slices.Contains(r.Docs.All(), old.Page) {
		usual, r.Docs = append(usual, old.Page), r.Fetch([]string{old.Page})
	}
	for _, slug := range usual {
		if entries, err := r.Docs.Entries(n.Name, n.Role, slug); err != nil {
			return docs.Entry{}, err
		} else if len(entries) > 0 {
			return slices.MaxFunc(entries, byLikeness), nil
		}
	}
	if old.Page == "" {
		return docs.Entry{}, nil
	}
	var entries []docs.Entry
	var unread error
	all := r.Fetch(r.Docs.All())
	if slices.Contains(all.All(), old.Page) {
		unread = all.UnreadPage(old.Page) // a broken page that lacks the name does not show that the entry went
	}
	for _, slug := range all.All() {
		found, err := all.Entries(n.Name, n.Role, slug)
		entries, unread = append(entries, found...), cmp.Or(unread, err)
	}
	const moved = 0.3 // the likeness that keeps an entry elsewhere from passing for the old one by its name alone
	if entries = slices.DeleteFunc(entries, func(e docs.Entry) bool { return like(e) < moved }); len(entries) == 0 {
		return docs.Entry{}, unread
	}
	return slices.MaxFunc(entries, byLikeness), nil
}

func unread(n Name, err error) reports.Result {
	return reports.Result{ID: n.ID(), Status: reports.Unknown, Next: "run again when the docs can be read",
		Message: fmt.Sprintf("the docs on %s were not compared, as %v", n, err),
		Group:   fmt.Sprintf("docs entries that were not compared, as %v", err)}
}
