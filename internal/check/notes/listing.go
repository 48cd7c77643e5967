package notes

import (
	"fmt"
	"slices"

	"reverify/internal/base/plural"
	"reverify/internal/check/notes/rank"
	"reverify/reports"
)

const (
	// A range lists up to minAllowance entries, or one in entriesPerListed if that is more.
	minAllowance     = 20
	entriesPerListed = 20
	// Entries that are only near fill the reading to minNear, and to one more for each entriesPerNear past the size of
	// a usual release. So the list of one release stays short.
	minNear        = 3
	entriesPerNear = 10
	usualRelease   = 100
	// A small setup has few things to read about, however many entries there are.
	listedPerConfigured = 2
	// newNamesShown is how many new names the message has; the result's value has all.
	newNamesShown = 4
)

// listedOf returns the first entries: all that lead, then the others as far as their allowance goes.
func listedOf(entries []rank.Ranked, configured int) []rank.Ranked {
	allowance := min(max(minAllowance, len(entries)/entriesPerListed), minNear+listedPerConfigured*configured)
	findings := slices.IndexFunc(entries, func(entry rank.Ranked) bool { return entry.Nearness != rank.Finding })
	near := min(allowance, findings+minNear+max(0, len(entries)-usualRelease)/entriesPerNear)
	limits := map[rank.Nearness]int{rank.Close: allowance, rank.Near: near}
	for i, entry := range entries {
		if entry.Nearness < rank.Leading && i >= limits[entry.Nearness] {
			return entries[:i]
		}
	}
	return entries
}

// listing has one result an entry: a finding, or one for reading.
func (r Review) listing(listed []rank.Ranked) []reports.Result {
	var results []reports.Result
	taken := map[string]bool{"": true}
	for _, entry := range listed {
		// The first entry on a name has that as its id, which is what scripts look for.
		id := entry.Name
		if taken[id] {
			id = entry.Release + " " + entry.Fingerprint()
		}
		taken[id] = true
		result := reports.Result{
			ID: id, Status: reports.Review, Message: entry.Why, Subject: entry.Subject, Release: entry.Release,
			Evidence: []reports.Evidence{r.evidence(entry.Release, entry.Note)}, Places: entry.Places,
		}
		if entry.Nearness == rank.Finding {
			result.UntilAccepted, result.Next = true, "edit what the note makes wrong, then `reverify accept`"
		} else {
			result.Status, result.Tentative, result.Breaking = reports.Skipped, true, entry.IsBreaking
			result.Group = entry.Feature
		}
		results = append(results, result)
	}
	return results
}

// newNames is one line on what the user may want to take up.
func newNames(names []string) []reports.Result {
	if len(names) == 0 {
		return nil
	}
	return []reports.Result{{
		ID: "new names", Status: reports.Skipped, Noted: true, Got: reports.List(names),
		Message: "new keys, variables, fields and flags: " + plural.Some(plural.Code(names), newNamesShown),
	}}
}

// rest accounts for the entries that are not listed. Only the absence of any due note passes.
func (r Review) rest(unlisted []rank.Ranked, results []reports.Result) []reports.Result {
	result := reports.Result{ID: "releases", Status: reports.Skipped}
	isUnknown := func(result reports.Result) bool { return result.Status == reports.Unknown }
	switch due := r.due(); {
	case r.Accepted.From == "":
		result.Message = "no baseline to start from"
	case len(due) > 0:
		result.Message = fmt.Sprintf("not judged: %s in %s up to %s",
			plural.Count(len(unlisted), "changelog entry"), plural.Count(len(due), "release"), due.Newest())
		isNotClose := func(entry rank.Ranked) bool { return entry.Nearness < rank.Close }
		cut := slices.DeleteFunc(slices.Clone(unlisted), isNotClose)
		if len(cut) > 0 {
			result.Message += fmt.Sprintf(", %d of them near the setup but past the limit", len(cut))
		}
	case slices.ContainsFunc(results, isUnknown):
		return nil
	default:
		result.Status, result.Message = reports.Pass, "no release notes since the baseline"
	}
	return []reports.Result{result}
}
