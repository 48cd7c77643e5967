// Package reports holds the one Report of a run, its verdict, and a renderer for each format.
package reports

import (
	"cmp"
	"slices"
)

// Schema is the version of the JSON shape. Fields are added without raising it.
const Schema = 1

// Status is the outcome of one check.
type Status string

// The statuses.
const (
	Pass    Status = "pass"    // checked, and the evidence agrees
	Fail    Status = "fail"    // checked, and the evidence disagrees
	Review  Status = "review"  // something changed, vanished or is ambiguous
	Unknown Status = "unknown" // could not be checked
	Skipped Status = "skipped" // not configured, not selected or not applicable
)

// Report is everything that a run found.
type Report struct {
	Schema int `json:"schema"`
	// Version is the checked build and Baseline the last accepted one. Either can be empty.
	Version  string `json:"version"`
	Baseline string `json:"baseline"`
	Date     string `json:"date"`
	// Build is the checked file.
	Build string `json:"build,omitempty"`
	// DocsVersion is the newest release that the docs cover.
	DocsVersion string     `json:"docs_version,omitempty"`
	Results     []Result   `json:"results"`
	Coverage    []Coverage `json:"coverage,omitempty"`
	// Closed has the findings that earlier runs of this round raised and this one does not, each with its Done.
	Closed []Result `json:"closed,omitempty"`
	// Notes has every due entry of the release notes, nearest to the setup first.
	Notes []Note `json:"notes,omitempty"`
	// Account says what was read of the setup, and what Claude Code would also load that was not.
	Account []string `json:"account,omitempty"`
	// Mode is the plan or the provider under which the build was observed.
	Mode string `json:"mode,omitempty"`
}

// Note is one entry of the release notes.
type Note struct {
	Release string `json:"release"`
	Text    string `json:"text"`
	// Listed is set for an entry that a result quotes, as a finding or for reading. The others were not judged.
	Listed bool `json:"listed,omitempty"`
}

// Result is one check.
type Result struct {
	Step    string `json:"step"`
	ID      string `json:"id"`
	Status  Status `json:"status"`
	Message string `json:"message"`
	// Subject is the name that the result is about, spelled the same in every step.
	Subject string `json:"subject,omitempty"`
	Want    Value  `json:"want,omitzero"`
	Got     Value  `json:"got,omitzero"`
	// Old and New are whole sentences that changed; Override is the user's wording there.
	Old      string `json:"old,omitempty"`
	New      string `json:"new,omitempty"`
	Override string `json:"override,omitempty"`
	// Wording is the new text as this machine's build sends it, where the user must write it by hand.
	Wording string `json:"wording,omitempty"`
	// Release is the one that brought the change, where that is known.
	Release string `json:"release,omitempty"`
	// Keywords find the release note that tells of a change, where that need not name the Subject. The note has
	// every item, in any form of the word. An item can give a choice, as in "refusal|flagged".
	Keywords []string `json:"keywords,omitempty"`
	// Done says how a closed finding ended: merged, edited or accepted.
	Done string `json:"done,omitempty"`
	// Tentative marks a skipped result that is for reading: it is near the setup, and no finding.
	Tentative bool `json:"tentative,omitempty"`
	// Breaking marks one for reading that removes something, or makes it work otherwise for those who changed nothing.
	Breaking bool `json:"breaking,omitempty"`
	// Unmentioned marks a change between two builds that no release note tells of.
	Unmentioned bool `json:"unmentioned,omitempty"`
	// Relation is adopt, conflict or present, for an upstream change.
	Relation string     `json:"relation,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"`
	// Places are where the user would edit; the first names the file that leads the finding.
	Places []Place `json:"places,omitempty"`
	Next   string  `json:"next,omitempty"`
	// Group is a message under which several results of a step and status are shown as one.
	Group string `json:"group,omitempty"`
	// Noted lists a result that needs nothing, which would otherwise only be counted.
	Noted bool `json:"noted,omitempty"`
	// UntilAccepted marks a finding that ends once the run is the baseline.
	UntilAccepted bool `json:"until_accepted,omitempty"`
	// Standing marks a review of how the setup is, and not of a change. It is accepted by its id, a file at a time.
	Standing bool `json:"standing,omitempty"`
	// Accepted marks a skipped result that was a review until the user accepted it.
	Accepted bool `json:"accepted,omitempty"`
	// Waived is the user's reason for keeping a fail, which is then skipped.
	Waived string `json:"waived,omitempty"`
	// Unselected marks the result of a step that --only left out.
	Unselected bool `json:"unselected,omitempty"`
	// Fix mends the finding, where that has one right answer.
	Fix *Fix `json:"fix,omitempty"`
}

// Fix is a change to the user's files that ends a finding.
type Fix struct {
	// Summary is an order, such as "rename the key to `paths`".
	Summary string `json:"summary"`
	Edits   []Edit `json:"edits"`
	// Loosens marks a fix that lets more calls through, which is never applied with the others.
	Loosens bool `json:"loosens,omitempty"`
	// Prose marks a suggestion for a sentence, which may be history.
	Prose bool `json:"prose,omitempty"`
	// Uncovers marks a fix that only lets the build read a file. The findings that follow it were there before.
	Uncovers bool `json:"uncovers,omitempty"`
}

// Edit replaces a few characters of one line.
type Edit struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Column is the byte, counted from 1, at which Old starts in the line as UTF-8. Without it, the first Old is meant.
	Column int    `json:"column,omitempty"`
	Old    string `json:"old"`
	New    string `json:"new"`
}

// Evidence is a quotation and where it is from.
type Evidence struct {
	Source string `json:"source"`
	Line   int    `json:"line,omitempty"`
	Text   string `json:"text"`
	URL    string `json:"url,omitempty"`
}

// Place is a spot in one of the user's files, relative to the config, or in a page of theirs.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Excerpt is the line, cut around its Words if it is long.
	Excerpt string `json:"excerpt,omitempty"`
	// Words are those of the line that the result is about.
	Words string `json:"words,omitempty"`
}

// Coverage tells how much of an article the registry leaves unchecked.
type Coverage struct {
	Article string `json:"article"`
	// Mentions counts the names and quotations that could be checked.
	Mentions     int      `json:"mentions"`
	Unregistered []string `json:"unregistered"`
}

// IsFinding reports whether a result with this status needs the user.
func (s Status) IsFinding() bool { return s == Fail || s == Review }

// Compare orders statuses, the worst first.
func (s Status) Compare(other Status) int {
	worstFirst := []Status{Fail, Review, Unknown, Skipped, Pass}
	return cmp.Compare(slices.Index(worstFirst, s), slices.Index(worstFirst, other))
}

// ExitCode is 1 if anything is fail or review, else 3 if anything is unknown, else 0.
func (r Report) ExitCode() int {
	switch {
	case slices.ContainsFunc(r.Results, func(result Result) bool { return result.Status.IsFinding() }):
		return 1
	case r.count(Unknown) > 0:
		return 3
	}
	return 0
}

func (r Report) count(status Status) int { return len(withStatus(r.Results, status)) }
