package baseline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

var format1 = For("testdata/format-1", "reverify.yaml")

// A stored baseline must open whole in every later release: never edit a fixture, add one.
func TestFormat1OpensWholeAndIsSavedAsFormat3(t *testing.T) {
	b, err := format1.Load()
	testenv.Must(t, err)
	saved := For(t.TempDir(), "reverify.yaml")
	testenv.Must(t, saved.Save(b.With(Baseline{})))
	want := strings.Replace(testenv.Read(t, format1.Path()), `"format": 1,`, "\"format\": 3,\n  \"config\": \"reverify.yaml\",", 1)
	testenv.Equal(t, testenv.Read(t, saved.Path()), want)
	migrated, err := saved.Load()
	testenv.Must(t, err)
	testenv.Equal(t, migrated.Fingerprint(), b.Fingerprint())
}

func TestFormat2OpensWithWhatWasAccepted(t *testing.T) {
	b, err := For("testdata/format-2", "reverify.yaml").Load()
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(b.Accepted), "map[*:map[a kettle with no lid:{[]  0}] agents/Taster.md:map[hides-agent:Taster:{[]  0}]]")
}

func TestAPartialRunMovesOnlyItsParts(t *testing.T) {
	b, err := format1.Load()
	testenv.Must(t, err)
	moved := b.With(Baseline{Version: "1.0.9", Passages: map[string]Passage{"pots": {Text: "New."}}})
	got := fmt.Sprintln(moved.Version, moved.Texts["socks"].Version, moved.Changelog.From, moved.Probe.Version, len(moved.Passages))
	testenv.Equal(t, got, "1.0.9 1.0.1 1.0.3 1.0.2 2\n")
	testenv.Equal(t, Baseline{}.With(Baseline{Version: "1.0.9"}).Changelog.From, "1.0.10")
}

func versionIn(t *testing.T, f File) string {
	t.Helper()
	b, err := f.Load()
	testenv.Must(t, err)
	return b.Version
}

func TestEachConfigOfAFolderHasItsOwnBaseline(t *testing.T) {
	dir := t.TempDir()
	config := func(name string) File { return For(dir, testenv.Write(t, filepath.Join(dir, name), "")) }
	home, work := config("home.yaml"), config("work.yaml")
	testenv.Must(t, home.Save(Baseline{Version: "1.0.1"}))
	testenv.Equal(t, versionIn(t, work)+versionIn(t, For(dir, "")), "")
	testenv.Must(t, work.Save(Baseline{Version: "1.0.2"}))
	testenv.Equal(t, versionIn(t, home)+" "+versionIn(t, work), "1.0.1 1.0.2")
	testenv.Equal(t, filepath.Base(home.Path())+" "+filepath.Base(work.Path()), "baseline.json baseline.work.yaml.json")

	testenv.Must(t, os.Remove(filepath.Join(dir, "home.yaml")))
	testenv.Equal(t, versionIn(t, config("renamed.yaml")), "1.0.1")
}

func TestABaselineThatCannotBeTrustedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": 4, "texts": 7}`:          "from a newer reverify",
		"{\n<<<<<<< HEAD\n}":                 "baseline.json:2: the baseline has git merge markers",
		`{"format": 1, "vers`:                "damaged",
		`{"format": 1} {"format": 1}`:        "damaged",
		`{"format": 1, "from_the_future":1}`: "unknown field",
		`{"version": "1.0.0"}`:               "no format number",
		"":                                   "damaged",
	} {
		file := For(t.TempDir(), "")
		testenv.Write(t, file.Path(), text)
		_, err := file.Load()
		testenv.Fails(t, err, want)
	}
}
