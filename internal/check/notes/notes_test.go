package notes

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/changelog"
	"reverify/internal/dev/testenv"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

func parse(t *testing.T, text string) changelog.Log {
	log, err := changelog.Parse(text)
	testenv.Must(t, err)
	return log
}

func summary(results []reports.Result) string {
	var lines []string
	for _, r := range results {
		lines = append(lines, fmt.Sprint(r.Status, " ", r.ID, " ", len(r.Evidence)))
	}
	return strings.Join(lines, ", ")
}

const older = "## 1.0.4\n- Fixed `TEA_CUPS` rounding\n- A new model of kettle\n- Added `TEA_CUPS_MAX`\n- Teapots pour faster\n\n## 1.0.2\n- Changed `TEA_CUPS`\n- Added `model`\n\n## 1.0.1\n- Added `TEA_CUPS`\n"

var subjects = []Subject{{Name: "teapot", Role: Watched}, {Name: "TEA_CUPS", Role: Setting}, {Name: "model", Role: Claimed}}

func TestEntriesThatNameSomethingOfYoursLead(t *testing.T) {
	results := Review{Log: parse(t, older), Version: "1.0.4", Accepted: baseline.Changelog{From: "1.0.2"}, Subjects: subjects}.Results()
	testenv.Equal(t, summary(results), "review TEA_CUPS 2, review teapot 1, review model 1, pass releases 0")
	testenv.Contains(t, results[3].Message, "2 changelog entries in 2 releases")
}

func TestASkippedVersionIsNormal(t *testing.T) {
	testenv.Equal(t, summary(Review{Log: parse(t, older), Version: "1.0.3", Accepted: baseline.Changelog{From: "1.0.3"}}.Results()), "pass releases 0")
}

func TestNotesThatAreNotOutAppearAfterAnAccept(t *testing.T) {
	review := Review{Log: parse(t, older), Version: "1.0.6", Accepted: baseline.Changelog{From: "1.0.5"}, Subjects: subjects}
	testenv.Equal(t, summary(review.Results()), "unknown pending 0")
	review.Accepted, review.Log = review.Record(), parse(t, "## 1.0.6\n- Removed `TEA_CUPS`\n\n"+older)
	testenv.Equal(t, summary(review.Results()), "review TEA_CUPS 1, pass releases 0")
	review.Accepted = review.Record()
	testenv.Equal(t, summary(review.Results()), "pass releases 0")
}

func TestEditedNotesAreReportedAndACutLogIsUnknown(t *testing.T) {
	review := Review{Log: parse(t, older), Version: "1.0.4"}
	review.Accepted, review.Log = review.Record(), parse(t, strings.Replace(older, "Changed", "Removed", 1))
	testenv.Equal(t, summary(review.Results()), "review notes 1.0.2 1, pass releases 0")
	review.Log, review.Version = parse(t, "## 1.0.9\n- Late\n"), "1.0.9"
	testenv.Equal(t, summary(review.Results()), "unknown cut 0, pass releases 0")
	testenv.Equal(t, review.Record().From, "1.0.5")
}

func TestTheRealWithdrawalIsReported(t *testing.T) {
	review := Review{Log: parse(t, testenv.Read(t, testenv.Data(t, "changelog/before-withdrawal.md"))), Version: "2.1.120"}
	review.Accepted, review.Log = review.Record(), parse(t, testenv.Read(t, testenv.Data(t, "changelog/after-withdrawal.md")))
	testenv.Contains(t, review.Results()[0].Message, "2.1.120", "withdrawn")
}
