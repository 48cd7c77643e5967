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
	Changes []textfile.Edit
	Refused []Refusal
	// Uncovered has the results that were there before, in a file that the build skipped.
	Uncovered []reports.Result
}

// Refusal is a finding whose fix is not offered.
type Refusal struct {
	reports.Result
	Why error
}

// Try rehearses the fixes together, and one at a time if that fails. Those that uncover a file go first and alone, so
// that what it held is laid to no other fix.
func (f Fixer) Try(findings []reports.Result) (Plan, error) {
	if len(findings) == 0 {
		return Plan{}, nil
	}
	before, err := f.Review(nil)
	if err != nil {
		return Plan{}, err
	}
	t := trial{Fixer: f, before: allMarks(before), known: allMarks(before)}
	t.add(slices.DeleteFunc(slices.Clone(findings), func(r reports.Result) bool { return !uncovers(r) }))
	t.add(slices.DeleteFunc(slices.Clone(findings), uncovers))
	return t.Plan, nil
}

func uncovers(r reports.Result) bool { return r.Fix != nil && r.Fix.Uncovers }

// trial grows a plan.
type trial struct {
	Fixer
	Plan
	// before has what is open in the files as they are, and known also what has been uncovered.
	before, known map[mark]bool
}

func (t *trial) add(findings []reports.Result) {
	if len(findings) == 0 {
		return
	}
	switch err := t.rehearse(findings); {
	case err == nil:
	case len(findings) == 1:
		t.Refused = append(t.Refused, Refusal{findings[0], err})
	default:
		for one := range slices.Chunk(findings, 1) {
			t.add(one)
		}
	}
}

// rehearse adds the findings to the plan, or says why a review does not show that they went and nothing came.
func (t *trial) rehearse(findings []reports.Result) error {
	all := slices.Concat(t.Mended, findings)
	changes, overlay, err := t.changes(all)
	if err != nil {
		return err
	}
	after, err := t.Review(overlay)
	if err != nil {
		return err
	}
	open := allMarks(after)
	for _, finding := range all {
		for _, aim := range aimsOf(finding) {
			if !t.before[aim] {
				return errors.New("the finding did not come again on the copy; do `reverify run` again")
			}
			if open[aim] {
				return errors.New("the finding stays with it")
			}
		}
	}
	if fresh := beyond(t.known, after); len(fresh) > 0 && !uncovers(findings[0]) {
		return fmt.Errorf("it would bring a new result: %s", fresh[0].Message)
	}
	maps.Copy(t.known, open)
	t.Mended, t.Changes, t.Uncovered = all, changes, beyond(t.before, after)
	return nil
}

// changes makes the findings' edits in memory.
func (f Fixer) changes(findings []reports.Result) (changes []textfile.Edit, overlay map[string][]byte, err error) {
	edits, overlay := map[string][]reports.Edit{}, map[string][]byte{}
	for _, finding := range findings {
		for _, edit := range finding.Fix.Edits {
			edits[edit.File] = append(edits[edit.File], edit)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		change := textfile.Edit{Name: name}
		if change.File, err = f.Open(name); err != nil {
			return nil, nil, err
		}
		if change.Raw, err = edited(change.File.Raw, edits[name]); err != nil {
			return nil, nil, err
		}
		if overlay[change.File.Path], err = change.File.Encode(change.Raw); err != nil {
			return nil, nil, err
		}
		changes = append(changes, change)
	}
	return changes, overlay, nil
}

// mark is one line of a result that is open. No fix moves a line.
type mark struct {
	step, id, file string
	line           int
	// uncovers tells a file's trailing comma from another fault on that line, for which it is skipped too.
	uncovers bool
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
		marks = append(marks, mark{result.Step, result.ID, place.File, place.Line, uncovers(result)})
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

// beyond returns the results that are open at a line which marks lacks.
func beyond(marks map[mark]bool, results []reports.Result) []reports.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r reports.Result) bool {
		return !slices.ContainsFunc(marksOf(r), func(m mark) bool { return !marks[m] })
	})
}
