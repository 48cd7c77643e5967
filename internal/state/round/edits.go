package round

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/state/checksum"
	"reverify/reports"
)

// The ways in which a finding ends. An override's change can also be merged, which its own check says.
const (
	Edited   = "edited"
	Fixed    = "fixed"
	Accepted = "accepted"
	Waived   = "waived"
)

// FlaggedLine is a place of a finding, with enough of what stood there to tell later whether it was edited.
type FlaggedLine struct {
	reports.Place
	FileSum, LineSum uint32
	// Copies counts the lines with that sum.
	Copies int
	// Done is Edited or Fixed, once the line is.
	Done string
}

func flag(place reports.Place, files *checksum.Files) FlaggedLine {
	file := files.File(place.File)
	sum := file.Line(place.Line)
	return FlaggedLine{Place: place, FileSum: file.Sum, LineSum: sum, Copies: file.Copies[sum]}
}

// isEdited asks about the line or, with anywhere or no line, about its file.
func (l FlaggedLine) isEdited(files *checksum.Files, anywhere bool) bool {
	file := files.File(l.File)
	if anywhere || l.LineSum == 0 {
		return file.Sum != l.FileSum
	}
	return file.Copies[l.LineSum] < l.Copies
}

// follow returns the lines of a finding that is raised at places, after the earlier ones that were edited.
func follow(earlier []FlaggedLine, places []reports.Place, files *checksum.Files) []FlaggedLine {
	var lines []FlaggedLine
	for _, line := range earlier {
		// A long line can be edited for one finding and keep the words of another.
		isStill := func(p reports.Place) bool {
			return p.Words != "" && p.Words == line.Words && p.File == line.File && p.Line == line.Line
		}
		if line.isEdited(files, false) && !slices.ContainsFunc(places, isStill) {
			line.Done = cmp.Or(line.Done, Edited)
			lines = append(lines, line)
		}
	}
	for _, place := range places {
		lines = append(lines, flag(place, files))
	}
	return lines
}

// withEdits marks the lines that have been edited. With anywhere, another edit of a file will do if no line was.
func withEdits(lines []FlaggedLine, files *checksum.Files, anywhere bool) []FlaggedLine {
	lines = slices.Clone(lines)
	anywhere = anywhere && !slices.ContainsFunc(lines, func(l FlaggedLine) bool { return l.isEdited(files, false) })
	for i, line := range lines {
		if line.isEdited(files, anywhere) {
			lines[i].Done = cmp.Or(line.Done, Edited)
		}
	}
	return lines
}

// WithFixes returns the round once the fixes of some results of its latest run are written. One fix can end several
// findings about the same words.
func (r Round) WithFixes(fixed []reports.Result) Round {
	r.Findings = slices.Clone(r.Findings)
	for i, f := range r.Findings {
		r.Findings[i].Lines = slices.Clone(f.Lines)
		for j, line := range f.Lines {
			if slices.ContainsFunc(fixed, func(result reports.Result) bool { return fixes(result, f, line) }) {
				r.Findings[i].Lines[j].Done = Fixed
			}
		}
	}
	return r
}

func fixes(result reports.Result, f Finding, line FlaggedLine) bool {
	return result.Fix != nil && slices.ContainsFunc(result.Fix.Edits, func(e reports.Edit) bool {
		return e.File == line.File && e.Line == line.Line &&
			(line.Words != "" && strings.Contains(line.Words, e.Old) || Key(result) == Key(f.Result))
	})
}

// closed returns the finding once for each way in which it ended, with the places where it ended so.
// One that went with no edit and no accept was never the user's doing.
func (f Finding) closed() []reports.Result {
	if f.State != accepted && f.State != gone {
		return nil
	}
	var closed []reports.Result
	left := slices.Clone(f.Places)
	for _, done := range []string{Fixed, Edited} {
		var places []reports.Place
		for _, line := range f.Lines {
			if line.Done == done && !slices.Contains(places, line.Place) {
				places = append(places, line.Place)
				left = slices.DeleteFunc(left, func(p reports.Place) bool { return p.File == line.File && p.Line == line.Line })
			}
		}
		if places != nil {
			closed = append(closed, Ended(f.Result, done, places))
		}
	}
	switch {
	case f.Waived != "":
		closed = append(closed, Ended(f.Result, Waived, f.Places))
	case f.State == accepted && (len(left) > 0 || closed == nil):
		closed = append(closed, Ended(f.Result, Accepted, left))
	}
	return closed
}

// Ended returns a finding as it stands among the closed ones.
func Ended(finding reports.Result, done string, places []reports.Place) reports.Result {
	finding.Done, finding.Places, finding.Next = done, places, ""
	return finding
}
