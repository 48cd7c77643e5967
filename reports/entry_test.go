package reports

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"reverify/internal/dev/testenv"
)

// endedRound is a made-up upgrade in which a finding ended in each way, and some did not.
func endedRound() Report {
	at := func(file string, lines ...int) (places []Place) {
		for _, line := range lines {
			places = append(places, Place{File: file, Line: line})
		}
		return places
	}
	note := func(status Status, subject, text string, places []Place) Result {
		return Result{Step: "changelog", ID: text, Subject: subject, Status: status, Tentative: status == Skipped, Release: "1.0.1",
			Message: "it is near", Evidence: []Evidence{{Source: "1.0.1", Text: text}}, Places: places, Next: "read it"}
	}
	edit := func(status Status, relation, old, updated string, line int) Result {
		return Result{Step: "compare", ID: fmt.Sprint("tidy:", line), Subject: "tidy", Status: status, Relation: relation,
			Message: "upstream reworded this", Old: old, New: updated, Places: at("SKILL.md", line), Next: "rebase"}
	}
	suite := func(name, cases string) Result {
		return Result{Step: "hooks", ID: name, Status: Pass, Noted: true, Want: Scalar(cases), Got: Scalar(cases), Message: name + " passes"}
	}
	moved := func(done string, places ...Place) Result {
		return Result{Step: "probe", ID: "alias.big.model", Subject: "big", Status: Review, UntilAccepted: true,
			Message: "`big` is now big-2", Done: done, Places: places}
	}
	return Report{
		Version: "1.0.2", Baseline: "1.0.0", Date: "2030-01-02", DocsVersion: "1.0.1",
		Notes: []Note{{Release: "1.0.1"}, {Release: "1.0.1"}, {Release: "1.0.0"}},
		Results: []Result{
			note(Review, "big", "Added Big 2", at("README.md", 4)),
			note(Review, "", "Raised the helper limit", nil),
			note(Skipped, "", "Fixed a flicker", at("README.md", 1)),
			{Step: "changelog", ID: "pending", Status: Unknown, Message: "the notes for 1.0.2 are not out yet"},
			{Step: "claims", ID: "claims", Status: Skipped, Unselected: true},
			edit(Pass, "present", "Test often.", "Test after every edit.", 3),
			edit(Review, "adopt", "Call f(x) once.", "Call f(y) once.", 7),
			suite("guard", "59"), suite("guard, hostile", "71"),
			{Step: "probe", ID: "alias.small.model", Status: Skipped, Noted: true, Message: "`small` is now small-2"},
			{Step: "probe", ID: "variables", Subject: "TEA_INTERNAL", Status: Skipped, Noted: true, Message: "`TEA_INTERNAL` is new"},
		},
		Closed: []Result{
			moved("edited", at("policy.md", 8, 2)...),
			moved("accepted", Place{File: "policy.md", Line: 5}, Place{File: "agents/a.md", Line: 3}, Place{File: "agents/b.md", Line: 3}),
			{Step: "setup", ID: "stale", Subject: "big", Status: Review, Done: "edited", Message: "Big 1 is given for big-2",
				Places: at("policy.md", 2), Fix: &Fix{Prose: true}},
			{Step: "setup", ID: "key", Status: Fail, Done: "fixed", Message: "the build ignores `oldKey`", Places: at("settings.json", 9),
				Fix: &Fix{Summary: "rename the key to `newKey`"}},
			{Step: "setup", ID: "rule", Status: Fail, Done: "waived", Waived: "only for <Windows>", Message: "the rule denies nothing",
				Places: at("settings.json", 4)},
			{Step: "versions", ID: "README.md:1", Status: Review, Done: "edited", Want: Scalar("1.0.2"), Places: at("README.md", 1)},
		},
	}
}

func TestTheEntrySaysOnceWhatBecameOfEachFinding(t *testing.T) {
	entry := endedRound().Markdown()
	testenv.Golden(t, "testdata/golden/entry.md", entry)
	testenv.Equal(t, strings.Count(entry, "big-2"), 1)
	testenv.Equal(t, strings.Count(entry, "- `settings.json`"), 1)
	testenv.Lacks(t, entry, "TEA_INTERNAL", "flicker", "rebase", "read it", "alias.big.model")
}

func TestTheEntryOfAHugeRoundFitsAndCountsWhatItLeavesOut(t *testing.T) {
	report := endedRound()
	for i := range 300 {
		text := fmt.Sprint(i, strings.Repeat(" word", 60))
		places := []Place{{File: fmt.Sprint("file", i%40), Line: i + 1}}
		report.Results = append(report.Results, Result{Step: "setup", ID: text, Status: Fail, Message: text, Places: places})
	}
	entry := report.Markdown()
	testenv.Equal(t, utf8.RuneCountInString(entry) <= maxEntry, true)
	testenv.Contains(t, entry, "more findings", "more files have findings", "the version line moved")
}
