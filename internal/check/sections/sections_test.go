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
	"reverify/internal/docs"
	"reverify/internal/setup"
	"reverify/reports"
)

const unreadable = "unreadable"

// pages holds texts by slug.
type pages map[string]string

func (d pages) index() docs.Index {
	var all []docs.Page
	for slug, text := range d {
		page := docs.Page{Slug: slug, Text: text}
		if text == unreadable {
			page.Err = errors.New("HTTP status 500")
		}
		all = append(all, page)
	}
	return docs.New(slices.Sorted(maps.Keys(d))).With(all)
}

func row(text string) string { return "| Variable | Purpose |\n| - | - |\n| `TEA` | " + text + " |\n" }

// using returns a setup with a line for each name, on which it has the value "stewed".
func using(role setup.Role, isBinding bool, all ...string) setup.Setup {
	s := setup.Setup{Files: []setup.File{{Source: setup.Source{Name: "settings.json"}}}}
	for i, name := range all {
		s.Uses = append(s.Uses, setup.Use{Name: name, Role: role, File: "settings.json", Line: i + 1, Binding: isBinding})
		s.Files[0].Lines = append(s.Files[0].Lines, name+": stewed")
	}
	return s
}

// upgrade accepts the old docs, and returns the review of the new.
func upgrade(s setup.Setup, old, updated pages) Review {
	_, accepted := Review{Setup: s, Docs: old.index(), Version: "1.0.0"}.Results()
	return Review{Setup: s, Docs: updated.index(), Version: "1.0.9", Accepted: accepted,
		Fetch: func([]string) docs.Index { return updated.index() }}
}

func reworded(s setup.Setup, old, updated string) Review {
	return upgrade(s, pages{"env-vars": row(old)}, pages{"env-vars": row(updated)})
}

func first(r Review) reports.Result {
	results, _ := r.Results()
	return results[0]
}

func TestACertainChangeIsAFindingAtTheLineThatItBearsOn(t *testing.T) {
	for _, c := range []struct{ old, updated, message, words string }{
		{"Cups (default: 8)", "How much to pour. Defaults to `12`", "default from 8 to 12", ""},
		{"Steeps for 5 minutes", "Steeps for 5 seconds", "figure from 5 minutes to 5 seconds", ""},
		{"Values: `weak`, `fair` or `stewed`", "Values: `weak` or `fair`", "stopped listing stewed", "stewed"},
		{"The pot is warmed first", "The pot isn't warmed first", "reversed", ""},
		{"Warms the pot", "Deprecated. Warms the pot", "deprecated or removed", ""},
	} {
		result := first(reworded(using(setup.Variable, true, "TEA"), c.old, c.updated))
		testenv.Contains(t, string(result.Status)+": "+result.Message, "review: ", c.message)
		testenv.Equal(t, result.Subject, "TEA")
		testenv.Equal(t, result.Places[0], reports.Place{File: "settings.json", Line: 1, Words: c.words})
		testenv.Equal(t, result.Evidence[0].Line, 3)
	}
}

func TestAnyOtherChangeOfANameThatIsSetIsForReading(t *testing.T) {
	for _, c := range []struct {
		old, updated string
		isBreaking   bool
	}{
		{"Applies while the pot is warm", "Applies for one cup", false},
		{"Cups (default: 8)", "How many cups to pour. Defaults to eight", false},
		{"Warms the pot", "Warms the pot only when it is clay", false},
		{"Values: `weak`, `fair` or `strong`", "Values: `weak` or `fair`", true},
	} {
		result := first(reworded(using(setup.Variable, true, "TEA"), c.old, c.updated))
		if result.Status != reports.Skipped || !result.Tentative || result.Breaking != c.isBreaking || result.Old != c.old {
			t.Errorf("%+v gave %+v", c, result)
		}
	}
}

func TestAFindingDoesNotHideTheEntrysOtherChanges(t *testing.T) {
	results, _ := reworded(using(setup.Variable, true, "TEA"), "Pours 8 cups.", "Pours 9 cups. Before v1.0.5, fewer. Lasts for one turn.").Results()
	testenv.Equal(t, results[0].New, "Pours 9 cups.\nBefore v1.0.5, fewer.")
	testenv.Equal(t, results[0].Release, "1.0.5")
	testenv.Equal(t, results[1].ID+": "+results[1].New, "variable TEA wording: Lasts for one turn.")
}

func TestWhatIsNoLongerSaidComesFirstAndStaysBesideItsNewWords(t *testing.T) {
	result := first(reworded(using(setup.Variable, true, "TEA"),
		"It does not drip. Keeps the cups warm while the stove burns. Clay is best.",
		"Made in town. It doesn't drip. Keeps the cups warm for one round."))
	testenv.Equal(t, result.Old, "Keeps the cups warm while the stove burns.\nClay is best.")
	testenv.Equal(t, result.New, "Keeps the cups warm for one round.\n\nMade in town.")
}

func TestAMentionIsAFindingOnlyIfItsLineHasTheFormerValue(t *testing.T) {
	mention := using(setup.Variable, false, "TEA")
	testenv.Equal(t, first(reworded(mention, "Pours 8 cups", "Pours 8 full cups")).Tentative, false)
	testenv.Equal(t, first(reworded(mention, "Pours 8 cups", "Pours 9 cups")).Tentative, true)
	mention.Files[0].Lines[0] = "`TEA` gives you 8 of them"
	result := first(reworded(mention, "Pours 8 cups", "Pours 9 cups"))
	testenv.Equal(t, string(result.Status)+" "+result.Places[0].Words, "review 8")
}

func TestAHeadingThatRetiresANameIsToldOnce(t *testing.T) {
	live, retired := pages{"env-vars": "# Variables\n\n" + row("Pours")}, pages{"env-vars": "# Variables\n\n## Removed\n\n" + row("Pours")}
	testenv.Equal(t, first(upgrade(using(setup.Variable, true, "TEA"), live, retired)).Status, reports.Review)
	testenv.Equal(t, first(upgrade(using(setup.Variable, true, "TEA"), retired, retired)).Status, reports.Pass)
}

func TestDocsThatEndBeforeTheBuildPassNothingAndAreStillRecorded(t *testing.T) {
	review := reworded(using(setup.Variable, true, "TEA"), "Pours", "Pours")
	review.Build = "1.0.10"
	results, read := review.Results()
	testenv.Equal(t, results[0].ID+" "+string(results[0].Status), "pending unknown")
	testenv.Equal(t, results[1].Status, reports.Skipped)
	testenv.Equal(t, len(read.Entries), 1)
	review.Build = "1.0.9"
	testenv.Equal(t, first(review).Status, reports.Pass)
}

func TestAKeyThatProseShortensIsOneNameWithItsSetting(t *testing.T) {
	all := Names(setup.Setup{Uses: []setup.Use{
		{Name: "maxSize", Role: setup.Key, File: "README.md"},
		{Name: "cup", Role: setup.Key, File: "settings.json", Binding: true},
		{Name: "cup.maxSize", Role: setup.Key, File: "settings.json", Binding: true},
	}})
	testenv.Equal(t, len(all), 2)
	testenv.Equal(t, all[1].Uses[1].File, "README.md")
}

func TestWhatOnlyMovedOrChangedDialectIsNoChange(t *testing.T) {
	old := pages{"env-vars": "### `TEA`\n\nWarms the [pot](/en/pots). Pours **8** cups.\n\n<Note>\n  Clay is best.\n</Note>\n"}
	for name, updated := range map[string]pages{
		"dialect":       {"env-vars": "### `TEA`\n\nWarms the [pot](https://example.com/en/pots.md). Pours 8 cups\n\n> [!NOTE]\n> Clay is best.\n"},
		"order":         {"env-vars": row("Clay is best. Pours 8 cups. Warms the pot.")},
		"other section": {"env-vars": row("Warms the pot. Pours 8 cups.") + "\n## Pots\n\nClay is best.\n"},
		"other page":    {"env-vars": "# Variables", "tea": old["env-vars"]},
	} {
		review := upgrade(using(setup.Variable, true, "TEA"), old, updated)
		if result := first(review); result.Status != reports.Pass {
			t.Errorf("%s gave %+v", name, result)
		}
	}
}

func TestASentenceThatAnotherEntryHasTooDidNotMoveThere(t *testing.T) {
	sibling := "| `MILK` | Cools the cup. Ignored on Sundays |\n"
	old, updated := pages{"env-vars": row("Pours. Ignored on Sundays") + sibling}, pages{"env-vars": row("Pours") + sibling}
	testenv.Equal(t, first(upgrade(using(setup.Variable, true, "TEA"), old, updated)).Old, "Ignored on Sundays")
}

func TestAnEntryIsGoneOnlyIfEveryPageWasRead(t *testing.T) {
	user, old := using(setup.Variable, true, "TEA"), pages{"env-vars": row("Pours 8 cups")}
	results, read := upgrade(user, old, pages{"env-vars": "# Variables\n\nBefore v1.0.5, `TEA` poured."}).Results()
	testenv.Equal(t, string(results[0].Status)+": "+results[0].Message, "review: the docs no longer have an entry for the variable TEA")
	testenv.Equal(t, len(read.Entries["variable TEA"].Sentences), 0)
	testenv.Equal(t, first(upgrade(user, old, pages{"env-vars": "# Variables", "milk": "Set `TEA` to pour."})).Tentative, true)
	for _, updated := range []pages{{"env-vars": unreadable}, {"env-vars": "# Variables", "milk": unreadable}} {
		results, read = upgrade(user, old, updated).Results()
		testenv.Equal(t, results[0].Status, reports.Unknown)
		testenv.Equal(t, len(read.Entries), 0)
	}
}

func TestANewlyUsedNameIsNeitherAChangeNorAPass(t *testing.T) {
	results, read := Review{Setup: using(setup.Variable, true, "TEA", "MINE"), Docs: pages{"env-vars": row("Cups")}.index()}.Results()
	testenv.Equal(t, len(results), 1)
	testenv.Equal(t, results[0].Status, reports.Skipped)
	testenv.Equal(t, len(read.Entries), 1)
}

func TestOlderDocsAreNeitherComparedNorRecorded(t *testing.T) {
	review := reworded(using(setup.Variable, true, "TEA"), "8 cups", "2 cups")
	review.Version = "0.9.0"
	results, read := review.Results()
	testenv.Equal(t, results[0].Status, reports.Unknown)
	testenv.Equal(t, len(read.Entries)+len(read.Version), 0)
}

func snapshot(t *testing.T, date string) pages {
	files, err := filepath.Glob(filepath.Join(testenv.Data(t, "docs/"+date), "en", "*.md"))
	testenv.Must(t, err)
	all := pages{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		testenv.Must(t, err)
		all[strings.TrimSuffix(filepath.Base(file), ".md")] = string(text)
	}
	return all
}

// Between these snapshots every key went from a row of one page to a section of another, and was rewritten.
func TestRealKeysThatMovedToAnotherPageAreQuietButForADeprecation(t *testing.T) {
	user := using(setup.Key, true, "model", "cleanupPeriodDays", "voiceEnabled", "sandbox.enabled", "permissions.deny",
		"sandbox.network.allowedDomains", "attribution.commit", "hooks.timeout")
	review := upgrade(user, snapshot(t, "2026-06-20"), snapshot(t, "2026-08-22"))
	review.Accepted.Version, review.Version = "2.1.185", "2.1.240"
	results, kept := review.Results()
	testenv.Equal(t, len(kept.Entries), len(user.Uses))
	testenv.Equal(t, results[0].Message, "the docs on the key voiceEnabled marked it as deprecated or removed")
	testenv.Equal(t, results[1].Status, reports.Skipped)
}

func TestRealFrontMatterThatWasRewordedToMeanSomethingElseIsShown(t *testing.T) {
	user := using(setup.FrontMatterKey, true, "allowed-tools")
	user.Skills = []setup.Definition{{File: "settings.json"}}
	result := first(upgrade(user, snapshot(t, "2026-06-20"), snapshot(t, "2026-08-22")))
	testenv.Equal(t, result.Tentative, true)
	testenv.Contains(t, result.Old, "is active")
	testenv.Contains(t, result.New, "turn")
}
