package rank

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/changelog"
	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/reports"
)

func agent(name, body string) string {
	return "---\nname: " + name + "\ndescription: Brews\nmodel: opus\n---\n" + body + "\n"
}

func mineOf(t testing.TB, files map[string]string) Mine {
	dir := t.TempDir()
	for name, text := range files {
		testenv.Write(t, filepath.Join(dir, name), text)
	}
	return Mine{
		Setup: setup.Read(setup.Sources{Folders: []setup.Source{{Name: ".", Path: dir}}}), OS: "linux",
		Describe: func(string, setup.Role) string { return "" },
	}
}

const teaSettings = `{
  "teaStrengthLevel": "mild",
  "env": {"TEA_CUPS": "4"},
  "permissions": {"allow": ["TeaTimer"]},
  "hooks": {"Stop": [{"hooks": [
    {"type": "command", "command": "sh hooks/whistle.sh"}]}]}
}`

func teaRoom(t testing.TB) Mine {
	return mineOf(t, map[string]string{
		"settings.json":    teaSettings,
		"hooks/whistle.sh": "#!/bin/sh\n# Sounds the kettle whistle.\n",
		"agents/brewer.md": agent("brewer", "Steep oolong leaves in porcelain."),
	})
}

// rankOf ranks the entries as release 1.0.1. The release before has the old names, and makes other words rare.
func rankOf(mine Mine, entries ...string) Ranking {
	due, old := changelog.Release{Version: "1.0.1"}, changelog.Release{Version: "1.0.0"}
	for _, text := range entries {
		due.Entries = append(due.Entries, changelog.Entry{Text: text})
	}
	old.Entries = []changelog.Entry{{Text: "Added `TEA_CUPS`, `/pour`, the TeaTimer tool and Claude Opus 7"}}
	for range 500 {
		old.Entries = append(old.Entries, changelog.Entry{Text: "Fixed a session crash"})
	}
	return Rank(changelog.Log{due, old}, changelog.Log{due}, mine)
}

func said(e Entry) string {
	text := []string{"far", "near", "close", "leading"}[e.Nearness]
	if len(e.Places) > 0 {
		text += fmt.Sprintf(" %s:%d", e.Places[0].File, e.Places[0].Line)
	}
	return strings.TrimSpace(text + " " + e.Subject)
}

func TestEachKindOfEntryIsPlaced(t *testing.T) {
	mine := teaRoom(t)
	for text, want := range map[string]string{
		"Changed the tea strength level from mild to strong":          "close settings.json:2",
		"Fixed `TEA_CUPS` being rounded":                              "close settings.json:3 TEA_CUPS",
		"Changed hooks: a kettle whistle stays silent":                "close hooks/whistle.sh:2",
		"Changed the default to 2; set `TEA_CUPS` for more":           "leading settings.json:3 TEA_CUPS",
		"Removed the TeaTimer tool":                                   "leading settings.json:4 TeaTimer",
		"Tea: removed the `TeaTimer` tool":                            "leading settings.json:4 TeaTimer",
		"Added Claude Opus 8 (`claude-opus-8`)":                       "leading agents/brewer.md:4 opus",
		"Introducing Claude Sonata 1":                                 "leading sonata",
		"Added Opus 7 to the picker":                                  "far",
		"Removed the chime from the TeaTimer tool":                    "close settings.json:4",
		"Removed `/pour`":                                             "far",
		"Changed the `/permissions` dialog":                           "far",
		"Fixed `env -C` being refused":                                "far",
		"Changed how oolong leaves steep in porcelain":                "far",
		"[VSCode] Changed the tea strength level from mild to strong": "far",
		"Windows: Changed the tea strength level from mild to strong": "far",
		"Linux: Changed the tea strength level from mild to strong":   "close settings.json:2",
		"Changed hooks (breaking): they run in turn":                  "close settings.json:6",
		"Changed hooks: they run in turn":                             "near settings.json:6",
		"Changed the mild tea strength":                               "close settings.json:2",
		"Changed the mild tea strength on Bedrock":                    "near settings.json:2",
	} {
		if got := rankOf(mine, text).Entries()[0]; said(got) != want {
			t.Errorf("%s: got %q (%s), want %q", text, said(got), got.Why, want)
		}
	}
}

func TestAnEntrySaysWhyItIsListed(t *testing.T) {
	entries := rankOf(teaRoom(t), "Changed hooks: a kettle whistle stays silent", "Changed the default of `TEA_CUPS`").Entries()
	testenv.Equal(t, entries[0].Why, "it names `TEA_CUPS`, which you use")
	testenv.Equal(t, entries[1].Why, "it shares \"kettle whistle\", \"hooks\" with the script of your `Stop` hook")
}

func TestADescriptionBringsAnEntryNearer(t *testing.T) {
	const text = "Changed the strength of a green leaf infusion"
	mine := teaRoom(t)
	testenv.Equal(t, said(rankOf(mine, text).Entries()[0]), "far")
	mine.Describe = func(name string, _ setup.Role) string {
		return map[string]string{"teaStrengthLevel": "How long a green leaf infusion takes"}[name]
	}
	testenv.Equal(t, said(rankOf(mine, text).Entries()[0]), "near settings.json:2")
}

func TestWatchedWordsAreAlwaysListed(t *testing.T) {
	mine := Mine{Interests: []Interest{{Name: "saucer", IsWatched: true}, {Name: "茶", IsWatched: true}, {IsWatched: true}}}
	for text, want := range map[string]Nearness{"[VSCode] Fixed Saucers": Close, "Fixed 红茶": Close, "Fixed a saucery": Far} {
		testenv.Equal(t, rankOf(mine, text).Entries()[0].Nearness, want)
	}
}

func TestOnlyTheEntryBehindAFindingSharesItsSubject(t *testing.T) {
	ranking := rankOf(Mine{},
		"Changed the Pot tool's icon", "Fixed the Pot tool spilling at a high temperature",
		"Added a temperature input to the Pot tool", "Removed `/pour`", "Removed `TEA_CUPS`")
	ranking.Explain([]reports.Result{
		{Status: reports.Review, Subject: "Pot", Message: "the Pot tool has a new input, temperature"},
		{Status: reports.Fail, Subject: "pour", Message: "it is gone"},
		{Status: reports.Pass, Subject: "TEA_CUPS", Message: "it is gone"},
	})
	var got []string
	for _, e := range ranking.Entries() {
		if e.Nearness != Far {
			got = append(got, e.Subject+": "+e.Text)
		}
	}
	testenv.Equal(t, strings.Join(got, "; "), "Pot: Added a temperature input to the Pot tool; pour: Removed `/pour`")
}

func TestTheOnlyCloseEntryOnANameExplainsItsFinding(t *testing.T) {
	ranking := rankOf(teaRoom(t), "Added a warning for `TeaTimer` permission rules")
	testenv.Equal(t, said(ranking.Entries()[0]), "close settings.json:4")
	ranking.Explain([]reports.Result{{Status: reports.Fail, Subject: "TeaTimer", Message: "it is ignored"}})
	testenv.Equal(t, ranking.Entries()[0].Subject, "TeaTimer")
}

func TestAnEntryOnTheModelThatAnAliasLeftSharesItsSubject(t *testing.T) {
	mine := Mine{Interests: []Interest{{Name: "picks", IsWatched: true}}}
	ranking := rankOf(mine, "Changed saved Opus 7 picks", "Changed picks on Opus 7")
	ranking.Explain([]reports.Result{{Status: reports.Review, Subject: "opus", Message: "it had claude-opus-7"}})
	for _, e := range ranking.Entries() {
		testenv.Equal(t, e.Subject == "opus", strings.Contains(e.Text, "saved"))
	}
}

func TestNewNamesComeNearestFirst(t *testing.T) {
	ranking := rankOf(teaRoom(t), "Added `--jug` and `jug.json`", "Added `onSpill` to hooks, beside `TEA_CUPS`",
		"[VSCode] Added `cupColor`", "Removed `LID_SIZE`")
	testenv.Equal(t, strings.Join(ranking.NewNames(), " "), "onSpill --jug")
}

func FuzzRank(f *testing.F) {
	f.Add("Windows: Removed `a.bC` from Opus 5.5; it is 茶", "x")
	f.Add("[", "")
	mine := teaRoom(f)
	f.Fuzz(func(t *testing.T, text, watched string) {
		mine.Interests = []Interest{{Name: watched, IsWatched: true}}
		ranking := rankOf(mine, text)
		ranking.Explain([]reports.Result{{Status: reports.Fail, Subject: watched, Message: text}})
		if e := ranking.Entries()[0]; e.Nearness != Far && e.Why == "" {
			t.Errorf("%q is listed with no reason", text)
		}
	})
}
