package round

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/state/checksum"
	"reverify/reports"
)

// story is a user's files with the round so far.
type story struct {
	Round
	texts map[string]string
	last  reports.Report
}

func newStory() *story {
	return &story{texts: map[string]string{"a.md": "# A\nmodel: big\n", "b.md": "# B\nmodel: big\n"}}
}

func (s *story) files() *checksum.Files {
	return checksum.NewFiles(func(name string) string { return s.texts[name] })
}

func (s *story) run(baseline, version string, results ...reports.Result) {
	s.last = reports.Report{Baseline: baseline, Version: version, Results: results}
	s.Round = s.After(s.last, true, s.files())
}

func (s *story) accept() { s.Round = s.Accept(s.last, s.files()) }

func (s *story) edit(name, old, updated string) {
	s.texts[name] = strings.Replace(s.texts[name], old, updated, 1)
}

func (s *story) state() string {
	var parts []string
	for _, r := range s.Closed() {
		var places []string
		for _, place := range r.Places {
			places = append(places, fmt.Sprint(place.File, ":", place.Line))
		}
		parts = append(parts, fmt.Sprint(r.ID, " ", r.Done, " ", places))
	}
	for _, r := range s.Unchecked(s.last.Version) {
		parts = append(parts, r.ID+" unchecked")
	}
	return strings.Join(parts, "; ")
}

func finding(status reports.Status, files ...string) reports.Result {
	result := reports.Result{Step: "setup", ID: "big", Subject: "big", Status: status, UntilAccepted: status == reports.Review}
	for _, file := range files {
		result.Places = append(result.Places, reports.Place{File: file, Line: 2})
	}
	return result
}

var fine = reports.Result{Step: "setup", ID: "files", Status: reports.Pass}

func TestAnEditedFindingClosesOnlyWhenItWasCheckedAgain(t *testing.T) {
	unknown := func(step, subject string, places ...reports.Place) reports.Result {
		return reports.Result{Step: step, ID: "x", Subject: subject, Status: reports.Unknown, Places: places}
	}
	const edited, open = "big edited [a.md:2]", "big unchecked"
	for name, c := range map[string]struct {
		results []reports.Result
		want    string
	}{
		"checked":                   {[]reports.Result{fine}, edited},
		"not selected":              {[]reports.Result{{Step: "setup", ID: "setup", Status: reports.Skipped}}, open},
		"the step broke":            {[]reports.Result{fine, unknown("setup", "")}, open},
		"its subject is unknown":    {[]reports.Result{fine, unknown("setup", "big")}, open},
		"its file was not read":     {[]reports.Result{fine, unknown("probe", "", reports.Place{File: "a.md"})}, open},
		"something else is unknown": {[]reports.Result{fine, unknown("setup", "small"), unknown("docs", "")}, edited},
	} {
		s := newStory()
		s.run("1.0.0", "1.0.1", finding(reports.Fail, "a.md"))
		s.edit("a.md", "big", "small")
		s.run("1.0.0", "1.0.1", c.results...)
		testenv.Equal(t, name+": "+s.state(), name+": "+c.want)
		s.run("1.0.0", "1.0.1", fine)
		testenv.Equal(t, name+": "+s.state(), name+": "+edited)
	}
}

func TestARunThatSawLessClosesNothing(t *testing.T) {
	s := newStory()
	s.run("1.0.0", "1.0.2", finding(reports.Fail, "a.md"))
	s.edit("a.md", "big", "small")
	s.run("1.0.0", "1.0.1", fine)
	testenv.Equal(t, s.state(), "")
	s.last.Version = "1.0.2"
	s.Round = s.After(s.last, false, s.files())
	testenv.Equal(t, s.state(), "big unchecked")
	testenv.Equal(t, s.Entry(s.last).ExitCode(), 1)
}

func TestAFindingThatUpstreamEndedIsNoEditOfTheUsers(t *testing.T) {
	s := newStory()
	s.run("1.0.0", "1.0.1", finding(reports.Fail, "a.md"))
	s.edit("a.md", "# A", "# Another title")
	s.run("1.0.0", "1.0.2", fine)
	testenv.Equal(t, s.state(), "")
}

func TestEachFileOfAFindingHasItsOwnEnd(t *testing.T) {
	s := newStory()
	s.run("1.0.0", "1.0.1", finding(reports.Review, "a.md", "b.md"))
	s.edit("a.md", "big", "small")
	s.edit("b.md", "# B", "# B\n")
	s.run("1.0.0", "1.0.1", finding(reports.Review, "b.md"))
	testenv.Equal(t, s.state(), "")
	s.accept()
	testenv.Equal(t, s.state(), "big edited [a.md:2]; big accepted [b.md:2]")
	testenv.Equal(t, len(s.Entry(s.last).Results), 0)
}

func TestAFindingThatComesBackIsOpenAgain(t *testing.T) {
	s := newStory()
	s.run("1.0.0", "1.0.1", finding(reports.Fail, "a.md"))
	s.edit("a.md", "big", "small")
	s.run("1.0.0", "1.0.1", fine)
	s.run("1.0.0", "1.0.1", finding(reports.Fail, "a.md"))
	s.accept()
	testenv.Equal(t, s.state(), "")
}

func TestARoundOutlastsItsAcceptUntilTheNextUpgrade(t *testing.T) {
	s := newStory()
	noted := reports.Result{Step: "probe", ID: "price", Status: reports.Pass, Noted: true, Message: "cheaper"}
	s.run("1.0.0", "1.0.1", finding(reports.Review), noted)
	s.last.Date, s.last.Notes = "first day", []reports.Note{{Release: "1.0.1"}, {Release: "1.0.1"}}
	s.accept()
	for range 2 {
		s.run("1.0.1", "1.0.1", reports.Result{Step: "probe", ID: "price", Status: reports.Pass, Message: "the same"})
		entry := s.Entry(s.last)
		got := fmt.Sprintln(entry.Baseline, entry.Date, len(entry.Notes), entry.Results[0].Message, s.state())
		testenv.Equal(t, got, "1.0.0 first day 2 cheaper big accepted []\n")
		s.last.Date = "first day"
		s.accept()
	}
	s.run("1.0.1", "1.0.2")
	entry := s.Entry(s.last)
	testenv.Equal(t, fmt.Sprintln(entry.Baseline, len(entry.Results)+len(entry.Closed)+len(entry.Notes)), "1.0.1 0\n")
}

func TestAFixedLineAndALineLeftAsItWasEachHaveTheirEnd(t *testing.T) {
	s := newStory()
	s.texts["a.md"] += "also: big\n"
	moved := finding(reports.Review, "a.md")
	moved.Places = append(moved.Places, reports.Place{File: "a.md", Line: 3})
	moved.Fix = &reports.Fix{Edits: []reports.Edit{{File: "a.md", Line: 2}}}
	s.run("1.0.0", "1.0.1", moved)
	s.edit("a.md", "big", "small")
	s.Round = s.WithFixes([]reports.Result{moved})
	moved.Places = moved.Places[1:]
	s.run("1.0.0", "1.0.1", moved)
	s.accept()
	testenv.Equal(t, s.state(), "big fixed [a.md:2]; big accepted [a.md:3]")
}

func TestAFindingIsUnseenIfItSaysMoreThanWasShown(t *testing.T) {
	passage := func(old, updated string) reports.Result {
		return reports.Result{Step: "compare", Status: reports.Review, Relation: "adopt", Old: old, New: updated}
	}
	renumbered := finding(reports.Review, "a.md")
	renumbered.ID = "big:3"
	shown := []reports.Result{finding(reports.Review, "a.md"), passage("One. Two.", "Uno. Dos.")}
	testenv.Equal(t, len(Unseen([]reports.Result{renumbered, passage("Two.", "Dos."), fine}, shown)), 0)
	worse := []reports.Result{finding(reports.Review, "a.md", "b.md"), finding(reports.Fail, "a.md"), passage("Two.", "Tres.")}
	testenv.Equal(t, len(Unseen(worse, shown)), 3)
}

func TestALineThatKeepsItsFlaggedWordsWasNotEditedForThem(t *testing.T) {
	s := newStory()
	moved := finding(reports.Review, "a.md")
	moved.Places[0].Words = "big"
	s.run("1.0.0", "1.0.1", moved)
	s.edit("a.md", "model", "size")
	s.run("1.0.0", "1.0.1", moved)
	s.accept()
	testenv.Equal(t, s.state(), "big accepted [a.md:2]")
}
