package round

import (
	"slices"
	"strings"

	"reverify/internal/state/checksum"
	"reverify/internal/stepname"
	"reverify/reports"
)

// coverage is what one run checked.
type coverage struct {
	version string
	probed  bool
	results map[string]reports.Result
	// raisedWords has each finding's step and message, as an id can hold a line number that moved.
	raisedWords map[[2]string]bool
	judgedSteps map[string]bool
	unknowns    []reports.Result
}

func coverageOf(report reports.Report, probed bool) coverage {
	c := coverage{version: report.Version, probed: probed, results: byKey(report.Results),
		raisedWords: map[[2]string]bool{}, judgedSteps: map[string]bool{}}
	for _, r := range report.Results {
		if r.Status.IsFinding() && r.Old == "" && r.New == "" {
			c.raisedWords[[2]string{r.Step, r.Message}] = true
		}
		if r.Status == reports.Unknown && !IsPendingNotes(r) {
			c.unknowns = append(c.unknowns, r)
		}
		if r.Status != reports.Skipped || r.Noted || r.Tentative || r.Accepted || r.Waived != "" {
			c.judgedSteps[r.Step] = true
		}
	}
	return c
}

// IsPendingNotes reports whether a result only says that the build's release notes or docs are not out yet.
func IsPendingNotes(r reports.Result) bool {
	return r.ID == "pending" && (r.Step == stepname.Changelog || r.Step == stepname.Docs)
}

// IsReleaseNote reports whether a result is one entry of the release notes.
func IsReleaseNote(r reports.Result) bool {
	return r.Step == stepname.Changelog && r.Release != "" && len(r.Evidence) == 1
}

func (c coverage) raises(r reports.Result) bool {
	return c.results[Key(r)].Status.IsFinding() || c.raisedWords[[2]string{r.Step, r.Message}]
}

// settle says what became of a finding that this run does not raise.
func (c coverage) settle(f Finding, files *checksum.Files) Finding {
	switch {
	case f.State == gone:
	case f.State == accepted:
		f.Lines = withEdits(f.Lines, files, false)
	case c.checked(f):
		// On the same build, any edit of the file is what ended it. On another, upstream may have.
		f.State, f.Lines = gone, withEdits(f.Lines, files, f.Version == c.version)
	default:
		f.State = unchecked
	}
	return f
}

func (c coverage) checked(f Finding) bool {
	switch {
	case f.isNewerThan(c.version):
		return false
	case c.results[Key(f.Result)].Status == reports.Pass:
		return true
	case f.Probed && !c.probed || !c.judgedSteps[f.Step]:
		return false
	}
	return !slices.ContainsFunc(c.unknowns, func(unknown reports.Result) bool { return mayHide(unknown, f.Result) })
}

// mayHide reports whether a finding could be missing because of what was not checked.
func mayHide(unknown, finding reports.Result) bool {
	isGeneral := unknown.Subject == "" && len(unknown.Places) == 0
	isAboutIt := unknown.ID == finding.ID || unknown.Subject != "" && unknown.Subject == finding.Subject
	if unknown.Step == finding.Step && (isGeneral || isAboutIt) {
		return true
	}
	// A file that was not read is missing from every step.
	return slices.ContainsFunc(unknown.Places, func(place reports.Place) bool {
		return place.Line == 0 && cites(finding.Places, place.File)
	})
}

// Unseen returns the findings that say something, or name a file, that none of the shown ones did.
func Unseen(results, shown []reports.Result) []reports.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r reports.Result) bool {
		return !r.Status.IsFinding() || slices.ContainsFunc(shown, func(seen reports.Result) bool {
			return isPartOf(r, seen) && seen.Status == r.Status && seen.Got.String() == r.Got.String() &&
				!slices.ContainsFunc(r.Places, func(place reports.Place) bool { return !cites(seen.Places, place.File) })
		})
	})
}

// isPartOf allows for an id with a line number that an edit moved, and for a passage that was merged in part.
func isPartOf(r, seen reports.Result) bool {
	if r.Relation != "" {
		return r.Subject == seen.Subject && strings.Contains(seen.Old, r.Old) && strings.Contains(seen.New, r.New)
	}
	return Key(seen) == Key(r) || seen.Step == r.Step && seen.Message == r.Message && r.Old+r.New == ""
}

func cites(places []reports.Place, file string) bool {
	return slices.ContainsFunc(places, func(place reports.Place) bool { return place.File == file })
}
