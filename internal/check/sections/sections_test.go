package sections

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/manual"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

const unreadable = "unreadable"

// docs holds pages by slug.
type docs map[string]string

func (d docs) index() manual.Index {
	var pages []manual.Page
	for slug, text := range d {
		page := manual.Page{Slug: slug, Text: text}
		if text == unreadable {
			page.Err = errors.New("HTTP status 500")
		}
		pages = append(pages, page)
	}
	return manual.New(slices.Sorted(maps.Keys(d))).With(pages)
}

func row(text string) string { return "| Variable | Purpose |\n| - | - |\n| `TEA` | " + text + " |\n" }

func using(role setup.Role, isBinding bool, names ...string) []manual.Name {
	var s setup.Setup
	for i, name := range names {
		s.Uses = append(s.Uses, setup.Use{Name: name, Role: role, File: "settings.json", Line: i + 1, Binding: isBinding})
	}
	return manual.Names(s)
}

// upgrade accepts the old docs, and returns the review of the new.
func upgrade(names []manual.Name, old, updated docs) Review {
	_, accepted := Review{Names: names, Docs: old.index(), Version: "1.0.0"}.Results()
	return Review{Names: names, Docs: updated.index(), Version: "1.0.9", Accepted: accepted}
}

func first(r Review) reports.Result {
	results, _ := r.Results()
	return results[0]
}

func TestAChangedFactIsAFinding(t *testing.T) {
	for _, c := range []struct{ old, updated, message string }{
		{"Cups (default: 8)", "How much to pour. Defaults to `12`", "default from 8 to 12"},
		{"Stirs the pot. Off by default", "Stirs the pot. Default: `true`", "default from Off to true"},
		{"Steeps for 1.5 minutes", "Steeps for 15 minutes", "figure from 1.5 minutes to 15 minutes"},
		{"Steeps for 5 minutes", "Steeps for 5 seconds", "figure from 5 minutes to 5 seconds"},
		{"Pours up to three cups", "Pours up to 4 cups. Before v1.0.5, it poured three", "figure from three to 4"},
		{"Values: `weak`, `fair` or `stewed`", "Values: `weak` or `fair`", "no longer list stewed"},
		{"Set to `1` to hide the `/pour` command", "Set to `1` to hide the `/serve` command", "now say /serve where they said /pour"},
		{"The pot is warmed first", "The pot isn't warmed first", "reversed"},
		{"Milk goes in before the tea", "Milk goes in after the tea", "reversed"},
		{"Warms the pot", "Warms the pot only when it is clay", "added a condition"},
		{"Warms the pot (Linux only)", "Warms the pot", "dropped a condition"},
		{"Warms the pot", "Warms the pot. Ignored in project settings", "does not apply"},
		{"Warms the pot", "Warms the pot. As of v1.0.5, it warms the cups too", "change in 1.0.5"},
		{"Warms the pot", "Deprecated. Warms the pot", "deprecated or removed"},
		{"Warms the pot", "Claude Code no longer reads this variable", "deprecated or removed"},
	} {
		result := first(upgrade(using(setup.Variable, true, "TEA"), docs{"env-vars": row(c.old)}, docs{"env-vars": row(c.updated)}))
		testenv.Contains(t, string(result.Status)+": "+result.Message, "review: ", c.message)
		testenv.Equal(t, result.Subject, "TEA")
		testenv.Equal(t, result.Places[0], reports.Place{File: "settings.json", Line: 1})
	}
}

func TestRewordingIsRecordedQuietly(t *testing.T) {
	for _, c := range [][2]string{
		{"Cups (default: 8)", "How many cups to pour. Defaults to eight"},
		{"Steep time (default: `300000`)", "Steep time. Default: 5 minutes"},
		{"Stirs the pot. On by default", "Stirs the pot. Default: `true`"},
		{"A size, for example `20`", "A size, for example `30`"},
		{"Uses Opus 4.6 to pour", "Uses Opus 4.7 to pour"},
		{"Values: `weak` or `fair`", "Values: `weak`, `fair` or `stewed`"},
		{"Warms the pot", "Warms the pot. Requires Claude Code v1.0.5 or later"},
		{"Warms the pot", "Warms the pot. Before v0.9.0, it was removed from the stove"},
		{"Warms the pot, not just the cups", "Warms the pot, not only the cups"},
		{"Lists leaves", "Lists leaves. A leaf that is in both lists is removed."},
	} {
		result := first(upgrade(using(setup.Variable, true, "TEA"), docs{"env-vars": row(c[0])}, docs{"env-vars": row(c[1])}))
		if result.Status != reports.Skipped || !result.Noted || result.New == "" {
			t.Errorf("%q gave %+v", c, result)
		}
	}
}

func TestAMentionIsAlarmedOnlyByWhatMakesItWrong(t *testing.T) {
	status := func(updated string) reports.Status {
		old := docs{"env-vars": row("Pours 8 cups")}
		return first(upgrade(using(setup.Variable, false, "TEA"), old, docs{"env-vars": row(updated)})).Status
	}
	testenv.Equal(t, status("Pours 8 cups. Ignored on Sundays"), reports.Skipped)
	testenv.Equal(t, status("Pours 9 cups"), reports.Review)
}

func TestWhatOnlyMovedOrChangedDialectIsNoChange(t *testing.T) {
	old := docs{"env-vars": "### `TEA`\n\nWarms the [pot](/en/pots). Pours **8** cups.\n\n<Note>\n  Clay is best.\n</Note>\n"}
	for name, updated := range map[string]docs{
		"dialect":       {"env-vars": "### `TEA`\n\nWarms the [pot](https://example.com/en/pots.md). Pours 8 cups\n\n> [!NOTE]\n> Clay is best.\n"},
		"order":         {"env-vars": row("Clay is best. Pours 8 cups. Warms the pot.")},
		"other section": {"env-vars": row("Warms the pot. Pours 8 cups.") + "\n## Pots\n\nClay is best.\n"},
		"other page":    {"env-vars": "# Variables", "tea": old["env-vars"]},
	} {
		review := upgrade(using(setup.Variable, true, "TEA"), old, updated)
		if result := first(review); result.Status != reports.Pass || review.NeedsAllPages() != (name == "other page") {
			t.Errorf("%s gave %+v", name, result)
		}
	}
}

func TestASentenceThatAnotherEntryHasTooDidNotMoveThere(t *testing.T) {
	sibling := "| `MILK` | Cools the cup. Ignored on Sundays |\n"
	old, updated := docs{"env-vars": row("Pours. Ignored on Sundays") + sibling}, docs{"env-vars": row("Pours") + sibling}
	testenv.Equal(t, first(upgrade(using(setup.Variable, true, "TEA"), old, updated)).Old, "Ignored on Sundays")
}

func TestAnEntryIsGoneOnlyIfEveryPageWasRead(t *testing.T) {
	names, old := using(setup.Variable, true, "TEA"), docs{"env-vars": row("Pours 8 cups")}
	results, kept := upgrade(names, old, docs{"env-vars": "# Variables", "milk": row("Another thing of that name")}).Results()
	testenv.Equal(t, results[0].Message, "the docs no longer have an entry for the variable TEA")
	testenv.Equal(t, len(kept.Entries), 0)
	for _, updated := range []docs{{"env-vars": unreadable}, {"env-vars": "# Variables", "milk": unreadable}} {
		results, kept = upgrade(names, old, updated).Results()
		testenv.Equal(t, results[0].Status, reports.Unknown)
		testenv.Equal(t, kept.Entries["variable TEA"].Sentences[0], "Pours 8 cups")
		testenv.Equal(t, kept.Version, "1.0.0")
	}
}

func TestANewlyUsedNameIsNeitherAChangeNorAPass(t *testing.T) {
	results, kept := Review{Names: using(setup.Variable, true, "TEA", "MINE"), Docs: docs{"env-vars": row("Cups")}.index()}.Results()
	testenv.Equal(t, len(results), 1)
	testenv.Equal(t, results[0].Status, reports.Skipped)
	testenv.Equal(t, len(kept.Entries), 1)
}

func TestTheBaselineOutlivesOlderDocsAndAnUnreadFile(t *testing.T) {
	review := upgrade(using(setup.Variable, true, "TEA"), docs{"env-vars": row("8 cups")}, docs{"env-vars": row("2 cups")})
	kept := func() baseline.Sections { _, kept := review.Results(); return kept }
	review.Version = "0.9.0"
	testenv.Equal(t, first(review).Status, reports.Unknown)
	testenv.Equal(t, kept().Entries["variable TEA"].Sentences[0], "8 cups")
	review.Version, review.Names = "1.0.9", nil
	testenv.Equal(t, len(kept().Entries), 0)
	review.IsPartial = true
	testenv.Equal(t, len(kept().Entries), 1)
}

func snapshot(t *testing.T, date string) docs {
	files, err := filepath.Glob(filepath.Join(testenv.Data(t, "docs/"+date), "en", "*.md"))
	testenv.Must(t, err)
	pages := docs{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		testenv.Must(t, err)
		pages[strings.TrimSuffix(filepath.Base(file), ".md")] = string(text)
	}
	return pages
}

// Between these snapshots every key went from a row of one page to a section of another, and was rewritten.
func TestRealKeysThatMovedToAnotherPageAreQuietButForADeprecation(t *testing.T) {
	names := using(setup.Key, true, "model", "cleanupPeriodDays", "voiceEnabled", "sandbox.enabled", "permissions.deny",
		"sandbox.network.allowedDomains", "attribution.commit", "hooks.timeout")
	review := upgrade(names, snapshot(t, "2026-06-20"), snapshot(t, "2026-08-22"))
	review.Accepted.Version, review.Version = "2.1.185", "2.1.240"
	results, kept := review.Results()
	testenv.Equal(t, len(kept.Entries), len(names))
	testenv.Equal(t, results[0].Message, "the docs now mark the key voiceEnabled as deprecated or removed")
	testenv.Equal(t, results[1].Status, reports.Skipped)
}
