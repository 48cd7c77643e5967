package logfile

import (
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

const (
	preamble = "# Log\n\nEntry format:\n\n```\n## 0.0.0 (date)\n```\n\n## Notes\n\n"
	theirs   = "## 1.0.2 (2030-01-01, by hand)\n\n- Mine.\n"
	entry    = "## 1.0.2 (2030-01-02)\n\nChecked.\n"
)

func unchanged(text string) string { return text }

func TestAnEntryGoesAboveTheNewestAndARerunReplacesIt(t *testing.T) {
	for _, ends := range []func(string) string{unchanged, strings.NewReplacer("\n", "\r\n").Replace} {
		once := Insert(ends(preamble+theirs), entry, "a..b", ends)
		testenv.Equal(t, once, ends(preamble+entry+"\n<!-- reverify a..b "+hash(entry+"\n")+" -->\n\n"+theirs))
		later := strings.Replace(entry, "Checked", "Checked again", 1)
		testenv.Equal(t, Insert(once, later, "a..b", ends), Insert(ends(preamble+theirs), later, "a..b", ends))
	}
}

func TestAnEntryThatAPersonEditedStays(t *testing.T) {
	once := Insert(preamble+theirs, entry, "a..b", unchanged)
	for _, edited := range []string{strings.Replace(once, "Checked.", "Checked. I agree.", 1), strings.Replace(once, "-->\n", "-->\n- And this.\n", 1)} {
		twice := Insert(edited, entry, "a..b", unchanged)
		testenv.Equal(t, strings.Count(twice, "(2030-01-02)"), 2)
		testenv.Contains(t, twice, strings.TrimPrefix(edited, preamble))
	}
}

func TestTheFirstEntryGoesAtTheEnd(t *testing.T) {
	testenv.Contains(t, Insert("", entry, "k", unchanged), "# Changelog\n\n"+entry)
	testenv.Contains(t, Insert("# Log", entry, "k", unchanged), "# Log\n\n"+entry)
}
