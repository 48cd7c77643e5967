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
	// Entries that are only near fill a list to minNear, and to one more for each entriesPerNear past the size of
	// a usual release. So the list of one release stays short.
	minNear        = 3
	entriesPerNear = 10
	usualRelease   = 100
	// namesLength is how many characters of new names the message has; the result's value has all.
	namesLength = 100
)

// listedOf returns the first entries: all that lead, then the others as far as their allowance goes.
func listedOf(entries []rank.Entry) []rank.Entry {
	allowance := max(minAllowance, len(entries)/entriesPerListed)
	near := min(allowance, minNear+max(0, len(entries)-usualRelease)/entriesPerNear)
	limits := map[rank.Nearness]int{rank.Leading: len(entries), rank.Close: allowance, rank.Near: near}
	for i, entry := range entries {
		if i >= limits[entry.Nearness] {
			return entries[:i]
		}
	}
	return entries
}

// listing has one result an entry. Entries that are only near raise no alarm by themselves.
func (r Review) listing(listed []rank.Entry) []reports.Result {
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
			Evidence: []reports.Evidence{r.evidence(entry.Release, entry.Entry)}, Places: entry.Places,
			UntilAccepted: true, Next: "read the notes, then `reverify accept`",
			Tentative: entry.Nearness != rank.Leading && !entry.IsDirect,
		}
		if listed[0].Nearness == rank.Near {
			result.Status, result.Noted, result.UntilAccepted, result.Next = reports.Skipped, true, false, ""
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
	list, shown := "`"+names[0]+"`", 1
	for ; shown < len(names) && len(list)+len(names[shown]) < namesLength; shown++ {
		list += ", `" + names[shown] + "`"
	}
	message := "new keys, variables, fields and flags: " + list
	if shown < len(names) {
		message += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return []reports.Result{{
		ID: "new names", Status: reports.Skipped, Noted: true, Message: message, Got: reports.List(names),
	}}
}

// rest accounts for the entries that are not listed. Only the absence of any due note passes.
func (r Review) rest(unlisted []rank.Entry, results []reports.Result) []reports.Result {
	result := reports.Result{ID: "releases", Status: reports.Skipped}
	isUnknown := func(result reports.Result) bool { return result.Status == reports.Unknown }
	switch due := r.due(); {
	case r.Accepted.From == "":
		result.Message = "no baseline to start from"
	case len(due) > 0:
		result.Message = fmt.Sprintf("not judged: %s in %s up to %s",
			plural.Count(len(unlisted), "changelog entry"), plural.Count(len(due), "release"), due.Newest())
		isNotClose := func(entry rank.Entry) bool { return entry.Nearness < rank.Close }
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
