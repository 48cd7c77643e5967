package followup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/reports"
)

const (
	maxListed = 12
	// maxSpelledOut is the size up to which a group's results keep their own lines.
	maxSpelledOut = 3
)

// worstFirst puts the release notes after the other changes, as those were seen in the build or the docs themselves.
func worstFirst(results []reports.Result) []reports.Result {
	rank := func(r reports.Result) int {
		switch {
		case r.Status == reports.Fail:
			return 0
		case r.Status == reports.Unknown:
			return 3
		case r.Step == "changelog":
			return 2
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(results), func(a, b reports.Result) int { return rank(a) - rank(b) })
}

// List gives an indented line to each result, or to several that would read the same.
func List(results []reports.Result) string {
	var lines []string
	counts, groupSizes := map[string]int{}, map[string]int{}
	for _, result := range results {
		groupSizes[result.Group]++
	}
	for _, result := range worstFirst(results) {
		if groupSizes[result.Group] <= maxSpelledOut {
			result.Group = ""
		}
		line := inOneLine(result)
		if counts[line] == 0 {
			lines = append(lines, line)
		}
		counts[line]++
	}
	var text strings.Builder
	left := len(results)
	for _, line := range lines[:min(len(lines), maxListed)] {
		text.WriteString("  " + line)
		if counts[line] > 1 {
			fmt.Fprintf(&text, ", %d times", counts[line])
		}
		text.WriteString("\n")
		left -= counts[line]
	}
	if left > 0 {
		fmt.Fprintf(&text, "  and %d more, which `reverify report` lists\n", left)
	}
	return text.String()
}

func inOneLine(result reports.Result) string {
	line := strings.TrimSuffix(strings.Join(strings.Fields(cmp.Or(result.Group, result.Message)), " "), ".")
	if len(result.Places) == 0 || result.Group != "" {
		return line
	}
	first := result.Places[0].File
	if slices.ContainsFunc(result.Places, func(place reports.Place) bool { return place.File != first }) {
		first += " and others"
	}
	return line + " (" + first + ")"
}
