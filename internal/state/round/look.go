package round

import (
	"slices"

	"reverify/internal/stepname"
	"reverify/reports"
)

// look is what one run checked.
type look struct {
	version string
	probed  bool
	results map[string]reports.Result
	// raisedWords has each finding's step and message, as an id can hold a line number that moved.
	raisedWords map[[2]string]bool
	judgedSteps map[string]bool
	unknowns    []reports.Result
}

func newLook(report reports.Report, probed bool) look {
	l := look{version: report.Version, probed: probed, results: byKey(report.Results),
		raisedWords: map[[2]string]bool{}, judgedSteps: map[string]bool{}}
	for _, r := range report.Results {
		if r.Status.IsFinding() && r.Old == "" && r.New == "" {
			l.raisedWords[[2]string{r.Step, r.Message}] = true
		}
		if r.Status == reports.Unknown && !IsPendingNotes(r) {
			l.unknowns = append(l.unknowns, r)
		}
		if r.Status != reports.Skipped || r.Noted {
			l.judgedSteps[r.Step] = true
		}
	}
	return l
}

// IsPendingNotes reports whether a result only says that the build's release notes are not out yet.
func IsPendingNotes(r reports.Result) bool { return r.Step == stepname.Changelog && r.ID == "pending" }

// IsReleaseNote reports whether a result is one entry of the release notes.
func IsReleaseNote(r reports.Result) bool {
	return r.Step == stepname.Changelog && r.Release != "" && len(r.Evidence) == 1
}

func (l look) raises(r reports.Result) bool {
	return l.results[Key(r)].Status.IsFinding() || l.raisedWords[[2]string{r.Step, r.Message}]
}

// settle says what became of a finding that this run does not raise.
func (l look) settle(f Finding, files *Files) Finding {
	switch {
	case f.State == gone:
	case f.State == accepted:
		f.Spots = files.review(f.Spots, false)
	case l.checked(f):
		// On the same build, any edit of the file is what ended it. On another, upstream may have.
		f.State, f.Spots = gone, files.review(f.Spots, f.Version == l.version)
	default:
		f.State = unchecked
	}
	return f
}

func (l look) checked(f Finding) bool {
	switch {
	case f.isNewerThan(l.version):
		return false
	case l.results[Key(f.Result)].Status == reports.Pass:
		return true
	case f.Probed && !l.probed || !l.judgedSteps[f.Step]:
		return false
	}
	return !slices.ContainsFunc(l.unknowns, func(unknown reports.Result) bool { return mayHide(unknown, f.Result) })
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

func cites(places []reports.Place, file string) bool {
	return slices.ContainsFunc(places, func(place reports.Place) bool { return place.File == file })
}
