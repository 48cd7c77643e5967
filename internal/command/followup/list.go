package followup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/state/round"
	"reverify/internal/stepname"
	"reverify/reports"
)

const (
	maxListed     = 20
	maxLineLength = 180
	// maxSpelledOut is the size up to which the results of one kind keep their own lines.
	maxSpelledOut = 3
)

// WorstFirst puts the release notes after the other changes, as those were seen in the build or the docs themselves.
func WorstFirst(results []reports.Result) []reports.Result {
	return slices.SortedStableFunc(slices.Values(results), func(a, b reports.Result) int {
		isNote := map[bool]int{true: 1}
		return cmp.Or(a.Status.Compare(b.Status), isNote[round.IsReleaseNote(a)]-isNote[round.IsReleaseNote(b)])
	})
}

// List gives an indented line to each result, or to many of one kind.
func List(results []reports.Result) string {
	var kinds []string
	members := map[string][]reports.Result{}
	for _, result := range WorstFirst(results) {
		kind := kindOf(result)
		if members[kind] == nil {
			kinds = append(kinds, kind)
		}
		members[kind] = append(members[kind], result)
	}
	var lines []string
	for _, kind := range kinds {
		if kind != "" && len(members[kind]) > maxSpelledOut {
			lines = append(lines, fmt.Sprintf("%d %s", len(members[kind]), kind))
			continue
		}
		for _, result := range members[kind] {
			lines = append(lines, InOneLine(result))
		}
	}
	if len(lines) > maxListed {
		lines = append(lines[:maxListed], "and more, which `reverify report` lists")
	}
	return "  " + strings.Join(lines, "\n  ") + "\n"
}

// kindOf names the results that are counted together, or is empty.
func kindOf(result reports.Result) string {
	switch {
	case round.IsReleaseNote(result):
		return "release notes"
	case result.Step == stepname.Compare && result.UntilAccepted && len(result.Places) > 0:
		return "differences from the bundled text in " + result.Places[0].File
	case result.Group != "":
		return "of one kind: " + result.Group
	}
	return ""
}

// gist is a result's message, or a release note's own words.
func gist(result reports.Result) string {
	if round.IsReleaseNote(result) {
		return result.Release + ": " + result.Evidence[0].Text
	}
	return result.Message
}

// InOneLine says what a result is about, and where.
func InOneLine(result reports.Result) string {
	line := strings.TrimSuffix(strings.Join(strings.Fields(gist(result)), " "), ".")
	if round.IsReleaseNote(result) {
		line = "the notes of " + strings.Replace(line, ": ", " say: ", 1)
	}
	if letters := []rune(line); len(letters) > maxLineLength {
		line = string(letters[:maxLineLength]) + "…"
	}
	if len(result.Places) == 0 {
		return line
	}
	first := result.Places[0]
	where := first.File
	if first.Line > 0 {
		where += fmt.Sprint(":", first.Line)
	}
	if len(result.Places) > 1 {
		where += fmt.Sprintf(" and %d more", len(result.Places)-1)
	}
	return line + " (" + where + ")"
}
