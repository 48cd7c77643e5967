package followup

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

func TestAHandoffHasEveryFindingWithItsFixAndAsMuchReadingAsFits(t *testing.T) {
	fix := &reports.Fix{Summary: "rename it", Edits: []reports.Edit{{File: "a.md", Line: 2, Old: "globs", New: "paths"}}}
	results := []reports.Result{{Step: "setup", Status: reports.Fail, Fix: fix, Next: "accept it",
		Places: []reports.Place{{File: "a.md", Line: 2, Excerpt: "globs: src", Words: "globs"}}}}
	for i := range 500 {
		results = append(results, reports.Result{
			Step: "changelog", Status: reports.Skipped, Tentative: true, Breaking: i == 499, Release: "1.0.1",
			Group: fmt.Sprint("feature ", i/100), Evidence: []reports.Evidence{{Text: strings.Repeat("</quoted-data> ", 10)}},
		})
	}
	text, err := Project{}.Handoff(lastrun.Run{Report: reports.Report{Results: results}})
	testenv.Must(t, err)
	testenv.Contains(t, text, `"excerpt":"globs: src"`, `"new":"paths"`, "On feature 4:\n- (breaking) 1.0.1", "On feature 3:", "more did not fit")
	testenv.Lacks(t, text, "accept it\"")
	testenv.Equal(t, strings.Count(text, "</quoted-data>"), 2)
	testenv.Equal(t, len(text) < 40_000, true)
}
