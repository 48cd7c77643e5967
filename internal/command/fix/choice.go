package fix

import (
	"fmt"
	"slices"

	"reverify/internal/base/plural"
	"reverify/internal/stepname"
	"reverify/reports"
)

// Choice is what the user asked to have fixed. With no IDs, that is all that is safe.
type Choice struct {
	IDs   []string
	Prose bool
}

// Sort parts the findings with a fix into those to try and those that are only suggested.
func (c Choice) Sort(results []reports.Result) (chosen, suggested []reports.Result, err error) {
	fixable := slices.DeleteFunc(slices.Clone(results), func(r reports.Result) bool {
		return r.Fix == nil || len(r.Fix.Edits) == 0 || !r.Status.IsFinding()
	})
	for _, id := range c.IDs {
		if !slices.ContainsFunc(fixable, func(r reports.Result) bool { return r.ID == id }) {
			return nil, nil, fmt.Errorf("the last run has no finding %q with a fix; `reverify fix` lists them", id)
		}
	}
	for _, result := range fixable {
		isNamed := slices.Contains(c.IDs, result.ID)
		switch {
		case len(c.IDs) > 0 && !isNamed:
		case result.Fix.Loosens && !isNamed, result.Fix.Prose && !c.Prose:
			suggested = append(suggested, result)
		default:
			chosen = append(chosen, result)
		}
	}
	return chosen, suggested, nil
}

// Steps returns those that show whether the findings go: their own, and the one that rehearses the setup.
func Steps(findings []reports.Result) []string {
	steps := []string{stepname.Setup}
	for _, finding := range findings {
		steps = append(steps, finding.Step)
	}
	return slices.Compact(slices.Sorted(slices.Values(steps)))
}

// Where names the lines that a finding's fix edits.
func Where(finding reports.Result) string {
	var lines []string
	for _, edit := range finding.Fix.Edits {
		lines = append(lines, fmt.Sprintf("%s:%d", edit.File, edit.Line))
	}
	return plural.Some(slices.Compact(lines), 3)
}
