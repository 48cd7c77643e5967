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

// comparisonStyle is how a format writes the pieces of a comparison.
type comparisonStyle struct {
	title, heading, item, detail, mark string
	text                               func(string) string
	diff                               func(Result) string
}

// Text renders the comparison for a terminal.
func (c Comparison) Text() string {
	var t terminal
	t.printf("%s", c.render(comparisonStyle{
		title: "Claude Code %s\n", heading: "\n> %s\n", item: "  - %s\n", detail: "      | %s\n",
		mark: "(!)", text: oneLine,
		diff: func(result Result) string {
			return highlight(result, maxComparedQuote, oneLine,
				func(removed string) string { return "[-" + removed + "-]" },
				func(added string) string { return "{+" + added + "+}" })
		},
	}))
	return t.out.String()
}

// Markdown renders the comparison as a page.
func (c Comparison) Markdown() string {
	return c.render(comparisonStyle{
		title: "## Claude Code %s\n", heading: "\n### %s\n\n", item: "- %s\n", detail: "  - %s\n",
		mark: "**(!)**", text: escape,
		diff: func(result Result) string { return markdownDiff(result, maxComparedQuote) },
	})
}

func (c Comparison) render(style comparisonStyle) string {
	var out strings.Builder
	changes := filter(c.Results, func(result Result) bool { return result.Status == Review })
	gaps := filter(c.Results, func(result Result) bool { return result.Status == Unknown })
	summary := plural.Count(len(changes), "change")
	if len(gaps) > 0 {
		summary += " in what could be compared"
	}
	versions := cmp.Or(c.Baseline, "?") + " to " + cmp.Or(c.Version, "?")
	fmt.Fprintf(&out, style.title, style.text(versions+": "+summary))
	if unmentioned := filter(changes, func(result Result) bool { return result.Unmentioned }); len(unmentioned) > 0 {
		fmt.Fprintf(&out, "%s marks the %d that no release note mentions.\n", style.mark, len(unmentioned))
	}
	if slices.ContainsFunc(changes, func(result Result) bool { return result.Release != "" }) {
		out.WriteString("A version in brackets is the release whose notes mention a change.\n")
	}
	if len(gaps) > 0 {
		fmt.Fprintf(&out, style.heading, "Left out")
	}
	for _, gap := range gaps {
		fmt.Fprintf(&out, style.item, style.text(strings.TrimSuffix(gap.Message+"; "+gap.Next, "; ")))
	}
	for _, group := range groupBy(changes, func(result Result) string { return result.Group }) {
		fmt.Fprintf(&out, style.heading, style.text(fmt.Sprintf("%s (%d)", group[0].Group, len(group))))
		if group[0].Noted && len(group) > maxMinorChanges {
			style.writeNames(&out, group)
			continue
		}
		for _, alike := range groupBy(group, sameChange) {
			style.writeChange(&out, alike)
		}
	}
	return out.String()
}

// sameChange is equal for one change to several things, such as a prompt that three aliases share.
func sameChange(result Result) string {
	message := strings.Replace(result.Message, "`"+result.Subject+"`", "", 1)
	return strings.Join([]string{message, result.Old, result.New, result.Release}, "\n")
}

// origin says where the notes tell of a change, or that they do not.
func (style comparisonStyle) origin(result Result) string {
	switch {
	case result.Unmentioned:
		return " " + style.mark
	case result.Release != "":
		return " (" + style.text(result.Release) + ")"
	}
	return ""
}

// writeNames gives a line to each release that mentions some of the changes, and one to the rest.
func (style comparisonStyle) writeNames(out *strings.Builder, results []Result) {
	results = slices.Clone(results)
	slices.SortStableFunc(results, func(a, b Result) int { return release.Compare(b.Release, a.Release) })
	for _, group := range groupBy(results, style.origin) {
		var names []string
		for _, result := range group {
			names = append(names, style.text(result.Subject))
		}
		fmt.Fprintf(out, style.item, strings.TrimSpace(style.origin(group[0])+" "+strings.Join(names, ", ")))
	}
}

func (style comparisonStyle) writeChange(out *strings.Builder, alike []Result) {
	first := alike[0]
	message := first.Message
	var others []string
	for _, other := range alike[1:] {
		others = append(others, "`"+other.Subject+"`")
	}
	if len(others) > 0 {
		message += "; likewise " + inProse(slices.Compact(others))
	}
	fmt.Fprintf(out, style.item, style.text(message)+style.origin(first))
	if first.Wording != "" {
		fmt.Fprintf(out, style.detail, style.text(clip(oneLine(first.Wording), maxComparedQuote)))
	}
	passages := compare.Diff(first.Old, first.New)
	for _, passage := range passages[:min(len(passages), maxPassages)] {
		fmt.Fprintf(out, style.detail, style.diff(Result{Old: passage.Old, New: passage.New}))
	}
	if more := len(passages) - maxPassages; more > 0 {
		fmt.Fprintf(out, style.detail, "and "+plural.Count(more, "more passage")+", which --format json has")
	}
}
