package reports

import (
	"fmt"
	"slices"
	"strings"
	"testing"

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
	reading := func(text string, isBreaking bool, feature string, places []Place) Result {
		result := note("1.0.1", "", text, places)
		result.Status, result.UntilAccepted, result.Next = Skipped, false, ""
		result.Tentative, result.Breaking, result.Group = true, isBreaking, feature
		return result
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
		Account: []string{"Read 5 files as a user's folder."}, Mode: "the Max plan",
		Notes: []Note{{"1.0.1", "Added Big 2", true}, {"1.0.1", "Raised the helper limit", true}, {"1.0.0", "Fixed a flicker", false}},
		Results: []Result{
			note("1.0.1", "big", "Added Big 2", at("README.md", 4)),
			note("1.0.1", "", "Raised the helper limit", at("settings.json", 2)),
			reading("Fixed a helper's hat", false, "", at("settings.json", 2)),
			reading("Added a bell to hooks", false, "hooks", nil),
			reading("Removed the gong from hooks", true, "hooks", nil),
			{Step: "changelog", ID: "pending", Status: Unknown, Message: "the notes for 1.0.2 are not out yet"},
			edit(Pass, "present", "Test often.", "Test after every edit.", 3),
			edit(Review, "adopt", "Call f(x) once.", "Call f(y) once.", 7),
			edit(Review, "adopt", "", "Stop when it is tidy.", 9),
			{Step: "claims", ID: "a", Status: Unknown, Group: "claims newer than the docs", Next: "wait"},
			{Step: "claims", ID: "b", Status: Unknown, Group: "claims newer than the docs", Next: "wait"},
			suite("guard", "59"), suite("guard, hostile", "71"),
			{Step: "probe", ID: "modelSettings.big-1", Subject: "big", Status: Fail,
				Places:  []Place{{File: "settings.json", Line: 5, Excerpt: `"big-1": {"effortLevel": "high"}`, Words: "big-1"}},
				Fix:     &Fix{Summary: "write `big-2`", Edits: []Edit{{File: "settings.json", Line: 5, Old: "big-1", New: "big-2"}}},
				Message: "no alias reaches the key `big-1`", Next: "rename the key"},
			{Step: "probe", ID: "alias.small.model", Subject: "small", Status: Skipped, Noted: true, Message: "`small` is now small-2"},
			{Step: "setup", ID: "rule", Status: Skipped, Waived: "it is meant for Windows", Message: "the rule denies nothing", Places: at("settings.json", 7)},
			{Step: "setup", ID: "key", Status: Skipped, Accepted: true, Message: "the build does not know `teaKey`"},
			{Step: "setup", ID: "script:a", Status: Skipped, Message: "a.ps1 was not run"},
			{Step: "setup", ID: "script:b", Status: Skipped, Message: "b.ps1 was not run"},
			{Step: "docs", ID: "docs", Status: Skipped, Unselected: true, Message: "left out"},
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
	testenv.Equal(t, strings.Join(overview, "\n"), "fail `big` is now big-2 (6 lines in 5 files; has a fix)\n"+
		"review the bundled `tidy` text changed in 2 places (SKILL.md:7, 9)\n"+
		"review 1.0.1: Raised the helper limit (settings.json:2)")
}

func TestTheHeadlineSaysWhetherAnythingIsBroken(t *testing.T) {
	for want, report := range map[string]Report{
		"1 thing is broken, 2 need a look and 2 could not be checked.": round(),
		"Nothing was found broken, but 1 thing needs a look.":          withStatuses(Pass, Review),
		"Nothing was found broken, but 1 thing could not be checked.":  withStatuses(Pass, Unknown),
		"Nothing is broken in what was checked.":                       withStatuses(Pass, Skipped),
		"Nothing was checked.":                                         withStatuses(Skipped),
	} {
		testenv.Equal(t, report.Headline(), want)
	}
}

func TestEachCauseEndsWithItsOwnNextStep(t *testing.T) {
	sections := strings.Split(round().Text(false), "\n> ")
	for i, next := range []string{"rename the key", "rebase", "read it"} {
		testenv.Equal(t, strings.Count(sections[i+1], "next:   "+next), 1)
	}
}

func TestWhatWasFoundIsNeverCalledSkipped(t *testing.T) {
	text := round().Text(false)
	top, _, _ := strings.Cut(text, "\n\n")
	testenv.Contains(t, top, "noted   `small` is now small-2")
	testenv.Lacks(t, text, "skipped")
	testenv.Contains(t, text, "waived  the rule denies nothing", "your reason: it is meant for Windows",
		"Accepted earlier: setup 1.", "Not selected: docs.", "setup (2 things", "the Max plan", "Read 5 files")
}

func TestTheReadingIsByFileOrFeatureWithBreakingChangesFirst(t *testing.T) {
	var got []string
	for _, topic := range round().Reading() {
		got = append(got, topic.Name+": "+topic.Results[0].Evidence[0].Text)
	}
	testenv.Equal(t, strings.Join(got, "; "), "hooks: Removed the gong from hooks; settings.json: Fixed a helper's hat")
}

func TestAMovedBehaviourLeadsWithItsNote(t *testing.T) {
	text := Report{Results: []Result{
		{Step: "probe", Subject: "naps", Status: Review, UntilAccepted: true, Keywords: []string{"nap"}, Message: "helpers nap"},
		{Step: "changelog", Subject: "naps", Status: Review, Release: "1.0.1", Evidence: []Evidence{{Text: "Added naps"}}},
	}}.Text(false)
	testenv.Contains(t, text, "> 1. naps\n  note    1.0.1: Added naps\n  review  helpers nap\n")
}

func TestTheWordsOfAPlaceAreMarkedInEveryFormat(t *testing.T) {
	report := Report{Results: []Result{{Status: Fail, Fix: &Fix{Summary: "write Big 2", Prose: true},
		Places: []Place{{File: "a.md", Line: 3, Excerpt: "not Big 1.5 but Big 1 *today*", Words: "Big 1"}}}}}
	page, err := report.HTML()
	testenv.Must(t, err)
	testenv.Contains(t, report.Text(false), "a.md:3: not Big 1.5 but »Big 1« *today*", "has a fix: `reverify fix --prose`")
	testenv.Contains(t, report.Summary(), `but **Big 1** \*today\*`, "has a fix")
	testenv.Contains(t, report.Annotations("."), "See “Big 1”", "has a fix")
	testenv.Equal(t, strings.Count(page, "but <mark>Big 1</mark> *today*"), 2) // in its cause, and among the files
}

func TestACauseQuotesALineOnce(t *testing.T) {
	stale := Result{Subject: "big", Status: Review, Places: []Place{{File: "a.md", Line: 3, Excerpt: "use Big 1"}}}
	text := Report{Results: []Result{stale, stale}}.Text(false)
	testenv.Equal(t, strings.Count(text, "use Big 1"), 1)
	testenv.Equal(t, strings.Count(text, "in a.md:3"), 2)
}

func TestAnnotationsMarkEachFindingAndSayWhatHasNoLineHere(t *testing.T) {
	many := Result{ID: "many", Status: Fail}
	for line := range 30 {
		many.Places = append(many.Places, Place{File: "a.md", Line: line + 1})
	}
	got := Report{Results: []Result{
		many, {ID: "last", Status: Fail, Places: []Place{{File: "b.md", Line: 2}}},
		{ID: "outside", Status: Review, Places: []Place{{File: "../../c.md"}, {File: "~/.claude/c.md"}}},
		{ID: "docs", Status: Unknown, Message: "not read"}, {ID: "near", Status: Skipped, Tentative: true},
	}}.Annotations("ds")
	testenv.Equal(t, strings.Count(got, "::error "), maxAnnotations)
	testenv.Contains(t, got, "file=ds/b.md,line=2", "::warning title=reverify outside::", "::notice title=reverify docs::not read.")
	testenv.Lacks(t, got, "c.md", "near")
}

func TestChangedSentencesOfTheDocsAreComparedInPairs(t *testing.T) {
	changed := Result{Step: "docs", Status: Review, Old: "It is hot.\n\nIt pours.", New: "It is cold.\nIt is new."}
	testenv.Contains(t, Report{Results: []Result{changed}}.Text(false), "It is [-hot.-] {+cold.+}\n", " {+It is new.+}\n", " [-It pours.-]\n")
	changed.Status, changed.Tentative = Skipped, true
	testenv.Contains(t, Report{Results: []Result{changed}}.Text(false), "{+cold.+}", "and 2 more sentences")
}

func TestColourIsOnlyOnRequest(t *testing.T) {
	testenv.Lacks(t, round().Text(false), "\x1b")
	testenv.Contains(t, round().Text(true), "\x1b[31m[-f(x)-]")
}

func TestAHugeReportCountsWhatItLeavesOut(t *testing.T) {
	report := round()
	for i := range 300 {
		text := fmt.Sprint(i, strings.Repeat(" word", 60))
		places := []Place{{File: fmt.Sprint("file", i%40), Line: i + 1}}
		report.Results = append(report.Results,
			Result{Step: "changelog", ID: text, Status: Review, Release: "1.0.1", Evidence: []Evidence{{Text: text}}, Places: places},
			Result{Step: "setup", ID: text, Status: Fail, Message: text, Places: places})
	}
	testenv.Contains(t, report.Text(false), "and 286 more;", "more below")
}

func TestADowngradeSaysSo(t *testing.T) {
	report := Report{Version: "1.0.9", Baseline: "1.0.10"}
	testenv.Contains(t, report.Text(false), "a downgrade from baseline 1.0.10")
}
