package override

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"reverify/extract"
	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
	"reverify/internal/snapshot/bundled"
	"reverify/internal/snapshot/probe"
	"reverify/internal/state/baseline"
	"reverify/internal/state/checksum"
	"reverify/reports"
)

const (
	first  = "# Sorting socks\n\nEmpty the basket onto a clean table, never the floor. Set the odd ones aside until the end.\n"
	rule   = "Never sort more than forty pairs in one evening.\n"
	middle = "Pair each sock with its twin, by colour first and by length second. Roll every pair, and lay it in row "
	last   = " of the drawer. When the basket is empty, count the odd ones, write the number down, and close the drawer."
	whole  = first + rule + middle + "7" + last
)

// settled has accepted whole at 1.0.0, with an override that equals it.
func settled(t *testing.T) *user { return newUser(t, whole).scan(source("1.0.0", whole)).accept() }

func with(old, updated string) string { return strings.Replace(whole, old, updated, 1) }

func TestStandingDifferencesAreQuietOnceAccepted(t *testing.T) {
	u := newUser(t, "---\nname: socks\n---\n"+with("clean table", "clean bed")).scan(source("1.0.0", whole))
	testenv.Equal(t, u.open(), "review socks:1, review socks:2")
	testenv.Equal(t, u.accept().open(), "")
	testenv.Contains(t, u.first().Message, "2 standing differences")
	u.Text += "\nA new rule of mine."
	testenv.Equal(t, u.open(), "")
	testenv.Equal(t, u.first().New, "A new rule of mine.")
	u.Text += "\n<<<<<<< HEAD\n"
	testenv.Equal(t, u.open(), "fail socks")
	u.Text = ""
	testenv.Equal(t, u.open(), "review socks")
}

func TestATextThatWasNotComparedIsNotStored(t *testing.T) {
	for name, spoil := range map[string]func(*user){
		"empty":      func(u *user) { u.Text = " \n" },
		"conflicted": func(u *user) { u.Text += "\n<<<<<<< HEAD\n" },
		"unreadable": func(u *user) { u.TextErr = errors.New("locked") },
		"no text":    func(u *user) { u.last.Err = extract.ErrLayout },
	} {
		for _, u := range []*user{settled(t), newUser(t, whole)} {
			spoil(u.probe("1.0.1", with("forty", "fifty")))
			if _, mayStore := u.Record(u.last, true); mayStore {
				t.Errorf("%s: the text would be stored", name)
			}
		}
	}
	u := settled(t).probe("1.0.1", with("forty", "fifty"))
	_, mayStore := u.Record(u.last, false)
	testenv.Equal(t, mayStore, false)
}

func TestCarriedSentencesAreQuietOnlyUntilThePiecesChange(t *testing.T) {
	const stray = "A piece for another setup."
	u := settled(t).scan(fakebuild.Image("1.0.1", 6, first, stray, last, middle))
	testenv.Equal(t, u.open(), "review socks:unread:1, review socks:unplaced")
	testenv.Contains(t, u.results()[0].Message, `"7"`)

	u.accept().scan(fakebuild.Image("1.0.2", 6, last, stray, middle, first))
	testenv.Equal(t, u.open(), "")
	testenv.Equal(t, u.results()[1].Status, reports.Skipped)
	u.scan(fakebuild.Image("1.0.3", 6, first, stray, "Another new piece.", last, middle))
	testenv.Equal(t, u.open(), "review socks:unread:1, review socks:unplaced")
	testenv.Equal(t, u.scan(fakebuild.Image("1.0.3", 6, first, last, middle)).open(), "review socks:unread:1")
}

func TestAnUnreadBuildIsNeverAnEmptyDiff(t *testing.T) {
	for _, data := range [][]byte{fakebuild.Image("1.0.1", 9, first, middle, last), source("1.0.1", "something else")} {
		testenv.Equal(t, settled(t).scan(data).open(), "unknown socks, unknown socks")
	}
}

func TestAScanThatTheProbeContradictsIsReportedUntilAccepted(t *testing.T) {
	u := newUser(t, whole).probe("1.0.0", whole)
	u.last.Scan = extract.ParseMarked(with("forty", "fifty"))
	testenv.Contains(t, u.open(), "review socks:disagreement:")
	files := checksum.NewFiles(func(string) string { return "" })
	accepted := baseline.Accepted{}.Close(u.results(), files)
	results := u.accept().results()
	accepted.Close(results, files)
	testenv.Equal(t, results[1].Accepted, true)
}

func TestNeighboursAreOneHunkAndAnExampleIsNeverSplit(t *testing.T) {
	filler := strings.Repeat("Fold one more sock as before. ", 25)
	text := func(a, b, c, d, e, f string) string {
		return fmt.Sprintf("Use the %s lamp here. Sit down. Take the %s chair there.\n\nOpen the %s window now. %s\nShut the %s door then:\n\n",
			a, b, c, filler, d) +
			fmt.Sprintf("```\nsort(socks, %s)\n\n// %s\nroll(socks, %s)\n```\n", e, filler, f)
	}
	old := text("red", "red", "red", "red", "red", "red")
	u := newUser(t, old).probe("1.0.0", old).accept().probe("1.0.1", text("blue", "blue", "blue", "blue", "blue", "blue"))
	testenv.Equal(t, u.open(), "review socks:1, review socks:2, review socks:3, review socks:4")
	testenv.Equal(t, u.first().Old, "Use the red lamp here. Sit down. Take the red chair there.")
	testenv.Equal(t, u.first().New, "Use the blue lamp here. Sit down. Take the blue chair there.")
	testenv.Contains(t, u.Comparison(u.last)[3].New, "sort(socks, blue)", "roll(socks, blue)")
}

func TestWhatWasMergedStaysAResult(t *testing.T) {
	u := settled(t).probe("1.0.1", with("forty", "fifty"))
	before := u.first()
	u.rebase()
	after := u.first()
	testenv.Equal(t, fmt.Sprint(after.Status, " ", after.Relation, " ", after.Done), "pass present merged")
	testenv.Equal(t, after.ID+after.Old+after.New, before.ID+before.Old+before.New)
}

func TestADowngradeSaysSo(t *testing.T) {
	u := settled(t).probe("0.9.0", with(rule, ""))
	testenv.Equal(t, u.first().Message, "the downgrade from 1.0.0 to 0.9.0 removed a passage, and the override still has it")
	testenv.Contains(t, u.first().Next, "--downgrade")
}

func TestNewWordingUnderASwitchIsAFindingOnce(t *testing.T) {
	switched := func(u *user, version, text string, variations ...probe.Variation) *user {
		u.probe(version, text).last.Switches = []string{"SOCK_COUNT"}
		u.last.Variations = variations
		return u
	}
	under := func(sentence string) probe.Variation {
		sentence = strings.TrimSpace(sentence)
		return probe.Variation{Switch: "SOCK_COUNT", Old: sentence, New: strings.Replace(sentence, "forty", "the set number of", 1)}
	}
	u := switched(switched(settled(t), "1.0.0", whole).accept(), "1.0.1", whole, under(rule))
	testenv.Equal(t, u.open(), "review socks:switch:SOCK_COUNT")
	testenv.Contains(t, u.first().New, "more than the set number of pairs")
	testenv.Equal(t, u.first().Places[0].Line, 4)
	testenv.Equal(t, u.accept().open(), "")

	// A scan tries no switch and forgets none, and rewording around the switched words is only that.
	u.scan(source("1.0.2", whole)).accept()
	reworded := strings.Replace(rule, "evening", "night", 1)
	testenv.Equal(t, switched(u, "1.0.3", with(rule, reworded), under(reworded)).open(), "review socks:1")

	// A baseline that tried no switch raises an alarm only where its scan lacked the wording.
	u = switched(settled(t), "1.0.1", whole, under(rule))
	testenv.Equal(t, u.open(), "")
	testenv.Contains(t, u.results()[1].Message, "no wording", "to compare with")
	u.last.Scan.Unplaced = []string{"the set number of"}
	testenv.Equal(t, u.open(), "review socks:switch:SOCK_COUNT")
}

func TestAScanReportsANewBranchOfATemplate(t *testing.T) {
	template := "var t=`" + with("forty", "${limit()?'the set number of':'forty'}") + "`"
	u := settled(t).scan(fakebuild.Source("1.0.1", nil, fakebuild.Module{Name: "a.js", Source: template}))
	testenv.Equal(t, u.open(), "review socks:unplaced")
	testenv.Equal(t, u.accept().open(), "")
}

func TestTwoBuildsAreComparedWithoutAnOverride(t *testing.T) {
	reading := func(marked string) bundled.Reading { return bundled.Reading{Text: extract.ParseMarked(marked)} }
	results := Between("socks", reading(whole), reading(with("forty", "fifty")+"\n\n⟦A sentence that was only carried over.⟧"))
	testenv.Equal(t, len(results), 1)
	testenv.Equal(t, results[0].New, "Never sort more than fifty pairs in one evening.")
}

func TestAHunkPointsAtTheLineOfItsFirstWordsAndQuotesYoursWhereTheyDiffer(t *testing.T) {
	const old = "Steps:\n- Sort them by colour first. Then rest a while. Fold the red ones twice.\n"
	updated := strings.NewReplacer("- Sort", "- Wash each of those.\n- Sort", "colour", "length", "twice", "once").Replace(old)
	for own, yours := range map[string]string{
		"# Mine\n\n" + old: "",
		"# Mine\n\n" + strings.Replace(old, "Then rest", "Never rest", 1): "- Sort them by colour first. Never rest a while. Fold the red ones twice.",
	} {
		hunk := newUser(t, own).probe("1.0.0", old).accept().probe("1.0.1", updated).first()
		testenv.Equal(t, hunk.Places[0].Line, 4)
		testenv.Equal(t, hunk.Override, yours)
		testenv.Equal(t, strings.Contains(hunk.Message, "former words"), yours == "")
	}
}

func TestEveryHunkOfTheUsersMonthStandsOnItsLineAndStaysOne(t *testing.T) {
	rendered := func(version string) string {
		return testenv.Read(t, testenv.Data(t, "rendered/"+version+".md"))
	}
	own := testenv.Read(t, testenv.Data(t, "setups/ds-2.1.319/skills/workflow-authoring/SKILL.md"))
	u := newUser(t, own).probe("2.1.322", rendered("2.1.322")).accept().probe("2.1.358", rendered("2.1.358"))
	hunks := func() []reports.Result {
		return slices.DeleteFunc(u.Comparison(u.last), func(r reports.Result) bool { return r.Relation == "" })
	}
	testenv.Equal(t, len(hunks()), 7)
	for _, hunk := range hunks() {
		words, _, _ := strings.Cut(cmp.Or(hunk.Override, hunk.Old), "\n")
		testenv.Contains(t, strings.Split(own, "\n")[hunk.Places[0].Line-1], words)
	}
	u.rebase()
	testenv.Equal(t, len(hunks()), 7)
}
