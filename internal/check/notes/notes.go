// Package notes picks the changelog entries that name something of the user's, and counts the rest.
package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/base/release"
	"reverify/internal/changelog"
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
	// Subjects come most important first.
	Subjects []Subject
}

// shownInFull is how many subjects get their entries quoted before the rest are only named.
const shownInFull = 8

// Results reports the entries that matter, the notes that are missing and the notes that were changed.
func (r Review) Results() []reports.Result {
	results, others := r.touched()
	results = append(results, r.rewritten()...)
	results = append(results, r.missing()...)
	summary := reports.Result{ID: "releases", Status: reports.Pass, Noted: true}
	switch releases := r.Releases(); {
	case r.Accepted.From == "":
		summary.Status, summary.Noted, summary.Message = reports.Skipped, false, "no baseline to start from"
	case len(releases) > 0:
		summary.Message = fmt.Sprintf("%s in %s up to %s named nothing of yours",
			plural.Count(others, "changelog entry"), plural.Count(len(releases), "release"), releases.Newest())
	case release.Compare(r.Log.Newest(), r.Version) < 0:
		return results
	default:
		summary.Noted, summary.Message = false, "no release notes since the baseline"
	}
	return append(results, summary)
}

func (r Review) evidence(version string, entry changelog.Entry) reports.Evidence {
	return reports.Evidence{Source: version, Text: entry.Text, URL: r.URL}
}

func isFix(e reports.Evidence) bool { return strings.HasPrefix(e.Text, "Fixed") }

func rankFixLast(e reports.Evidence) int {
	if isFix(e) {
		return 1
	}
	return 0
}

// touched gives each entry to the first subject that it names.
func (r Review) touched() (results []reports.Result, others int) {
	entries := make([][]reports.Evidence, len(r.Subjects))
	index := indexSubjects(r.Subjects)
	for _, rel := range r.Releases() {
		for _, entry := range rel.Entries {
			if i := index.first(entry.Text); i >= 0 {
				entries[i] = append(entries[i], r.evidence(rel.Version, entry))
			} else {
				others++
			}
		}
	}
	var order []int
	for i, named := range entries {
		slices.SortStableFunc(named, func(a, b reports.Evidence) int { return rankFixLast(a) - rankFixLast(b) })
		if len(named) > 0 {
			order = append(order, i)
		}
	}
	// A subject with few entries is specific, and so more likely to matter.
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(rankFixLast(entries[a][0])-rankFixLast(entries[b][0]), int(r.Subjects[a].Role-r.Subjects[b].Role), len(entries[a])-len(entries[b]))
	})
	for place, i := range order {
		subject := r.Subjects[i]
		result := reports.Result{
			ID: subject.Name, Subject: subject.Name, Status: reports.Review, UntilAccepted: true, Evidence: entries[i], Next: "read them, then `reverify accept`",
			Message: fmt.Sprintf("`%s`, %s, is in %s", subject.Name, subject.Why, plural.Count(len(entries[i]), "entry")),
		}
		if place >= shownInFull {
			result.Group, result.Next = "more of yours that entries name", "read them with --format html, then `reverify accept`"
		}
		results = append(results, result)
	}
	return results, others
}
