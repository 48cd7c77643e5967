package main

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

var (
	printedPlace = regexp.MustCompile(`(?m)^ +in (\S+):(\d+): (.*)$`)
	wordOfALine  = regexp.MustCompile(`[\pL\pN_]+`)
)

// holdsOnItsLine checks words in order, as an excerpt is cut, marked and has its secrets blanked.
func (u *user) holdsOnItsLine(file string, number int, excerpt string) {
	u.t.Helper()
	lines := strings.Split(u.read(file), "\n")
	if number > len(lines) {
		u.t.Fatalf("%s has no line %d", file, number)
	}
	rest := lines[number-1]
	if excerpt == "" && strings.TrimSpace(rest) != "" {
		u.t.Errorf("%s:%d is not shown", file, number)
	}
	for _, word := range wordOfALine.FindAllString(excerpt, -1) {
		var found bool
		if _, rest, found = strings.Cut(rest, word); !found {
			u.t.Errorf("%s:%d is %q, and not %q", file, number, lines[number-1], excerpt)
			return
		}
	}
}

// checkLines holds every line number of the last run against the user's files, and returns how many there were.
func (u *user) checkLines() (checked int) {
	u.t.Helper()
	for _, result := range u.report(0, "report").Results {
		for _, place := range result.Places {
			if place.Line > 0 {
				u.holdsOnItsLine(place.File, place.Line, place.Excerpt)
				testenv.Contains(u.t, place.Excerpt, place.Words)
				checked++
			}
		}
		if result.Fix != nil {
			for _, edit := range result.Fix.Edits {
				testenv.Contains(u.t, strings.Split(u.read(edit.File), "\n")[edit.Line-1], edit.Old)
			}
		}
		u.checkHunk(result)
	}
	for _, printed := range printedPlace.FindAllStringSubmatch(u.expect(0, "report").stdout, -1) {
		number, _ := strconv.Atoi(printed[2])
		u.holdsOnItsLine(printed[1], number, printed[3])
	}
	return checked
}

// checkHunk looks for the start of the user's wording on the line that a change to an override points at.
func (u *user) checkHunk(result reports.Result) {
	u.t.Helper()
	if start := wordOfALine.FindAllString(result.Override, 3); result.Relation != "" && start != nil {
		u.holdsOnItsLine(result.Places[0].File, result.Places[0].Line, strings.Join(start, " "))
	}
}

func TestLineNumbersHoldInAFileAsWindowsSavesIt(t *testing.T) {
	u := madeUpUser(t)
	u.write("settings.json", "\ufeff{\r\n\r\n  \"env\": {\r\n    \"TEA_CUPS\": \"4\"\r\n  }\r\n}\r\n")
	u.write("CLAUDE.md", "\ufeff# Tea\r\n\r\n"+strings.Repeat("Warm the pot. ", 90)+"Set `TEA_CUPS` low. "+strings.Repeat("Pour. ", 90)+"\r\n")
	u.write("docs/en/changelog.md", notesUpgrade)
	testenv.Contains(t, u.expect(1, "run", "--claude", "new.exe").stdout, "in settings.json:4: \"»TEA_CUPS«\"", "Set `»TEA_CUPS«` low")
	testenv.Equal(t, u.checkLines() >= 4, true)
}

func TestRealMonthHasFewFindingsTrueLinesAndAShortHandoff(t *testing.T) {
	u := realUser(t)
	u.flags = append(u.flags, "--changelog", testenv.Data(t, "changelog/2.1.353.md"))
	u.expect(1, "run", "--claude", testenv.RunnableBuild(t, "2.1.322"))
	u.expect(0, "accept")
	updated := testenv.RunnableBuild(t, "2.1.358")
	report := u.report(1, "run", "--claude", updated)
	testenv.Equal(t, u.checkLines() > 50, true)
	if notes := strings.Count(open(report, "changelog"), "review"); notes > 10 {
		t.Errorf("%d release notes are findings", notes)
	}
	handoff := u.expect(0, append([]string{"handoff", "--claude", updated}, u.flags...)...).stdout
	testenv.Contains(t, handoff, `"excerpt":`, "(breaking) ")
	if len(handoff) > 40_000 {
		t.Errorf("the handoff has %d bytes", len(handoff))
	}
}
