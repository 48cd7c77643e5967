package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/base/release"
)

// Verdict counts the results, as in "2 fail, 1 review, 90 pass".
func (r Report) Verdict() string {
	var counts []string
	for _, status := range []Status{Fail, Review, Unknown, Pass} {
		if count := r.count(status); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, status))
		}
	}
	switch {
	case len(counts) == 0:
		return "nothing was checked"
	case r.ExitCode() == 0:
		return "no findings, " + counts[0]
	}
	return strings.Join(counts, ", ")
}

// Headline says in words whether anything is broken. It counts causes, where Verdict counts results.
func (r Report) Headline() string {
	causes := r.causes()
	broken := len(filter(causes, func(c cause) bool { return c.Status == Fail }))
	var said []string
	say := func(count int, one, many string) string {
		counted := strconv.Itoa(count)
		if said == nil {
			counted = plural.Count(count, "thing")
		}
		if count == 1 {
			return counted + " " + one
		}
		return counted + " " + many
	}
	if broken > 0 {
		said = append(said, say(broken, "is broken", "are broken"))
	}
	if len(causes) > broken {
		said = append(said, say(len(causes)-broken, "needs a look", "need a look"))
	}
	if unknown := len(collapse(withStatus(r.Results, Unknown))); unknown > 0 {
		said = append(said, say(unknown, "could not be checked", "could not be checked"))
	}
	switch {
	case broken > 0:
		return plural.And(said) + "."
	case len(said) > 0:
		return "Nothing was found broken, but " + plural.And(said) + "."
	case !slices.ContainsFunc(r.Results, func(result Result) bool { return result.label() != string(Skipped) }):
		return "Nothing was checked."
	}
	return "Nothing is broken in what was checked."
}

func (r Report) isDowngrade() bool {
	return r.Baseline != "" && release.Compare(r.Version, r.Baseline) < 0
}

// scope says what was checked against what.
func (r Report) scope() string {
	scope := "Checked"
	switch build := " Claude Code " + r.Version; {
	case r.Version == "":
	case r.Baseline == "":
		scope += build + " with no baseline"
	case r.isDowngrade():
		scope += build + ", a downgrade from baseline " + r.Baseline
	default:
		scope += build + " against baseline " + r.Baseline
	}
	if r.DocsVersion != "" {
		scope += ", with docs up to " + r.DocsVersion
	}
	return strings.Replace(scope, "Checked, with", "Checked against", 1)
}

// closing returns the lines that end every readable format: what was read, and what was and was not checked.
func (r Report) closing() []string {
	lines := slices.Clone(r.Account)
	add := func(title string, items ...string) {
		if items = distinct(items); len(items) > 0 {
			lines = append(lines, title+": "+strings.Join(items, ", ")+".")
		}
	}
	var passed, unselected, accepted, skipped, gaps []string
	for _, step := range groupBy(r.Results, func(result Result) string { return result.Step }) {
		name, ran := step[0].Step, len(step)-len(withStatus(step, Skipped))
		if count := len(withStatus(step, Pass)); count > 0 {
			passed = append(passed, fmt.Sprintf("%s %d of %d", name, count, ran))
		}
		if count := len(filter(step, func(result Result) bool { return result.Accepted })); count > 0 {
			accepted = append(accepted, fmt.Sprintf("%s %d", name, count))
		}
		switch left := filter(step, func(result Result) bool { return result.label() == string(Skipped) }); {
		case step[0].Unselected:
			unselected = append(unselected, name)
		case len(left) == 1:
			skipped = append(skipped, name+" ("+left[0].Message+")")
		case len(left) > 1:
			skipped = append(skipped, name+" ("+plural.Count(len(left), "thing")+", which --format html lists)")
		}
	}
	for _, c := range r.Coverage {
		if len(c.Unregistered) > 0 {
			gaps = append(gaps, fmt.Sprintf("%d of %d in %s", len(c.Unregistered), c.Mentions, c.Article))
		}
	}
	add("Passed", passed...)
	add("Accepted earlier", accepted...)
	add("Not selected", unselected...)
	add("Skipped", skipped...)
	add("Checkable mentions with no claim", gaps...)
	add("Observed with", r.Mode)
	add("The checked file", r.Build)
	return lines
}
