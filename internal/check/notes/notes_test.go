package notes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"reverify/internal/changelog"
	"reverify/internal/check/notes/rank"
	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

func parse(t testing.TB, text string) changelog.Log {
	log, err := changelog.Parse(text)
	testenv.Must(t, err)
	return log
}

// logOf has one entry on `TEA_CUPS` for each release 1.0.N.
func logOf(t *testing.T, patches ...int) changelog.Log {
	text := ""
	for _, patch := range patches {
		text += fmt.Sprintf("## 1.0.%d\n- Changed `TEA_CUPS` to %d\n\n", patch, patch)
	}
	return parse(t, text)
}

func reviewOf(log changelog.Log, from, version string) Review {
	mine := rank.Mine{Interests: []rank.Interest{{Name: "TEA_CUPS", IsWatched: true}}}
	return Review{Log: log, Version: version, Accepted: baseline.Changelog{From: from}, Mine: mine}
}

func resultsOf(r Review) []reports.Result {
	results, _ := r.Results(r.Rank(), nil)
	return results
}

// summary gives a listed entry by its release, and leaves out what is skipped.
func summary(r Review) string {
	var lines []string
	for _, result := range resultsOf(r) {
		if result.Status != reports.Skipped {
			lines = append(lines, fmt.Sprint(result.Status, " ", cmp.Or(result.Release, result.ID)))
		}
	}
	return strings.Join(lines, ", ")
}

// accepted returns the review that follows an accept, with another log.
func accepted(r Review, log changelog.Log) Review {
	r.Accepted, _ = r.Record()
	r.Log, r.Embedded = log, false
	return r
}

func TestASkippedVersionIsNormal(t *testing.T) {
	testenv.Equal(t, summary(reviewOf(logOf(t, 4, 2, 1), "1.0.3", "1.0.3")), "pass releases")
}

func TestNotesThatAreNotOutAppearAfterAnAccept(t *testing.T) {
	review := reviewOf(logOf(t, 4, 2), "1.0.5", "1.0.6")
	testenv.Equal(t, summary(review), "unknown pending")
	review = accepted(review, logOf(t, 6, 4, 2))
	testenv.Equal(t, summary(review), "review 1.0.6")
	testenv.Equal(t, summary(accepted(review, review.Log)), "pass releases")
}

func TestLateNotesBelowTheBaselineAreDueButOlderHistoryIsNot(t *testing.T) {
	review := accepted(reviewOf(logOf(t, 6, 4, 2), "", "1.0.6"), logOf(t, 6, 5, 4, 2, 1))
	testenv.Equal(t, summary(review), "review 1.0.5")
	testenv.Equal(t, summary(accepted(review, review.Log)), "pass releases")
}

func TestALogThatLacksDueReleasesDoesNotPassAndLosesNone(t *testing.T) {
	for id, cut := range map[string]changelog.Log{"cut": logOf(t, 20), "gap 1.0.1": logOf(t, 20, 1)} {
		review := reviewOf(cut, "1.0.2", "1.0.20") // the first baseline was taken with no changelog
		testenv.Equal(t, summary(review), "review 1.0.20, unknown "+id)
		testenv.Equal(t, summary(accepted(review, logOf(t, 20, 10, 2, 1))), "review 1.0.10, review 1.0.2")
	}
}

func TestADowngradeLosesNothingThatIsDue(t *testing.T) {
	review := accepted(reviewOf(logOf(t, 6, 4, 1), "", "1.0.6"), logOf(t, 6, 5, 4, 2, 1))
	review.Version = "1.0.3"
	testenv.Equal(t, summary(review), "review 1.0.2")
	review = accepted(review, review.Log)
	review.Version = "1.0.6"
	testenv.Equal(t, summary(review), "review 1.0.6, review 1.0.5, review 1.0.4")
}

func TestTheBuildsOwnNotesSayWhatTheyLeaveOutAndThatStaysDue(t *testing.T) {
	review := accepted(reviewOf(logOf(t, 2, 1), "", "1.0.2"), logOf(t, 6, 5))
	review.Version, review.Embedded = "1.0.8", true
	testenv.Equal(t, summary(review), "review 1.0.5, review 1.0.6, unknown embedded")
	testenv.Contains(t, resultsOf(review)[2].Message, "cover 1.0.5 to 1.0.6", "from 1.0.3 until 1.0.5", "after 1.0.6")
	testenv.Equal(t, summary(accepted(review, logOf(t, 8, 6, 5, 3, 2, 1))), "review 1.0.8, review 1.0.3")
}

func TestEditedNotesAreReported(t *testing.T) {
	review := accepted(reviewOf(logOf(t, 7, 6, 5, 4, 3, 2, 1), "", "1.0.7"), nil)
	testenv.Equal(t, len(review.Accepted.Earlier), 2)
	review.Log = parse(t, "## 1.0.7\n- Removed the lid\n\n## 1.0.1\n- Removed the spout\n")
	review.Log = slices.Insert(slices.Clone(review.Log), 1, logOf(t, 6, 5, 4, 3, 2)...)
	testenv.Equal(t, summary(review), "review notes 1.0.7, review notes 1.0.1, pass releases")
	testenv.Equal(t, resultsOf(review)[0].Evidence[0].Text, "Removed the lid")
}

func TestNothingIsAcceptedWhileSettingsAreUnread(t *testing.T) {
	unread := errors.New("it is locked")
	review := reviewOf(logOf(t, 2, 1), "1.0.2", "1.0.2")
	review.Mine.Setup = setup.Setup{Files: []setup.File{{Kind: setup.SettingsKind, Err: unread}}}
	testenv.Equal(t, summary(review), "review 1.0.2, unknown settings")
	_, canAccept := review.Record()
	testenv.Equal(t, canAccept, false)
}

func TestTheReadingIsCappedByTheRangeAndBySetupSize(t *testing.T) {
	for _, c := range []struct{ entries, variables, allowed int }{{100, 50, 20}, {600, 50, 30}, {600, 1, 5}} {
		text := "## 1.0.1\n"
		for i := range c.entries / 2 {
			text += fmt.Sprintf("- Added a check of `JUG_%d`\n- Fixed leak %d\n", i, i)
		}
		review := reviewOf(parse(t, text), "1.0.1", "1.0.1")
		for i := range c.entries / 2 {
			name := fmt.Sprint("JUG_", i)
			review.Mine.Interests = append(review.Mine.Interests, rank.Interest{Name: name})
			if i < c.variables {
				review.Mine.Setup.Uses = append(review.Mine.Setup.Uses, setup.Use{Name: name, Role: setup.Variable, Binding: true})
			}
		}
		results, all := review.Results(review.Rank(), nil)
		testenv.Equal(t, len(results), c.allowed+1)
		testenv.Equal(t, reports.Report{Results: results}.ExitCode(), 0)
		testenv.Contains(t, results[c.allowed].Message, fmt.Sprint("not judged: ", c.entries-c.allowed), fmt.Sprint(c.entries/2-c.allowed, " of them near"))
		testenv.Equal(t, fmt.Sprint(len(all), all[c.allowed-1].Listed, all[c.allowed].Listed), fmt.Sprint(c.entries, true, false))
	}
}

func TestNewNamesRaiseNoAlarm(t *testing.T) {
	review := reviewOf(parse(t, "## 1.0.2\n- Added `--pour` and `potSize`, beside `JUG_SIZE`\n\n## 1.0.1\n- Added `JUG_SIZE`\n"), "1.0.2", "1.0.2")
	testenv.Equal(t, summary(review), "")
	testenv.Equal(t, resultsOf(review)[0].Got.String(), "--pour, potSize")
}

func TestAChangeToWhatIsSetIsAFindingAndAFixIsForReading(t *testing.T) {
	review := reviewOf(parse(t, "## 1.0.2\n- Changed `JUG_SIZE`\n\n## 1.0.1\n- Fixed `JUG_SIZE`\n"), "1.0.1", "1.0.2")
	review.Mine.Setup.Uses = []setup.Use{{Name: "JUG_SIZE", Role: setup.Variable, File: "a.json", Line: 2, Binding: true}}
	testenv.Equal(t, summary(review), "review 1.0.2")
	fix := resultsOf(review)[1]
	testenv.Equal(t, fmt.Sprintf("%s %t %t %q %d", fix.Status, fix.Tentative, fix.UntilAccepted, fix.Next, fix.Places[0].Line), `skipped true false "" 2`)
}

func TestTheRealWithdrawalIsReported(t *testing.T) {
	read := func(name string) changelog.Log { return parse(t, testenv.Read(t, testenv.Data(t, "changelog/"+name))) }
	review := accepted(reviewOf(read("before-withdrawal.md"), "", "2.1.120"), read("after-withdrawal.md"))
	testenv.Contains(t, resultsOf(review)[0].Message, "2.1.120", "withdrawn")
}
