package baseline

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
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

func TestFormat2OpensWholeWithWhatWasAccepted(t *testing.T) {
	old := For("testdata/format-2", "reverify.yaml")
	b, err := old.Load()
	testenv.Must(t, err)
	saved := For(t.TempDir(), "reverify.yaml")
	testenv.Must(t, saved.Save(b.With(Baseline{})))
	var want, got map[string]any
	testenv.Must(t, json.Unmarshal([]byte(testenv.Read(t, old.Path())), &want))
	testenv.Must(t, json.Unmarshal([]byte(testenv.Read(t, saved.Path())), &got))
	testenv.Equal(t, fmt.Sprint(got["accepted"]), "map[*:map[a kettle with no lid:map[] socks:disagreement:0a1b2c3d:map[]] agents/Taster.md:map[hides-agent:Taster:map[]]]")
	want["format"], want["accepted"] = Format, got["accepted"]
	delete(want, "lint")
	delete(want["trials"].(map[string]any), "warnings")
	testenv.Equal(t, fmt.Sprint(got), fmt.Sprint(want))
	testenv.Lacks(t, fmt.Sprint(b.With(b).Accepted), "disagreement")
}

func TestEachEntryOfFormat2sListBecomesAnId(t *testing.T) {
	file := For(t.TempDir(), "")
	testenv.Write(t, file.Path(), `{"format": 2, "lint": {"kept": ["left alone: some words", "elsewhere:a.sh", "tool in rule in sign in/a.md"]}}`)
	b, err := file.Load()
	testenv.Must(t, err)
	testenv.Equal(t, b.Accepted.has("sign in/a.md", "tool in rule") && b.Accepted.has(anyFile, "elsewhere:a.sh"), true)
	testenv.Lacks(t, fmt.Sprint(b), "some words")
}

func TestFormat3OpensWholeAndHasEveryPart(t *testing.T) {
	stored := For("testdata/format-3", "reverify.yaml")
	b, err := stored.Load()
	testenv.Must(t, err)
	saved := For(t.TempDir(), "reverify.yaml")
	for _, moved := range []Baseline{b.With(Baseline{}), Baseline{Trials: b.Trials}.With(b)} {
		testenv.Must(t, saved.Save(moved))
		testenv.Equal(t, testenv.Read(t, saved.Path()), testenv.Read(t, stored.Path()))
	}
	for part, value := range reflect.ValueOf(b).Fields() {
		if value.IsZero() {
			t.Errorf("format 3 has no part %s; a new part needs a new format", part.Name)
		}
	}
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
