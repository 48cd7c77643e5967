package reports

import (
	"fmt"
	"strings"

	"reverify/internal/base/release"
)

// Verdict says in a few words how the run ended, such as "2 fail, 1 review, 90 pass".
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

func (r Report) isDowngrade() bool {
	return r.Baseline != "" && release.Compare(r.Version, r.Baseline) < 0
}

// scope says what was checked against what.
func (r Report) scope() string {
	scope := "Checked"
	if r.Version != "" {
		scope += " Claude Code " + r.Version
		switch {
		case r.Baseline == "":
			scope += " with no baseline"
		case r.isDowngrade():
			scope += ", a downgrade from baseline " + r.Baseline
		default:
			scope += " against baseline " + r.Baseline
		}
	}
	if r.DocsVersion != "" {
		scope += ", with docs up to " + r.DocsVersion
	}
	return strings.Replace(scope, "Checked, with", "Checked against", 1)
}

// tally gives, for each step, what passed or why it did not run.
func (r Report) tally() (passed, skipped string) {
	var steps, passes, skips []string
	byStep := map[string][]Result{}
	for _, result := range r.Results {
		if byStep[result.Step] == nil {
			steps = append(steps, result.Step)
		}
		byStep[result.Step] = append(byStep[result.Step], result)
	}
	for _, step := range steps {
		part := Report{Results: byStep[step]}
		ran := len(part.Results) - part.count(Skipped)
		if part.count(Pass) > 0 {
			passes = append(passes, fmt.Sprintf("%s %d of %d", step, part.count(Pass), ran))
		}
		unlisted := filter(part.Results, func(r Result) bool { return r.Status == Skipped && !r.Noted })
		if ran == 0 && len(part.Results) == 1 {
			reason := " (" + part.Results[0].Message + ")"
			if last := len(skips) - 1; last >= 0 {
				skips[last] = strings.TrimSuffix(skips[last], reason) // neighbours share their reason
			}
			skips = append(skips, step+reason)
		} else if len(unlisted) > 0 {
			skips = append(skips, fmt.Sprintf("%s (%d)", step, len(unlisted)))
		}
	}
	return strings.Join(passes, ", "), strings.Join(skips, ", ")
}

// closing returns the lines that end every readable format.
func (r Report) closing() []string {
	var lines []string
	passed, skipped := r.tally()
	if passed != "" {
		lines = append(lines, "Passed: "+passed+".")
	}
	if skipped != "" {
		lines = append(lines, "Skipped: "+skipped+".")
	}
	var gaps []string
	for _, c := range r.Coverage {
		if len(c.Unregistered) > 0 {
			gaps = append(gaps, fmt.Sprintf("%d of %d in %s", len(c.Unregistered), c.Mentions, c.Article))
		}
	}
	if len(gaps) > 0 {
		lines = append(lines, "Checkable mentions with no claim: "+strings.Join(gaps, ", ")+".")
	}
	if r.Build != "" {
		lines = append(lines, "The checked file is "+r.Build+".")
	}
	return lines
}
