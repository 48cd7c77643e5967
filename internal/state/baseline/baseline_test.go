package baseline

import (
	"fmt"
	"testing"

	"reverify/internal/dev/testenv"
)

const stored = "testdata/format-1"

// A stored baseline must open whole in every later release: never edit the fixture, add one.
func TestFormat1OpensWhole(t *testing.T) {
	b, err := Load(stored)
	testenv.Must(t, err)
	dir := t.TempDir()
	testenv.Must(t, b.With(Baseline{}).Save(dir))
	testenv.Equal(t, testenv.Read(t, Path(dir)), testenv.Read(t, Path(stored)))
}

func TestAPartialRunMovesOnlyItsParts(t *testing.T) {
	b, err := Load(stored)
	testenv.Must(t, err)
	moved := b.With(Baseline{Version: "1.0.9", Passages: map[string]Passage{"pots": {Text: "New."}}})
	testenv.Equal(t, fmt.Sprintln(moved.Version, moved.Texts["socks"].Version, moved.Changelog.From, moved.Probe.Version, len(moved.Passages)), "1.0.9 1.0.1 1.0.3 1.0.2 2\n")
	testenv.Equal(t, Baseline{}.With(Baseline{Version: "1.0.9"}).Changelog.From, "1.0.10")
}

func TestABaselineThatCannotBeTrustedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": 2, "texts": 7}`:          "from a newer reverify",
		"{\n<<<<<<< HEAD\n}":                 "baseline.json:2: the baseline has git merge markers",
		`{"format": 1, "vers`:                "damaged",
		`{"format": 1} {"format": 1}`:        "damaged",
		`{"format": 1, "from_the_future":1}`: "unknown field",
		"":                                   "damaged",
	} {
		dir := t.TempDir()
		testenv.Write(t, Path(dir), text)
		_, err := Load(dir)
		testenv.Fails(t, err, want)
	}
}
