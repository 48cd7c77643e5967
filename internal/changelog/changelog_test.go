package changelog

import (
	"strings"
	"testing"

	"reverify/internal/base/release"
	"reverify/internal/dev/testenv"
)

var forms = []string{
	"# Changelog\n\n## 1.0.10\n\n- Added `TEA_TIME` (~5 min)\n- Fixed a leak\n\n## 1.0.9\n\n- Added cups\n",
	"# Notes\n\n<Update label=\"1.0.10\" description=\"May 2\">\n  * Added `TEA_TIME` (\\~5 min)\n  * Fixed a leak\n</Update>\n\n<Update label=\"1.0.9\">\n  * Added cups\n</Update>",
	"# Notes\r\n\r\n**1.0.10**\r\n\r\nMay 2\r\n\r\n**Added**\r\n\r\n* Added `TEA_TIME` (~5 min)\r\n\r\n**1 bug fix**\r\n\r\n* Fixed a leak\r\n\r\n**1.0.9**\r\n\r\n* Added cups",
}

func texts(t *testing.T, source string, of func(Note) string) string {
	log, err := Parse(source)
	testenv.Must(t, err)
	testenv.Equal(t, NewestIn(source), log.Newest())
	var out strings.Builder
	for _, r := range log {
		for _, entry := range r.Entries {
			out.WriteString(r.Version + " " + of(entry) + ";")
		}
	}
	return out.String()
}

func TestAllThreeFormsReadAlike(t *testing.T) {
	for _, form := range forms {
		testenv.Equal(t, texts(t, form, func(e Note) string { return e.Text }), "1.0.10 Added `TEA_TIME` (~5 min);1.0.10 Fixed a leak;1.0.9 Added cups;")
	}
}

func TestTheRealChangelogEqualsItsCopyInTheDocs(t *testing.T) {
	raw := texts(t, testenv.Read(t, testenv.Data(t, "changelog/2.1.240.md")), Note.Fingerprint)
	testenv.Equal(t, strings.Count(raw, ";"), 4642)
	testenv.Equal(t, texts(t, testenv.Read(t, testenv.Data(t, "docs/2026-08-22/en/changelog.md")), Note.Fingerprint) == raw, true)
}

func TestAPageWithoutReleasesIsAnError(t *testing.T) {
	_, err := Parse("# Not found\n")
	testenv.Fails(t, err, "no release headings")
}

func FuzzParse(f *testing.F) {
	for _, form := range forms {
		f.Add(form)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if log, err := Parse(text); err == nil && release.Compare(log.Newest(), log.Oldest()) < 0 {
			t.Errorf("out of order: %v", log)
		}
	})
}
