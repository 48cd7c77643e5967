// Package round remembers what the runs since a baseline raised, and what became of each finding, so that the
// log's entry can record the whole round in whatever order the commands ran.
package round

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/release"
	"reverify/internal/state/checksum"
	"reverify/internal/stepname"
	"reverify/reports"
)

// Round lasts from a baseline, through its accept, until another version is checked.
type Round struct {
	// From is the baseline's version when the round began.
	From string
	// AcceptedVersion and AcceptedDate are those of the last run that was accepted.
	AcceptedVersion, AcceptedDate string
	Findings                      []Finding
	// Recorded has what accepted runs noted, which a run on the new baseline no longer sees.
	Recorded []reports.Result
	// Notes has the release notes that were due in accepted runs, without their text, as an entry only counts them.
	Notes []reports.Note
}

// Finding is a result that a run raised, as it last read.
type Finding struct {
	reports.Result
	State State
	// Version is the build that raised it, and Probed whether that was run.
	Version string
	Probed  bool
	Lines   []FlaggedLine
}

// State is how the latest run stands to a finding.
type State string

const (
	raised    State = "raised"
	unchecked State = "unchecked"
	accepted  State = "accepted"
	gone      State = "gone"
)

// Key is the same for one result in every run. A changed text's id is only its position, so its words stand in.
func Key(r reports.Result) string {
	if r.Old != "" || r.New != "" {
		return strings.Join([]string{r.Step, r.Subject, r.Old, r.New}, "\n")
	}
	return r.Step + "\n" + r.ID
}

func (r Round) includes(report reports.Report) bool {
	if r.AcceptedVersion != "" && report.Baseline == r.AcceptedVersion {
		return report.Version == "" || report.Version == r.AcceptedVersion
	}
	return report.Baseline == r.From
}

// After returns the round with one more run in it, or a new round that starts with that run.
func (r Round) After(report reports.Report, probed bool, files *checksum.Files) Round {
	if !r.includes(report) {
		r = Round{From: report.Baseline}
	}
	earlier, now := map[string][]FlaggedLine{}, coverageOf(report, probed)
	var findings []Finding
	for _, f := range r.Findings {
		if now.raises(f.Result) {
			earlier[Key(f.Result)] = f.Lines
		} else if f = now.settle(f, files); f.State != gone || len(f.closed()) > 0 {
			findings = append(findings, f)
		}
	}
	for _, result := range report.Results {
		if result.Status.IsFinding() {
			lines := follow(earlier[Key(result)], editablePlaces(result), files)
			findings = append(findings, Finding{result, raised, report.Version, probed, lines})
		}
	}
	r.Findings = findings
	return r
}

// editablePlaces returns the places where an edit says that the finding was dealt with. A changed line does not tell
// what became of an override's change, nor of a release note that merely has words in common with it.
func editablePlaces(r reports.Result) []reports.Place {
	if r.Relation != "" || IsReleaseNote(r) && r.Subject == "" {
		return nil
	}
	return r.Places
}

// Accept returns the round once its latest run, which gave report, is the baseline.
func (r Round) Accept(report reports.Report, files *checksum.Files) Round {
	r.AcceptedVersion, r.AcceptedDate = cmp.Or(report.Version, report.Baseline), report.Date
	// An override's changes are judged anew for each entry.
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool {
		return f.State == raised && f.Relation != ""
	})
	present := byKey(report.Results)
	for i, f := range r.Findings {
		if why := present[Key(f.Result)].Waived; f.State == raised && f.UntilAccepted || why != "" {
			f.State, f.Waived, f.Lines = accepted, why, withEdits(f.Lines, files, false)
			r.Findings[i] = f
		}
	}
	r.Notes = r.withNotes(report.Notes)
	for i := range r.Notes {
		r.Notes[i].Text = ""
	}
	recorded := byKey(r.Recorded)
	for _, result := range report.Results {
		_, known := recorded[Key(result)]
		if !known && isRecord(result) {
			r.Recorded = append(slices.Clip(r.Recorded), result)
		}
	}
	return r
}

// withNotes adds the accepted notes of other releases to those that are due.
func (r Round) withNotes(due []reports.Note) []reports.Note {
	isDue := map[string]bool{}
	for _, note := range due {
		isDue[note.Release] = true
	}
	return append(slices.DeleteFunc(slices.Clone(r.Notes), func(note reports.Note) bool { return isDue[note.Release] }), due...)
}

// isRecord leaves out the suites, which every run counts anew.
func isRecord(r reports.Result) bool {
	return !needsUser(r) && r.Step != stepname.Hooks && (r.Noted || r.Tentative) && r.Relation == ""
}

func needsUser(r reports.Result) bool { return r.Status.IsFinding() || r.Status == reports.Unknown }

func byKey(results []reports.Result) map[string]reports.Result {
	keyed := make(map[string]reports.Result, len(results))
	for _, result := range results {
		keyed[Key(result)] = result
	}
	return keyed
}

// Closed returns the findings that have ended, each with its Done.
func (r Round) Closed() []reports.Result {
	var closed []reports.Result
	for _, f := range r.Findings {
		closed = append(closed, f.closed()...)
	}
	return closed
}

// Unchecked returns the findings that the latest run, on version, did not look at again. They are still open.
func (r Round) Unchecked(version string) []reports.Result {
	var open []reports.Result
	for _, f := range r.Findings {
		if f.State == unchecked && !f.isNewerThan(version) {
			open = append(open, f.Result)
		}
	}
	return open
}

func (f Finding) isNewerThan(version string) bool {
	return version != "" && release.Compare(f.Version, version) > 0
}

// Entry widens the report of the latest run to the whole round.
func (r Round) Entry(report reports.Report) reports.Report {
	report.Baseline, report.Closed, report.Notes = r.From, r.Closed(), r.withNotes(report.Notes)
	sinceAccept := r.AcceptedVersion != "" && r.AcceptedVersion == report.Version
	present, closed, recorded := byKey(report.Results), byKey(report.Closed), map[string]bool{}
	var results []reports.Result
	for _, record := range r.Recorded {
		result, isPresent := present[Key(record)]
		if !isPresent || sinceAccept && !needsUser(result) {
			results, recorded[Key(record)] = append(results, record), true
		}
	}
	for _, result := range report.Results {
		_, ended := closed[Key(result)]
		if !recorded[Key(result)] && (!ended || !result.Status.IsFinding()) {
			results = append(results, result)
		}
	}
	report.Results = append(results, r.Unchecked(report.Version)...)
	if sinceAccept && report.ExitCode() != 1 {
		report.Date = r.AcceptedDate // a later quiet run is no new review
	}
	return report
}
