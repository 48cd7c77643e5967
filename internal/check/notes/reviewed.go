package notes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/base/release"
	"reverify/internal/changelog"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// rewritten reports the reviewed releases whose notes were edited or withdrawn since.
func (r Review) rewritten() []reports.Result {
	current := map[string]changelog.Release{}
	for _, rel := range r.Log {
		current[rel.Version] = rel
	}
	var results []reports.Result
	for _, version := range slices.Backward(slices.SortedFunc(maps.Keys(r.Accepted.Reviewed), release.Compare)) {
		result := reports.Result{ID: "notes " + version, Status: reports.Review, UntilAccepted: true}
		now, listed := current[version]
		switch {
		case listed:
			if result.Message, result.Evidence = r.edits(now); result.Message == "" {
				continue
			}
			result.Next = "see whether it changes what you concluded, then `reverify accept`"
		case release.Compare(version, r.Log.Oldest()) < 0:
			continue // old notes may be pruned
		default:
			result.Message = fmt.Sprintf("the notes for %s, which you reviewed, were withdrawn", version)
			result.Next = "check that nothing of yours relies on that release, then `reverify accept`"
		}
		if len(results) >= shownInFull {
			result.Group = "more reviewed notes that changed"
		}
		results = append(results, result)
	}
	return results
}

func (r Review) edits(now changelog.Release) (message string, added []reports.Evidence) {
	reviewed := map[string]bool{}
	for _, fingerprint := range strings.Fields(r.Accepted.Reviewed[now.Version]) {
		reviewed[fingerprint] = true
	}
	gone := maps.Clone(reviewed)
	for _, entry := range now.Entries {
		fingerprint := entry.Fingerprint()
		if delete(gone, fingerprint); !reviewed[fingerprint] {
			added = append(added, r.evidence(now.Version, entry))
		}
	}
	if len(added)+len(gone) == 0 {
		return "", nil
	}
	return fmt.Sprintf("the notes for %s were edited after you reviewed them: %s new or reworded, %d gone",
		now.Version, plural.Count(len(added), "entry"), len(gone)), added
}

// Record returns what accepting this review stores. Notes that were not seen stay due.
func (r Review) Record() baseline.Changelog {
	record := baseline.Changelog{From: release.Next(r.Version), Reviewed: map[string]string{}}
	switch due := r.Accepted.From; {
	case r.isCutOff():
		return r.Accepted
	case release.Compare(r.Log.Newest(), r.Version) >= 0:
	case due == "" || release.Compare(due, r.Version) > 0:
		record.From = r.Version
	default:
		record.From = slices.MaxFunc([]string{due, release.Next(r.Log.Newest())}, release.Compare)
	}
	for _, rel := range r.Log.Between("0.0.0", r.Version) {
		var fingerprints []string
		for _, entry := range rel.Entries {
			fingerprints = append(fingerprints, entry.Fingerprint())
		}
		record.Reviewed[rel.Version] = strings.Join(fingerprints, " ")
	}
	return record
}
