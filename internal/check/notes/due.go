package notes

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/release"
	"reverify/internal/changelog"
	"reverify/reports"
)

// maxUnpublished is how many version numbers in a row may have no notes. The real changelog skips up to eight.
const maxUnpublished = 10

// due returns the releases that are due: those up to the build that were not reviewed.
// That includes one whose notes came out late, but none from before the first baseline's notes.
func (r Review) due() changelog.Log {
	if r.Accepted.From == "" {
		return nil
	}
	reviewed := r.reviewedVersions()
	first := slices.MinFunc(append(reviewed, r.Accepted.From), release.Compare)
	return slices.DeleteFunc(r.Log.Between(first, r.Version), func(rel changelog.Release) bool {
		return slices.Contains(reviewed, rel.Version)
	})
}

// isCutOff is true when the log starts after the first release that is due.
func (r Review) isCutOff() bool {
	from := r.Accepted.From
	return from != "" && release.Compare(r.Log.Oldest(), from) > 0 && release.Compare(from, r.Version) <= 0
}

func (r Review) isBehind() bool { return release.Compare(r.Log.Newest(), r.Version) < 0 }

// missing reports the due releases that the log lacks.
func (r Review) missing() []reports.Result {
	if r.Embedded {
		return []reports.Result{r.leftOut()}
	}
	var results []reports.Result
	add := func(id, message, next string) {
		results = append(results, reports.Result{ID: id, Status: reports.Unknown, Message: message, Next: next})
	}
	const passWhole = "pass the whole changelog with --changelog"
	if r.isBehind() {
		add("pending",
			fmt.Sprintf("the notes for %s are not out yet: the changelog ends at %s", r.Version, r.Log.Newest()),
			"nothing; a later run shows them, even after an accept")
	}
	if r.isCutOff() {
		add("cut", fmt.Sprintf("the changelog starts at %s, so the notes from %s on may be missing",
			r.Log.Oldest(), r.Accepted.From), passWhole)
	}
	for i := 1; i < len(r.Log) && r.Accepted.From != ""; i++ {
		above, below := r.Log[i-1].Version, r.Log[i].Version
		isDue := release.Compare(above, r.Accepted.From) > 0 && release.Compare(below, r.Version) < 0
		if isDue && areFarApart(below, above) {
			add("gap "+below, fmt.Sprintf("the changelog has no notes between %s and %s", below, above), passWhole)
		}
	}
	return results
}

// areFarApart compares the last numbers of two versions that share the others.
func areFarApart(below, above string) bool {
	for range maxUnpublished + 1 {
		below = release.Next(below)
	}
	series := below[:strings.LastIndexByte(below, '.')+1]
	return strings.HasPrefix(above, series) && release.Compare(below, above) < 0
}

// leftOut says which due releases the build's own notes lack. They always lack the build's own release.
func (r Review) leftOut() reports.Result {
	var spans []string
	if r.isCutOff() {
		spans = append(spans, fmt.Sprintf("those from %s until %s", r.Accepted.From, r.Log.Oldest()))
	}
	spans = append(spans, "those after "+r.Log.Newest())
	return reports.Result{
		ID: "embedded", Status: reports.Unknown, Next: "nothing; a later run shows them, even after an accept",
		Message: fmt.Sprintf("the build's own notes were used, which cover %s to %s and leave out %s",
			r.Log.Oldest(), r.Log.Newest(), strings.Join(spans, " and ")),
	}
}

// nextDue is the first version whose notes are still due once this review is accepted.
func (r Review) nextDue() string {
	switch due := r.Accepted.From; {
	case r.isCutOff():
		return due
	case !r.isBehind():
		return release.Next(r.Version)
	case due == "" || release.Compare(due, r.Version) > 0:
		return r.Version
	default:
		return slices.MaxFunc([]string{due, release.Next(r.Log.Newest())}, release.Compare)
	}
}
