package override

import (
	"strings"
	"testing"

	"reverify/extract"
	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
)

func TestRebaseNeverWritesWhatWasNotRead(t *testing.T) {
	const base = "Use four hands at once. Count to 9 slowly. Fold it.\n"
	u := newUser(t, base).probe("1.0.0", base).accept()
	u.probe("1.0.1", "Use ⟦"+extract.RunTimeValue+"⟧ hands at once. Count to ⟦9⟧ quickly. Fold it. ⟦An old stray sentence.⟧\n")
	u.last.Local = "Use 2 hands at once. Count to 9 quickly. Fold it. An old stray sentence.\n"
	testenv.Equal(t, u.first().Wording, "Use 2 hands at once.")
	rebased := u.rebase()
	testenv.Equal(t, rebased.Text, "Use four hands at once. Count to 9 quickly. Fold it.\n")
	testenv.Equal(t, len(rebased.ByHand), 1)
	testenv.Equal(t, rebased.ByHand[0].Wording, "Use 2 hands at once.")
	testenv.Equal(t, u.open(), "review socks:1")
	u.edit("four", "2")
	testenv.Equal(t, u.open(), "")
}

func TestCarriedWordsAreNoMergeBase(t *testing.T) {
	const leftOut = "Ask a friend to help with the rest of them.\n"
	own := with("forty pairs in one", "six pairs in any")
	u := newUser(t, own).scan(fakebuild.Image("1.0.0", 6, first, last, middle)).accept()
	u.probe("1.0.0", with(rule, rule+leftOut))
	testenv.Equal(t, u.open(), "review socks:1")
	testenv.Equal(t, u.first().Relation, "conflict")
	testenv.Equal(t, u.rebase().Text, own)
}

func TestARewordingThatAScanMissedIsAFindingOnceItIsRead(t *testing.T) {
	u := settled(t).scan(fakebuild.Image("1.0.1", 6, first, last, middle))
	u.rebase()
	u.accept().probe("1.0.1", with("forty", "fifty"))
	testenv.Equal(t, u.open(), "review socks:1")
	testenv.Equal(t, u.first().Wording, "Never sort more than fifty pairs in one evening.")
}

func TestRemovingAMovedSentenceIsAFinding(t *testing.T) {
	u := settled(t)
	u.Text = with(rule, "") + "\n\n" + rule
	u.probe("1.0.1", with(rule, "")).rebase()
	testenv.Equal(t, u.open(), "review socks:1")
	testenv.Contains(t, u.first().Message, "in another place")
	testenv.Equal(t, u.first().Places[0].Line, 6)
}

const added = "Hum a tune while you work.\n"

func TestAnEditToAMergedSentenceStands(t *testing.T) {
	for _, edit := range [][2]string{{"a tune", "a hymn"}, {added, "Keep quiet.\n"}, {"fifty", "sixty"}} {
		u := settled(t).probe("1.0.1", with("Never sort more than forty", added+"Never sort more than fifty"))
		u.rebase()
		u.edit(edit[0], edit[1])
		edited := u.Text
		testenv.Equal(t, u.open(), "")
		testenv.Equal(t, u.first().Done, "edited")
		testenv.Equal(t, u.rebase().Text, edited)
	}
}

func TestARestoredOverrideHasItsFindingsBack(t *testing.T) {
	updated := with("Never sort more than forty", added+"Never sort more than fifty")
	for _, own := range []string{whole, with("forty", "six"), with("evening", "night"), with(rule, "Keep quiet.\n"+rule)} {
		u := newUser(t, own).probe("1.0.0", whole).accept().probe("1.0.1", updated)
		before := u.first()
		merged := u.rebase().Text
		u.Text = own
		testenv.Equal(t, u.first().Status, before.Status)
		testenv.Equal(t, u.first().New, before.New)
		testenv.Equal(t, u.rebase().Text, merged)
	}
}

func TestMergedTextThatTheBuildLacksIsAFinding(t *testing.T) {
	const own = "Wash your hands first.\n"
	u := newUser(t, with(first, first+own)).probe("1.0.0", whole).accept()
	u.probe("1.0.1", strings.Replace(with(first, first+own), rule, rule+added, 1)).rebase()
	u.probe("1.0.0", whole)
	testenv.Equal(t, u.open(), "review socks:1")
	testenv.Contains(t, u.first().Message, "downgrade from the merged 1.0.1")
	// The user had the other sentence before upstream did, so it stays.
	testenv.Equal(t, u.rebase().Text, with(first, first+own))
}

func TestACleanMergeLeavesAContestedPassageWhole(t *testing.T) {
	const old = "Use the red lamp here. Take the red chair there.\n\nOpen the red window now.\n"
	u := newUser(t, strings.Replace(old, "red lamp", "pink lamp", 1)).probe("1.0.0", old).accept()
	u.probe("1.0.1", strings.ReplaceAll(old, "red", "blue"))
	rebased := u.Rebase(u.last.Text, "", LeaveConflicts)
	testenv.Equal(t, rebased.Text, "Use the pink lamp here. Take the red chair there.\n\nOpen the blue window now.\n")
	testenv.Equal(t, len(rebased.ByHand), 2)
	u.Text, u.Merged = rebased.Text, rebased.Record
	testenv.Equal(t, u.open(), "review socks:1")
}
