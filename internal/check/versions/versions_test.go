package versions

import (
	"errors"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

func TestOnlyTheFirstMatchIsComparedWithTheBuild(t *testing.T) {
	for text, want := range map[string]string{
		"# A\nfor 1.0.10\nonce for 1.0.0": `pass "for 1.0.10" is current`,
		"for v1.0.9\nnow for 1.0.10":      `review "for v1.0.9" lags behind 1.0.10`,
		"for 1.1.0":                       `review "for 1.1.0" is ahead of the checked build, 1.0.10`,
		"for everyone":                    `review no line matches "for {version}"`,
	} {
		got := Check(Line{File: "a.md", Pattern: "for {version}", Text: text}, "1.0.10")
		testenv.Equal(t, string(got.Status)+" "+got.Message, want)
	}
}

func TestAFileThatWasNotReadIsUnknown(t *testing.T) {
	got := Check(Line{File: "a.md", Pattern: "for {version}", Err: errors.New("gone")}, "1.0.10")
	testenv.Equal(t, got.Status, reports.Unknown)
}
