package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/internal/base/plural"
	"reverify/internal/base/release"
)

// Comparison is a report on two builds, for someone who decides whether to upgrade. Each Group is a heading.
type Comparison Report

// These keep a month's changes readable. JSON has everything.
const (
	maxComparedQuote = 160
	maxPassages      = 3
	// maxMinorChanges is how many Noted changes under one heading are shown in full, and not only named.
	maxMinorChanges = 8
)

// unmentioned marks a change that no release note tells of.
const unmentioned = "(!)"

// Text renders the comparison for a terminal.
func (c Comparison) Text() string {
	s := plainStyle()
	s.item.before, s.detail.before = "  - ", "      | "
	return c.render(s)
}

// Markdown renders the comparison as a page.
func (c Comparison) Markdown() string {
	s := markdownStyle()
	s.title.after = ""
	return c.render(s)
}

func (c Comparison) render(s style) string {
	w, changes, gaps := &writer{style: s}, withStatus(c.Results, Review), withStatus(c.Results, Unknown)
	summary := plural.Count(len(changes), "change")
	if len(gaps) > 0 {
		summary += " in what could be compared"
	}
	w.line(w.title, w.text("Claude Code "+cmp.Or(c.Baseline, "?")+" to "+cmp.Or(c.Version, "?")+": "+summary))
	if c.Mode != "" {
		w.line(wrap{}, w.text("Observed with "+c.Mode+"."))
	}
	if count := len(filter(changes, func(result Result) bool { return result.Unmentioned })); count > 0 {
		w.line(wrap{}, fmt.Sprintf("%s marks the %d that no release note mentions.", w.strong.around(unmentioned), count))
	}
	if slices.ContainsFunc(changes, func(result Result) bool { return result.Release != "" }) {
		w.line(wrap{}, "A version in brackets is the release whose notes mention a change.")
	}
	if len(gaps) > 0 {
		w.line(w.heading, "Left out")
	}
	for _, gap := range gaps {
		w.line(w.item, w.text(strings.TrimSuffix(gap.Message+"; "+gap.Next, "; ")))
	}
	for _, group := range groupBy(changes, func(result Result) string { return result.Group }) {
		w.line(w.heading, w.text(fmt.Sprintf("%s (%d)", group[0].Group, len(group))))
		if group[0].Noted && len(group) > maxMinorChanges {
			w.changedNames(group)
			continue
		}
		for _, alike := range groupBy(group, sameChange) {
			w.sameChange(alike)
		}
	}
	return w.out.String()
}

// sameChange is equal for one change to several things, such as a prompt that three aliases share.
func sameChange(result Result) string {
	message := strings.Replace(result.Message, "`"+result.Subject+"`", "", 1)
	return strings.Join([]string{message, result.Old, result.New, result.Release}, "\n")
}

// origin says where the notes tell of a change, or that they do not.
func (s style) origin(result Result) string {
	switch {
	case result.Unmentioned:
		return " " + s.strong.around(unmentioned)
	case result.Release != "":
		return " (" + s.text(result.Release) + ")"
	}
	return ""
}

// changedNames gives a line to each release that mentions some of the changes, and one to the rest.
func (w *writer) changedNames(results []Result) {
	slices.SortStableFunc(results, func(a, b Result) int { return release.Compare(b.Release, a.Release) })
	for _, group := range groupBy(results, w.origin) {
		subjects := mapped(group, func(result Result) string { return w.text(result.Subject) })
		w.line(w.item, strings.TrimSpace(w.origin(group[0])+" "+strings.Join(subjects, ", ")))
	}
}

func (w *writer) sameChange(alike []Result) {
	first, message := alike[0], alike[0].Message
	if others := distinct(mapped(alike[1:], func(result Result) string { return result.Subject })); len(others) > 0 {
		message += "; likewise " + plural.And(plural.Code(others))
	}
	w.line(w.item, w.text(message)+w.origin(first))
	if first.Wording != "" {
		w.line(w.detail, w.clipped(first.Wording, maxComparedQuote))
	}
	passages := compare.Diff(first.Old, first.New)
	for _, passage := range passages[:min(len(passages), maxPassages)] {
		w.line(w.detail, w.highlight(passage.Old, passage.New, maxComparedQuote))
	}
	if more := len(passages) - maxPassages; more > 0 {
		w.line(w.detail, "and "+plural.Count(more, "more passage")+", which --format json has")
	}
}
