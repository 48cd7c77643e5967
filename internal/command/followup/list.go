package followup

import (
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
	rank := func(r reports.Result) int {
		switch {
		case r.Status == reports.Fail:
			return 0
		case r.Status == reports.Unknown:
			return 3
		case r.Step == stepname.Changelog:
			return 2
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(results), func(a, b reports.Result) int { return rank(a) - rank(b) })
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

// InOneLine says what a result is about, and where.
func InOneLine(result reports.Result) string {
	line := result.Message
	if round.IsReleaseNote(result) {
		line = "the notes of " + result.Release + " say: " + result.Evidence[0].Text
	}
	line = strings.TrimSuffix(strings.Join(strings.Fields(line), " "), ".")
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
