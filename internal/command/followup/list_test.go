package followup

import (
	"slices"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

func TestAListLeadsWithTheWorstAndCountsManyOfAKind(t *testing.T) {
	note := reports.Result{Step: "changelog", Status: reports.Review, Release: "1.0.1",
		Evidence: []reports.Evidence{{Text: "Added\nlids"}}}
	broken := reports.Result{Status: reports.Fail, Message: "a hook never runs",
		Places: []reports.Place{{File: "a.json", Line: 3}, {File: "b.json"}}}
	testenv.Equal(t, List([]reports.Result{note, broken}),
		"  a hook never runs (a.json:3 and 1 more)\n  the notes of 1.0.1 say: Added lids\n")
	testenv.Equal(t, List(slices.Repeat([]reports.Result{note}, 40)), "  40 release notes\n")
}
