package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"reverify/internal/base/textfile"
	"reverify/internal/dev/testenv"
	"reverify/reports"
)

func finding(word string, line int, replacement string) reports.Result {
	return reports.Result{
		ID: word, Status: reports.Fail, Message: word + " is wrong", Places: []reports.Place{{File: "pot.md", Line: line}},
		Fix: &reports.Fix{Edits: []reports.Edit{{File: "pot.md", Line: line, Old: word, New: replacement}}},
	}
}

// fixerOf has a check to which each word that starts with "cold" is a finding, and "fog" something it cannot see through.
func fixerOf(path string) Fixer {
	return Fixer{
		Open: func(string) (textfile.File, error) { return textfile.Open(path) },
		Review: func(overlay map[string][]byte) ([]reports.Result, error) {
			file, err := textfile.Open(path)
			if overlay != nil {
				file, err = textfile.Decode(path, overlay[path])
			}
			var results []reports.Result
			for i, line := range strings.Split(file.Text(), "\n") {
				for _, word := range strings.Fields(line) {
					if strings.HasPrefix(word, "cold") {
						results = append(results, finding(word, i+1, ""))
					} else if word == "fog" {
						results = append(results, reports.Result{ID: "fog", Status: reports.Unknown, Message: "not checked"})
					}
				}
			}
			return results, err
		},
	}
}

func TestOnlyFixesThatEndTheirFindingAndBringNoOtherAreKept(t *testing.T) {
	path := testenv.Write(t, filepath.Join(t.TempDir(), "pot.md"), "cold1\ncold2\ncold3\ncold4\nwarm\n")
	plan, err := fixerOf(path).Try([]reports.Result{
		finding("cold2", 2, "cold2 too"), finding("cold1", 1, "hot"), finding("cold3", 3, "colder"),
		finding("cold4", 4, "fog"), finding("warm", 5, "hot"), finding("cold9", 9, "hot"),
	})
	testenv.Must(t, err)
	testenv.Equal(t, len(plan.Mended), 1)
	testenv.Equal(t, plan.Changes[0].Diff(), "--- a/pot.md\n+++ b/pot.md\n@@ -1 +1 @@\n-cold1\n+hot\n")
	for i, why := range []string{"stays", "colder is wrong", "not checked", "did not come again", "pot.md:9 does not have"} {
		testenv.Fails(t, plan.Refused[i].Why, why)
	}
	testenv.Contains(t, testenv.Read(t, path), "cold1") // trying writes nothing
}

func TestAFixChangesOnlyItsBytes(t *testing.T) {
	wide := func(text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		testenv.Must(t, err)
		return encoded
	}
	for _, saved := range []func(string) string{wide, func(text string) string { return "\uFEFF" + text }} {
		target := testenv.Write(t, filepath.Join(t.TempDir(), "real.md"), saved("茶 cold1\r\nb\rc \n茶cold2 cold2"))
		path := filepath.Join(t.TempDir(), "pot.md")
		if os.Symlink(target, path) != nil || !exists(path) {
			path = target // Windows lets few make links
		}
		second := finding("cold2", 4, "hot")
		second.Fix.Edits[0].Column = 10
		plan, err := fixerOf(path).Try([]reports.Result{finding("cold1", 1, "warm"), second})
		testenv.Must(t, err)
		testenv.Must(t, plan.Changes[0].Save())
		testenv.Equal(t, testenv.Read(t, target), saved("茶 warm\r\nb\rc \n茶cold2 hot"))
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestEditsOfTheSameWordsAreRefusedUnlessTheyAgree(t *testing.T) {
	edit := reports.Edit{File: "pot.md", Line: 1, Old: "cold", New: "hot"}
	text, err := edited("cold tea", []reports.Edit{edit, edit})
	testenv.Must(t, err)
	testenv.Equal(t, text, "hot tea")
	_, err = edited("cold tea", []reports.Edit{edit, {Line: 1, Old: "old tea", New: "coffee"}})
	testenv.Fails(t, err, "same words")
}
