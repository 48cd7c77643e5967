package notes

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/check/notes/rank"
	"reverify/reports"
)

const (
	// A range lists up to minAllowance entries, or one in entriesPerListed if that is more.
	minAllowance     = 20
	entriesPerListed = 20
	// namesInMessage is how many of the new names the message has; the result's value has all.
	namesInMessage = 4
)

// listedOf returns the first entries: all that lead, then the near ones as far as the allowance goes.
func listedOf(entries []rank.Entry) []rank.Entry {
	allowance := max(minAllowance, len(entries)/entriesPerListed)
	for i, entry := range entries {
		if entry.Nearness == rank.Far || i >= allowance && entry.Nearness != rank.Leading {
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
	message := "new keys, variables, fields and flags: `" + strings.Join(names[:min(len(names), namesInMessage)], "`, `") + "`"
	if len(names) > namesInMessage {
		message += fmt.Sprintf(" and %d more", len(names)-namesInMessage)
	}
	return []reports.Result{{ID: "new names", Status: reports.Skipped, Noted: true, Message: message, Got: reports.List(names)}}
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
		near := slices.DeleteFunc(slices.Clone(unlisted), func(entry rank.Entry) bool { return entry.Nearness == rank.Far })
		if len(near) > 0 {
			result.Message += fmt.Sprintf(", %d of them near the setup but past the limit", len(near))
		}
	case slices.ContainsFunc(results, isUnknown):
		return nil
	default:
		result.Status, result.Message = reports.Pass, "no release notes since the baseline"
	}
	return []reports.Result{result}
}
