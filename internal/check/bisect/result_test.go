package bisect

import (
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

func TestAResultIsReadByItsStatusAndNeverFromAnUncheckedStep(t *testing.T) {
	reviews := map[string][]reports.Result{
		"1.0.0": {{ID: "case: a", Status: reports.Pass, Message: "denied"}},
		"1.0.1": {{ID: "hooks", Status: reports.Unknown, Message: "it did not start"}},
		"1.0.2": {{ID: "case: a", Status: reports.Fail, Message: "allowed"}},
	}
	review := func(b Build) (reports.Report, error) { return reports.Report{Results: reviews[b.Release]}, nil }
	old, updated := Build{Release: "1.0.0"}, Build{Release: "1.0.2"}
	ends, by, err := Ends("case: a", old, updated, OfResult("case: a", review))
	testenv.Must(t, err)
	result := ends.Result("case: a", by)
	testenv.Equal(t, result.Message, "the result `case: a` went from pass to fail in 1.0.2")
	testenv.Equal(t, result.Evidence[1].Text, "fail: allowed")
	_, err = by.Read(Build{Release: "1.0.1"})
	testenv.Fails(t, err, "it did not start")
	_, _, err = Ends("case: b", old, updated, OfResult("case: b", review))
	testenv.Fails(t, err, "neither", "ids of results")
}
