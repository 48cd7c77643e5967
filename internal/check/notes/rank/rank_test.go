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
	}
}

const teaSettings = `{
  "teaStrengthLevel": "mild",
  "env": {"TEA_CUPS": "4"},
  "permissions": {"allow": ["TeaTimer", "Bash(stir *)"]},
  "hooks": {"Stop": [{"hooks": [
    {"type": "command", "command": "sh hooks/whistle.sh"}]}]}
}`

func teaRoom(t testing.TB) Mine {
	return mineOf(t, map[string]string{
		"settings.json":    teaSettings,
		"hooks/whistle.sh": "#!/bin/sh\n# Sounds the steam trumpet.\nkettle whistle https://tea.example/brass-gong\n",
		"agents/brewer.md": agent("brewer", "Steep oolong leaves in porcelain, and run `/sip`."),
	})
}

// rankOf ranks the entries as release 1.0.1. The release before has the old names, and makes other words rare.
func rankOf(mine Mine, entries ...string) Ranking {
	due, old := changelog.Release{Version: "1.0.1"}, changelog.Release{Version: "1.0.0"}
	for _, text := range entries {
		due.Entries = append(due.Entries, changelog.Note{Text: text})
	}
	old.Entries = []changelog.Note{{Text: "Added `TEA_CUPS`, `/pour`, `/sip`, the TeaTimer tool and Claude Opus 7"}}
	for range 2 * specificMentions {
		old.Entries = append(old.Entries, changelog.Note{Text: "Fixed the Bash tool"})
	}
	for range 500 {
		old.Entries = append(old.Entries, changelog.Note{Text: "Fixed a session crash"})
	}
	return Rank(changelog.Log{due, old}, changelog.Log{due}, mine)
}

func said(e Ranked) string {
	text := []string{"far", "near", "close", "leading", "finding"}[e.Nearness]
	if len(e.Places) > 0 {
		text += fmt.Sprintf(" %s:%d", e.Places[0].File, e.Places[0].Line)
	}
	return strings.Join(strings.Fields(text+" "+e.Feature+" "+e.Subject), " ")
}

func TestEachKindOfEntryIsPlaced(t *testing.T) {
	mine := teaRoom(t)
	for text, want := range map[string]string{
		"Changed the tea strength level from mild to strong":          "close settings.json:2",
		"Fixed `TEA_CUPS` being rounded":                              "near settings.json:3",
		"Fixed the default of `TEA_CUPS`: it is now removed":          "near settings.json:3",
		"Changed `TEA_CUPS` to count mugs":                            "finding settings.json:3 TEA_CUPS",
		"Changed `TEA_CUPS` on Bedrock":                               "near settings.json:3",
		"Added a picker for `TEA_CUPS`":                               "close settings.json:3",
		"Changed hooks: a kettle whistle stays silent":                "close hooks/whistle.sh:3",
		"Changed hooks: a steam trumpet stays silent":                 "near hooks",
		"Changed hooks: a brass gong stays silent":                    "near hooks",
		"Added `BIG_TEA_CUPS_BASE`":                                   "close other things",
		"Changed the default to 2; set `TEA_CUPS` for more":           "finding settings.json:3 TEA_CUPS",
		"Removed the TeaTimer tool":                                   "finding settings.json:4 TeaTimer",
		"Tea: removed the `TeaTimer` tool":                            "finding settings.json:4 TeaTimer",
		"Changed (breaking) `TeaTimer` to ring":                       "finding settings.json:4 TeaTimer",
		"Changed (breaking) allow rules such as `Bash(stir *)`":       "finding settings.json:4 Bash(stir *)",
		"Changed (breaking) allow rules such as `Bash(mash *)`":       "close settings.json:4",
		"Changed (breaking) deny rules such as `Bash(stir *)`":        "close settings.json:4",
		"Changed agents with `model: opus` to rest by default":        "finding agents/brewer.md:4 model: opus",
		"Changed the TeaTimer tool to ring by default":                "close settings.json:4",
		"Added Claude Opus 8, at a lower price":                       "leading models opus",
		"`TEA_CUPS` now counts mugs":                                  "finding settings.json:3 TEA_CUPS",
		"Sessions stay warm while `TEA_CUPS` brew":                    "close settings.json:3",
		"[VSCode] Removed the TeaTimer tool":                          "far",
		"Removed `/sip`":                                              "leading agents/brewer.md:6 sip",
		"Added Claude Opus 8 (`claude-opus-8`)":                       "leading models opus",
		"Introducing Claude Sonata 1":                                 "leading models sonata",
		"Changed the price of Opus 7":                                 "leading agents/brewer.md:4 opus",
		"Added Opus 7 to the picker":                                  "far",
		"Removed the chime from the TeaTimer tool":                    "close settings.json:4",
		"Removed `/pour`":                                             "far",
		"Changed the `/permissions` dialog":                           "far",
		"Fixed `env -C` being refused":                                "far",
		"Changed how oolong leaves steep in porcelain":                "far",
		"[VSCode] Changed the tea strength level from mild to strong": "far",
		"Windows: Changed the tea strength level from mild to strong": "far",
		"Linux: Changed the tea strength level from mild to strong":   "close settings.json:2",
		"Changed hooks (breaking): they run in turn":                  "close hooks",
		"Changed hooks: they run in turn":                             "near hooks",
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
	testenv.Equal(t, entries[1].Why, "it shares \"kettle whistle\" with the script of your `Stop` hook")
}

func TestAFixWeighsLessThanAChangeInTheSameWords(t *testing.T) {
	entries := rankOf(teaRoom(t), "Fixed the mild tea strength", "Changed the mild tea strength").Entries()
	testenv.Contains(t, entries[0].Text, "Changed")
	testenv.Equal(t, said(entries[0])+", "+said(entries[1]), "close settings.json:2, near settings.json:2")
}

func TestWatchedWordsAndChangesToAnOverrideAreFindings(t *testing.T) {
	mine := Mine{Interests: []Interest{
		{Name: "saucer", IsWatched: true}, {Name: "茶", IsWatched: true}, {IsWatched: true},
		{Name: "tidy-up", IsOverridden: true}, {Name: "JUG_SIZE"},
	}}
	for text, want := range map[string]Nearness{
		"[VSCode] Fixed Saucers": Finding, "Fixed 红茶": Finding, "Fixed a saucery": Far,
		"Changed the tidy-up skill": Finding, "Fixed the tidy-up skill": Near, "Removed `JUG_SIZE`": Leading,
	} {
		testenv.Equal(t, fmt.Sprint(text, rankOf(mine, text).Entries()[0].Nearness), fmt.Sprint(text, want))
	}
}

func explained(ranking Ranking, findings ...reports.Result) string {
	ranking.Explain(findings)
	var got []string
	for _, e := range ranking.Entries() {
		if e.Nearness == Finding {
			got = append(got, e.Subject+": "+e.Text)
		}
	}
	return strings.Join(got, "; ")
}

func TestOnlyTheEntryBehindAFindingSharesItsSubject(t *testing.T) {
	ranking := rankOf(Mine{},
		"Changed the Pot tool's icon", "Fixed the Pot tool spilling at a high temperature",
		"Added a water temperature input to the Pot tool", "Removed `/pour`", "Removed `TEA_CUPS`", "Removed `/sip`")
	testenv.Equal(t, explained(ranking,
		reports.Result{Status: reports.Review, Subject: "Pot", Message: "its icon changed",
			Want: reports.List([]string{"icon"}), Got: reports.List([]string{"icon", "water_temperature"})},
		reports.Result{Status: reports.Fail, Subject: "pour"},
		reports.Result{Status: reports.Review, Subject: "sip", Standing: true},
		reports.Result{Status: reports.Pass, Subject: "TEA_CUPS"},
	), "Pot: Added a water temperature input to the Pot tool; pour: Removed `/pour`")
}

func TestAMovedAliasIsExplainedByTheEntryThatBringsItsModel(t *testing.T) {
	ranking := rankOf(Mine{}, "Changed the colour of `opus`", "Added Claude Opus 8.1", "Added Claude Opus 8.10")
	moved := reports.Result{Status: reports.Review, Subject: "opus", Got: reports.Scalar("claude-opus-8-10")}
	testenv.Equal(t, explained(ranking, moved), "opus: Added Claude Opus 8.10")
}

func TestAMovedBehaviourIsExplainedByItsKeywords(t *testing.T) {
	texts := []string{"Fixed helpers stopping when flagged", "Changed helpers to stop when a message is flagged", "Changed helpers to stop"}
	moved := reports.Result{Status: reports.Review, Subject: "on-refusal", Keywords: []string{"helper", "refusal|flagged", "stops"}}
	testenv.Equal(t, explained(rankOf(Mine{}, texts...), moved), "on-refusal: "+texts[1])
	testenv.Equal(t, explained(rankOf(Mine{}, texts[2]), moved), "")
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
		ranking.Explain([]reports.Result{{Status: reports.Fail, Subject: watched, Old: text}, {Status: reports.Fail, Subject: "a", Keywords: []string{watched}}})
		if e := ranking.Entries()[0]; e.Nearness != Far && e.Why == "" {
			t.Errorf("%q is listed with no reason", text)
		}
	})
}
