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

const (
	// keptByEntry is how many of the latest releases the baseline knows entry by entry, so that an edit can be quoted.
	keptByEntry = 5
	// rewritesShown is how many changed releases are shown before the rest fold into one line.
	rewritesShown = 8
)

// reviewedVersions returns the releases whose notes were accepted, newest first.
func (r Review) reviewedVersions() []string {
	versions := slices.AppendSeq(slices.Collect(maps.Keys(r.Accepted.Reviewed)), maps.Keys(r.Accepted.Earlier))
	slices.SortFunc(versions, func(a, b string) int { return release.Compare(b, a) })
	return versions
}

// canDeny reports whether the log's word counts on a reviewed release. Old notes may be pruned,
// and a build holds its notes as they were on the day that it was made.
func (r Review) canDeny(version string) bool {
	return !r.Embedded && release.Compare(version, r.Log.Oldest()) >= 0
}

// rewritten reports the reviewed releases whose notes were edited or withdrawn since.
func (r Review) rewritten() []reports.Result {
	var results []reports.Result
	for _, version := range r.reviewedVersions() {
		if !r.canDeny(version) {
			continue
		}
		result := reports.Result{
			Message: fmt.Sprintf("the notes for %s, which you reviewed, were withdrawn", version),
			Next:    "check that nothing of yours relies on that release, then `reverify accept`",
		}
		if now, listed := r.Log.Find(version); listed {
			result = r.edits(now)
		}
		if result.Message == "" {
			continue
		}
		result.ID, result.Status, result.UntilAccepted = "notes "+version, reports.Review, true
		if len(results) >= rewritesShown {
			result.Group = "more reviewed notes that changed"
		}
		results = append(results, result)
	}
	return results
}

// edits returns the zero Result if the release's notes are as they were reviewed.
func (r Review) edits(now changelog.Release) reports.Result {
	result := reports.Result{
		Message: fmt.Sprintf("the notes for %s were edited after you reviewed them", now.Version),
		Next:    "see whether it changes what you concluded, then `reverify accept`",
	}
	if whole, isEarlier := r.Accepted.Earlier[now.Version]; isEarlier {
		if whole == changelog.Digest(now.Fingerprints()) {
			return reports.Result{}
		}
		return result
	}
	reviewed, current := strings.Fields(r.Accepted.Reviewed[now.Version]), now.Fingerprints()
	for i, entry := range now.Entries {
		if !slices.Contains(reviewed, current[i]) {
			result.Evidence = append(result.Evidence, r.evidence(now.Version, entry))
		}
	}
	gone := slices.DeleteFunc(reviewed, func(fingerprint string) bool { return slices.Contains(current, fingerprint) })
	if len(result.Evidence)+len(gone) == 0 {
		return reports.Result{}
	}
	result.Message += fmt.Sprintf(": %s new or reworded, %d gone",
		plural.Count(len(result.Evidence), "entry"), len(gone))
	return result
}

// Record returns what accepting this review stores. Notes that were not seen stay due,
// and after a downgrade those of the later releases are due again.
// Nothing can be accepted while a settings file is unread, as no entry was ranked against it.
func (r Review) Record() (record baseline.Changelog, canAccept bool) {
	if len(r.unreadSettings()) > 0 {
		return record, false
	}
	record = baseline.Changelog{From: r.nextDue(), Reviewed: map[string]string{}, Earlier: map[string]string{}}
	seen := map[string][]string{}
	for _, rel := range r.Log.Between("0.0.0", r.Version) {
		seen[rel.Version] = rel.Fingerprints()
	}
	for _, version := range r.reviewedVersions() {
		whole, isEarlier := r.Accepted.Earlier[version]
		switch {
		case r.canDeny(version) || release.Compare(version, r.Version) > 0:
		case isEarlier:
			record.Earlier[version] = whole
			delete(seen, version)
		default:
			seen[version] = strings.Fields(r.Accepted.Reviewed[version])
		}
	}
	for _, version := range slices.Backward(slices.SortedFunc(maps.Keys(seen), release.Compare)) {
		if len(record.Reviewed) < keptByEntry {
			record.Reviewed[version] = strings.Join(seen[version], " ")
		} else {
			record.Earlier[version] = changelog.Digest(seen[version])
		}
	}
	return record, true
}
