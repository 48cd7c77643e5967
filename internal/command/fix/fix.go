// Package fix tries the fixes that checks offer on a copy of the setup, and keeps those that work.
package fix

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"reverify/internal/base/textfile"
	"reverify/reports"
)

// Fixer tries fixes for one setup.
type Fixer struct {
	// Open reads a file by its name in results, and refuses one that has changed since the run.
	Open func(name string) (textfile.File, error)
	// Review checks the setup with some files, by path, read from the overlay.
	Review func(overlay map[string][]byte) ([]reports.Result, error)
}

// Plan is what came of trying the fixes of some findings.
type Plan struct {
	// Mended has the findings that go with the Changes.
	Mended  []reports.Result
	Changes []Change
	Refused []Refusal
}

// Refusal is a finding whose fix is not offered.
type Refusal struct {
	reports.Result
	Why error
}

// Try rehearses all the fixes at once. If that fails, it adds one at a time to those that worked.
func (f Fixer) Try(findings []reports.Result) (Plan, error) {
	if len(findings) == 0 {
		return Plan{}, nil
	}
	before, err := f.Review(nil)
	if err != nil {
		return Plan{}, err
	}
	if changes, err := f.rehearse(findings, before); err == nil {
		return Plan{Mended: findings, Changes: changes}, nil
	}
	var plan Plan
	for _, finding := range findings {
		if changes, err := f.rehearse(append(slices.Clone(plan.Mended), finding), before); err != nil {
			plan.Refused = append(plan.Refused, Refusal{finding, err})
		} else {
			plan.Mended, plan.Changes = append(plan.Mended, finding), changes
		}
	}
	return plan, nil
}

// Changes makes the findings' edits in memory.
func (f Fixer) Changes(findings []reports.Result) ([]Change, error) {
	edits := map[string][]reports.Edit{}
	for _, finding := range findings {
		for _, edit := range finding.Fix.Edits {
			edits[edit.File] = append(edits[edit.File], edit)
		}
	}
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		file, err := f.Open(name)
		if err != nil {
			return nil, err
		}
		raw, err := edited(file.Raw, edits[name])
		if err != nil {
			return nil, err
		}
		changes = append(changes, Change{name, file, raw})
	}
	return changes, nil
}

func (f Fixer) rehearse(findings, before []reports.Result) ([]Change, error) {
	changes, err := f.Changes(findings)
	if err != nil {
		return nil, err
	}
	overlay := map[string][]byte{}
	for _, change := range changes {
		if overlay[change.file.Path], err = change.file.Encode(change.raw); err != nil {
			return nil, err
		}
	}
	after, err := f.Review(overlay)
	if err != nil {
		return nil, err
	}
	return changes, proves(findings, before, after)
}

// mark is one line of a result that is open. No fix moves a line.
type mark struct {
	step, id, file string
	line           int
}

func marksOf(result reports.Result) []mark {
	if !result.Status.IsFinding() && result.Status != reports.Unknown {
		return nil
	}
	if len(result.Places) == 0 {
		return []mark{{step: result.Step, id: result.ID}}
	}
	var marks []mark
	for _, place := range result.Places {
		marks = append(marks, mark{result.Step, result.ID, place.File, place.Line})
	}
	return marks
}

func allMarks(results []reports.Result) map[mark]bool {
	all := map[mark]bool{}
	for _, result := range results {
		for _, m := range marksOf(result) {
			all[m] = true
		}
	}
	return all
}

// aimsOf returns the lines that a fix should clear: those that it edits, or else all of its finding's.
func aimsOf(finding reports.Result) []mark {
	edited := slices.DeleteFunc(marksOf(finding), func(m mark) bool {
		return !slices.ContainsFunc(finding.Fix.Edits, func(e reports.Edit) bool { return e.File == m.file && e.Line == m.line })
	})
	if len(edited) == 0 {
		return marksOf(finding)
	}
	return edited
}

// proves says why two reviews do not show that the findings went and nothing came.
func proves(findings, before, after []reports.Result) error {
	was, is := allMarks(before), allMarks(after)
	for _, finding := range findings {
		for _, aim := range aimsOf(finding) {
			if !was[aim] {
				return errors.New("the finding did not come again on the copy; do `reverify run` again")
			}
			if is[aim] {
				return errors.New("the finding stays with it")
			}
		}
	}
	for _, result := range after {
		if slices.ContainsFunc(marksOf(result), func(m mark) bool { return !was[m] }) {
			return fmt.Errorf("it would bring a new result: %s", result.Message)
		}
	}
	return nil
}
