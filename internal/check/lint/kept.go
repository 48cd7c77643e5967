package lint

import (
	"slices"

	"reverify/reports"
)

// Keep quiets what the user has accepted, for as long as no further file has it. It also returns what accepting
// these results would keep. A fail is never kept.
func Keep(results []reports.Result, accepted []string) (quieted []reports.Result, kept []string) {
	isAccepted := map[string]bool{}
	for _, entry := range accepted {
		isAccepted[entry] = true
	}
	for _, result := range results {
		entries := entriesOf(result)
		kept = append(kept, entries...)
		if entries != nil && !slices.ContainsFunc(entries, func(entry string) bool { return !isAccepted[entry] }) {
			result.Status, result.Noted, result.UntilAccepted, result.Next = reports.Skipped, false, false, ""
		}
		quieted = append(quieted, result)
	}
	slices.Sort(kept)
	return quieted, slices.Compact(kept)
}

func entriesOf(result reports.Result) []string {
	switch {
	case result.Status == reports.Review:
		var entries []string
		for _, place := range result.Places {
			entries = append(entries, result.ID+" in "+place.File)
		}
		return entries
	case result.ID == harmlessID:
		return []string{result.Message}
	case result.Noted && result.Places != nil:
		return []string{result.ID}
	}
	return nil
}

// WithoutRepeats drops each review whose subject another check's finding has in the same files, as that one also tells
// what changed or what the build did.
func WithoutRepeats(results, others []reports.Result) []reports.Result {
	type subjectAt struct {
		subject, file string
	}
	told := map[subjectAt]bool{}
	for _, other := range others {
		for _, place := range other.Places {
			if other.Status.IsFinding() {
				told[subjectAt{other.Subject, place.File}] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(results), func(result reports.Result) bool {
		return result.Status == reports.Review && !slices.ContainsFunc(result.Places, func(place reports.Place) bool {
			return !told[subjectAt{result.Subject, place.File}]
		})
	})
}
