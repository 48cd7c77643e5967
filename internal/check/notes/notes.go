// Package notes sorts the due release notes into findings, reading and the rest, and keeps track of which are due.
package notes

import (
	"fmt"
	"slices"

	"reverify/internal/changelog"
	"reverify/internal/check/notes/rank"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// Review is the release notes between a baseline and a build.
type Review struct {
	Log changelog.Log
	// URL is where a person reads the notes, if they are on the web.
	URL string
	// Embedded is set when Log is the few releases that the build holds.
	Embedded bool
	// Version is the checked build.
	Version  string
	Accepted baseline.Changelog
	Mine     rank.Mine
}

// Ranking is the costly part of a review, which needs no other step's results.
type Ranking struct {
	rank.Ranking
	rewritten []reports.Result
}

// Rank orders the due entries, and holds the reviewed ones against what was accepted.
func (r Review) Rank() Ranking {
	return Ranking{rank.Rank(r.Log.Between("0.0.0", r.Version), r.due(), r.Mine), r.rewritten()}
}

// Results reports the entries that are near the setup or explain one of the other steps' results,
// and the notes that are missing or were changed. It also returns every due entry in rank order.
func (r Review) Results(ranking Ranking, others []reports.Result) ([]reports.Result, []reports.Note) {
	ranking.Explain(others)
	entries := ranking.Entries()
	listed := listedOf(entries, ranking.Configured)
	var all []reports.Note
	for i, entry := range entries {
		all = append(all, reports.Note{Release: entry.Release, Text: entry.Text, Listed: i < len(listed)})
	}
	results := slices.Concat(r.listing(listed), ranking.rewritten, r.missing(), r.unreadSettings())
	return slices.Concat(results, newNames(ranking.NewNames()), r.rest(entries[len(listed):], results)), all
}

func (r Review) evidence(version string, entry changelog.Note) reports.Evidence {
	return reports.Evidence{Source: version, Text: entry.Text, URL: r.URL}
}

// unreadSettings says why the entries stay due, if they do.
func (r Review) unreadSettings() []reports.Result {
	var causes []error
	for _, file := range r.Mine.Setup.Files {
		if file.Kind == setup.SettingsKind && file.Err != nil {
			causes = append(causes, fmt.Errorf("%s: %w", file.Name, file.Err))
		}
	}
	if len(causes) == 0 {
		return nil
	}
	return []reports.Result{{
		ID: "settings", Status: reports.Unknown, Next: "mend the settings file; until then the notes stay due",
		Message: "entries were not matched against a settings file: " + causes[0].Error(),
	}}
}
