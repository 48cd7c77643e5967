package stale

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

var today = Today{
	Build: snapshot.Snapshot{
		Aliases: map[string]snapshot.Alias{
			"opus": {Model: "claude-opus-7-10", Price: "$4/$20"}, "haiku": {Model: "claude-haiku-7-20270101", Price: "$0.10/$0.50"},
			"ballad": {Model: "claude-ballad-2", Price: "$1/$5"},
		},
		Tools:    map[string]map[string][]string{"Read": {}},
		Commands: map[string]snapshot.Command{"pour": {}},
	},
	Removal: func(name string, _ setup.Role) (reports.Evidence, error) {
		switch name {
		case "stir", "pour", "TeaOutput":
			return reports.Evidence{Source: "notes", Text: "Removed " + name}, nil
		case "sip", "gulp":
			return reports.Evidence{}, errors.New("the changelog was not read")
		}
		return reports.Evidence{}, nil
	},
}

func check(t *testing.T, files map[string]string) []reports.Result {
	dir := t.TempDir()
	for name, text := range files {
		testenv.Write(t, filepath.Join(dir, name), text)
	}
	return Check(setup.Read(setup.Sources{Folders: []setup.Source{{Name: ".", Path: dir}}}), today)
}

func said(results []reports.Result) string {
	var all []string
	for _, result := range results {
		text := result.ID
		if result.Fix != nil {
			for _, edit := range result.Fix.Edits {
				text += fmt.Sprintf(" [%s>%s]", edit.Old, edit.New)
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

func TestWhatIsStatedOfTodayAndIsNoLongerSoIsFound(t *testing.T) {
	const renamed = "stale-model:opus:Opus 7.9 [Opus 7.9>Opus 7.10]"
	for text, want := range map[string]string{
		"`opus` resolves to Opus 7.9.":                     renamed,
		"| `opus` | For hard work, such as Opus 7.9 |":     renamed,
		"Pick `opus` (Opus 7.9) for plans.":                renamed,
		"The latest model, Claude Opus 7.9, is slow.":      renamed,
		"Opus 7.9 is the default model.":                   renamed,
		"opus 别名指向 Opus 7.9。":                              renamed,
		"The alias `opus` is claude-opus-7-9.":             "stale-model:opus:Opus 7.9 [claude-opus-7-9>claude-opus-7-10]",
		"Opus 7.10 costs $5/$25.":                          "stale-price:opus:$5/$25 [$5/$25>$4/$20]",
		"Opus ($5 / $25) is dear.":                         "stale-price:opus:$5/$25 [$5 / $25>$4 / $20]",
		"Opus 7.10（输入 5 美元、输出 25 美元）":                      "stale-price:opus:$5/$25 [输入 5 美元、输出 25 美元>输入 4 美元、输出 20 美元]",
		"Weigh by Opus 7.10 ($4/$20), Ballad 1 ($2/$9).":   "stale-price:ballad:$2/$9 [$2/$9>$1/$5] [Ballad 1>Ballad 2]",
		"It uses **Claude Opus 7.9** by default.":          renamed,
		"| Opus 7.10 | $5.00 | $25.00 |":                   "stale-price:opus:$5.00/$25.00 [$5.00 | $25.00>$4 | $20]",
		"Opus 7.10 is $5 per 1M input, $25 per 1M output.": "stale-price:opus:$5/$25 [$5 per 1M input, $25 per 1M output>$4 per 1M input, $20 per 1M output]",
		"Type `/stir` to mix.":                             "removed:/stir",
		"Wait with the `TeaOutput` tool.":                  "removed:TeaOutput",
	} {
		testenv.Equal(t, said(check(t, map[string]string{"CLAUDE.md": text})), want)
	}
}

func TestThePastAndWhatStillHoldsAreNoFindings(t *testing.T) {
	for _, text := range []string{
		"`opus` resolves to Opus 7.10 ($4.00/$20.00).",
		"`opus` resolves to Opus 8, which this build does not have yet ($1/$2).",
		"Previously `opus` resolved to Opus 7.9 at $5/$25.",
		"此前 opus 别名指向 Opus 7.9。",
		"The `opus` alias moved from Opus 7.9 to Opus 7.10.",
		"A saved claude-opus-7-9 becomes the alias `opus`.",
		"On Bedrock, `opus` resolves to Opus 7.9.",
		"Opus 7.9 has thinking on by default.", "| Opus 7.10 | $4.00 | $20.00 |",
		"Haiku 7 costs $0.1/$0.5.",
		"Opus 7.9 scored well in a test.",
		"Opus 7.9 ($5/$25)\n\nOpus 7.10 ($4/$20)",
		"Haiku 7 is $0.50/$2.50 for long prompts and $0.10/$0.50 for short ones.",
		"## 1.2.3\n\n### Models\n\n`opus` resolves to Opus 7.9. Use `/stir`.",
		"- 2026-01-02: the latest model is Opus 7.9",
		"`/stir` was removed.", "`/stir` 已移除。",
		"Type `/pour`, which the build has again, or `/steep`, which nothing calls gone.",
	} {
		if got := said(check(t, map[string]string{"CLAUDE.md": text})); got != "" {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestTheSetupsOwnCommandsAndPinnedModelsAreNotStale(t *testing.T) {
	testenv.Equal(t, said(check(t, map[string]string{
		"CLAUDE.md": "The default model is Opus 7.9. Type `/stir`.", "settings.json": `{"model": "claude-opus-7-9"}`,
		"commands/stir.md": "Stir it.",
	})), "")
}

func TestOneCauseHasAllItsLinesAndEditsTheRightWords(t *testing.T) {
	results := check(t, map[string]string{"CLAUDE.md": "## History of 1.2.3\n\n## Now\nI like Opus 7.9. `opus` is Opus 7.9.\n\n`opus` is Opus 7.9"})
	testenv.Equal(t, len(results), 1)
	testenv.Equal(t, fmt.Sprint(results[0].Places), "[{CLAUDE.md 4  Opus 7.9} {CLAUDE.md 6  Opus 7.9}]")
	testenv.Equal(t, results[0].Fix.Edits[0].Column, len("I like Opus 7.9. `opus` is O"))
	testenv.Equal(t, results[0].Fix.Prose, true)
}

func TestNamesThatCouldNotBeLookedUpAreOneUnknown(t *testing.T) {
	results := check(t, map[string]string{"CLAUDE.md": "Type `/sip`.\n\nType `/gulp`, or `/pour`.\n\n`/sip` was removed."})
	testenv.Equal(t, len(results), 1)
	testenv.Equal(t, fmt.Sprintln(results[0].Status, results[0].UntilAccepted, len(results[0].Places)), "unknown false 2\n")
	testenv.Contains(t, results[0].Message, "the changelog was not read")
}
