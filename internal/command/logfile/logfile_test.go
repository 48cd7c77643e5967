package logfile

import (
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

const (
	preamble = "# Log\n\nEntry format:\n\n```\n## 0.0.0 (date)\n```\n\n## Notes\n\n"
	theirs   = "## 1.0.2 (2030-01-01, by hand)\n\n- Mine.\n"
	text     = "## 1.0.2 (2030-01-02)\n\nChecked.\n"
)

var upgrade = Key{From: "1.0.0", To: "1.0.2"}

func unchanged(text string) string { return text }

func with(log string, entry Entry) string {
	log, _ = Insert(log, entry, unchanged)
	return log
}

func TestAnEntryGoesAboveTheNewestAndARerunReplacesIt(t *testing.T) {
	for _, ends := range []func(string) string{unchanged, strings.NewReplacer("\n", "\r\n").Replace} {
		once, _ := Insert(ends(preamble+theirs), Entry{Key: upgrade, Text: text}, ends)
		testenv.Equal(t, once, ends(preamble+text+"\n<!-- reverify 1.0.0..1.0.2 "+hash(text+"\n")+" -->\n\n"+theirs))
		later := Entry{Key: upgrade, Text: strings.Replace(text, "Checked", "Checked again", 1)}
		replaced, _ := Insert(once, later, ends)
		direct, _ := Insert(ends(preamble+theirs), later, ends)
		testenv.Equal(t, replaced, direct)
	}
}

func TestTheNewestEntryIsFoundUnderAnyKindOfHeading(t *testing.T) {
	for _, heading := range []string{"## Claude Code 1.0.1", "## [1.0.1] - 2030-01-01", "## v1.0", "## 2030-01-01", "## 复核 v1.0.1"} {
		log := with(preamble+heading+"\n\n- Mine.\n", Entry{Key: upgrade, Text: text})
		testenv.Contains(t, log, preamble+text, "-->\n\n"+heading)
	}
}

func TestAnEntryThatAPersonEditedStays(t *testing.T) {
	once := with(preamble+theirs, Entry{Key: upgrade, Text: text})
	for old, updated := range map[string]string{"Checked.": "Checked. I agree.", "-->\n": "-->\n- And this.\n"} {
		edited := strings.Replace(once, old, updated, 1)
		twice := with(edited, Entry{Key: upgrade, Text: text})
		testenv.Equal(t, strings.Count(twice, "(2030-01-02)"), 2)
		testenv.Contains(t, twice, strings.TrimPrefix(edited, preamble))
		testenv.Equal(t, with(edited, Entry{Key: upgrade, Text: text, Quiet: true}), edited)
	}
}

func TestWhichOfTwoEntriesStay(t *testing.T) {
	partial, same := Key{From: "1.0.0", To: "1.0.2", Partial: true}, Key{From: "1.0.2", To: "1.0.2"}
	for name, c := range map[string]struct {
		first  Key
		second Entry
		want   string
	}{
		"partial after full":        {upgrade, Entry{Key: partial}, "first"},
		"full after partial":        {partial, Entry{Key: upgrade}, "second"},
		"a second upgrade":          {upgrade, Entry{Key: Key{From: "1.0.0", To: "1.0.10"}}, "second"},
		"back to an earlier build":  {upgrade, Entry{Key: Key{From: "1.0.0", To: "1.0.1"}}, "second first"},
		"the next round":            {upgrade, Entry{Key: Key{From: "1.0.2", To: "1.0.3"}}, "second first"},
		"an upgrade after a check":  {same, Entry{Key: Key{From: "1.0.2", To: "1.0.3"}}, "second first"},
		"quiet after the accept":    {upgrade, Entry{Key: same, Quiet: true}, "first"},
		"a finding after an accept": {upgrade, Entry{Key: same}, "second first"},
		"another config":            {upgrade, Entry{Key: Key{From: "1.0.0", To: "1.0.2", Config: "a b.yaml"}}, "second first"},
	} {
		c.second.Text = "## 1.0.2\n\nsecond\n"
		log := with("", Entry{Key: c.first, Text: "## 1.0.2\n\nfirst\n"})
		var got []string
		for _, word := range strings.Fields(with(with(log, c.second), c.second)) {
			if word == "first" || word == "second" {
				got = append(got, word)
			}
		}
		testenv.Equal(t, name+": "+strings.Join(got, " "), name+": "+c.want)
	}
}

func TestTheFirstEntryGoesAtTheEnd(t *testing.T) {
	testenv.Contains(t, with("", Entry{Text: text}), "# Changelog\n\n"+text)
	testenv.Contains(t, with("# Log", Entry{Text: text}), "# Log\n\n"+text)
}
