package reports

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"reverify/internal/dev/testenv"
)

// round is a made-up upgrade: an alias moved, an override was partly merged, and a setting was corrected.
func round() Report {
	at := func(file string, lines ...int) (places []Place) {
		for _, line := range lines {
			places = append(places, Place{File: file, Line: line})
		}
		return places
	}
	note := func(release, subject, text string, places []Place) Result {
		return Result{Step: "changelog", ID: "note " + text, Subject: subject, Status: Review, Release: release, UntilAccepted: true,
			Message: "it names something of yours", Evidence: []Evidence{{Source: release, Text: text}}, Places: places, Next: "read it"}
	}
	edit := func(status Status, relation, old, updated string, line int) Result {
		return Result{Step: "compare", ID: fmt.Sprint("tidy:", line), Subject: "tidy", Status: status, Relation: relation,
			Message: "upstream reworded this", Old: old, New: updated, Places: at("SKILL.md", line), Next: "rebase"}
	}
	suite := func(name, cases string) Result {
		return Result{Step: "hooks", ID: name, Status: Pass, Noted: true, Want: Scalar(cases), Got: Scalar(cases),
			Message: name + ": " + cases + " of " + cases + " cases pass"}
	}
	return Report{
		Schema: Schema, Version: "1.0.2", Baseline: "1.0.0", Date: "2030-01-02", DocsVersion: "1.0.1", Build: "bin/claude",
		Notes: []Note{{"1.0.1", "Added Big 2", true}, {"1.0.1", "Raised the helper limit", true}, {"1.0.0", "Fixed a flicker", false}},
		Results: []Result{
			note("1.0.1", "big", "Added Big 2", at("README.md", 4)),
			note("1.0.1", "", "Raised the helper limit", at("settings.json", 2)),
			{Step: "changelog", ID: "pending", Status: Unknown, Message: "the notes for 1.0.2 are not out yet"},
			edit(Pass, "present", "Test often.", "Test after every edit.", 3),
			edit(Review, "adopt", "Call f(x) once.", "Call f(y) once.", 7),
			edit(Review, "adopt", "", "Stop when it is tidy.", 9),
			{Step: "claims", ID: "a", Status: Unknown, Group: "claims newer than the docs", Next: "wait"},
			{Step: "claims", ID: "b", Status: Unknown, Group: "claims newer than the docs", Next: "wait"},
			suite("guard", "59"), suite("guard, hostile", "71"),
			{Step: "probe", ID: "modelSettings.big-1", Subject: "big", Status: Fail, Places: at("settings.json", 5),
				Message: "no alias reaches the key `big-1`", Next: "rename the key"},
			{Step: "probe", ID: "alias.big.model", Subject: "big", Status: Review, UntilAccepted: true, Message: "`big` is now big-2",
				Places: slices.Concat(at("policy.md", 8, 2), at("agents/a.md", 3), at("agents/b.md", 3)), Next: "read it"},
			{Step: "probe", ID: "tools", Status: Skipped, Noted: true, Message: "the tool `Stir` is new"},
			{Step: "versions", ID: "versions", Status: Skipped, Message: "no pattern"},
		},
		Closed: []Result{{Step: "setup", ID: "key", Subject: "oldKey", Status: Fail, Done: "edited",
			Message: "the build ignores `oldKey`", Places: at("settings.json", 9)}},
	}
}

func TestOneSubjectIsOneCauseWorstFirst(t *testing.T) {
	var overview []string
	for _, c := range round().causes() {
		overview = append(overview, fmt.Sprintf("%s %s (%s)", c.Status, c.Headline, c.Extent()))
	}
	testenv.Equal(t, strings.Join(overview, "\n"), "fail `big` is now big-2 (5 lines in 4 files)\n"+
		"review the bundled `tidy` text changed in 2 places (SKILL.md:7, 9)\n"+
		"review 1.0.1: Raised the helper limit (settings.json:2)")
}

func TestANextStepIsSaidOnce(t *testing.T) {
	for _, text := range []string{round().Text(false), round().Summary()} {
		for _, next := range []string{"rebase", "read it", "rename the key", "wait"} {
			testenv.Equal(t, strings.Count(text, next), 1)
		}
	}
}

func TestColourIsOnlyOnRequest(t *testing.T) {
	testenv.Lacks(t, round().Text(false), "\x1b")
	testenv.Contains(t, round().Text(true), "\x1b[31m[-f(x)-]")
}

func TestTheEntryRecordsAndDoesNotInstruct(t *testing.T) {
	entry := round().Markdown()
	testenv.Contains(t, entry, "130 of 130", "Merged: “Test after every edit.” (line 3)", "`oldKey` (edited: line 9)", "since 1.0.1, `big`")
	testenv.Lacks(t, entry, "Next", "rebase", "alias.big.model", "tidy:", "probe")
	testenv.Equal(t, strings.Count(entry, "- `settings.json`"), 1)
}

func TestAHugeRoundFitsAndCountsWhatItLeavesOut(t *testing.T) {
	report := round()
	for i := range 300 {
		text := fmt.Sprint(i, strings.Repeat(" word", 60))
		places := []Place{{File: fmt.Sprint("file", i%40), Line: i + 1}}
		report.Results = append(report.Results,
			Result{Step: "changelog", ID: text, Status: Review, Release: "1.0.1", Evidence: []Evidence{{Text: text}}, Places: places},
			Result{Step: "setup", ID: text, Status: Fail, Message: text, Places: places})
	}
	entry := report.Markdown()
	testenv.Equal(t, utf8.RuneCountInString(entry) <= maxEntry, true)
	testenv.Contains(t, entry, "more release notes", "more files have findings")
	testenv.Contains(t, report.Text(false), "and 286 more;", "more below")
}

func TestADowngradeSaysSo(t *testing.T) {
	report := Report{Version: "1.0.9", Baseline: "1.0.10"}
	testenv.Contains(t, report.Text(false), "a downgrade from baseline 1.0.10")
	testenv.Contains(t, report.Markdown(), "a downgrade to Claude Code 1.0.9")
}
