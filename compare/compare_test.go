package compare

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reverify/internal/dev/testenv"
)

func TestDiffReportsWholeSentences(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		want          [][2]string
	}{
		"white space":   {"One.  Two.\n", "One. Two.", nil},
		"rewrapped":     {"A long line that\ngoes on. Next.", "A long line that goes on. Next.", nil},
		"one word":      {"Keep this. Use a red pen. Keep that.", "Keep this. Use a blue pen. Keep that.", [][2]string{{"Use a red pen.", "Use a blue pen."}}},
		"new paragraph": {"First.\n\nLast.", "First.\n\nNew one. New two.\n\nLast.", [][2]string{{"", "New one. New two."}}},
		"removed":       {"First. Gone now. Last.", "First. Last.", [][2]string{{"Gone now.", ""}}},
		"version":       {"Since 2.1.3 use e.g. Foo here.", "Since 2.1.4 use e.g. Foo here.", [][2]string{{"Since 2.1.3 use e.g. Foo here.", "Since 2.1.4 use e.g. Foo here."}}},
		"Chinese":       {"第一句。默认八个助手。", "第一句。默认十个助手。", [][2]string{{"默认八个助手。", "默认十个助手。"}}},
	} {
		var got [][2]string
		for _, change := range Diff(c.before, c.after) {
			got = append(got, [2]string{change.Old, change.New})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

const base = "Start here. Paint the old fence with a wide brush. Wash up.\n"

func TestThreeWayAndMerge(t *testing.T) {
	updated := "Start here. Paint the new fence with a wide brush. Wash up.\n"
	for name, c := range map[string]struct {
		updated, override string
		relation          Relation
		merged            string
	}{
		"mirrored":             {updated, "Mine.\n\n" + base, Adopt, "Mine.\n\n" + updated},
		"already has":          {updated, updated + "Mine.\n", Present, updated + "Mine.\n"},
		"other words":          {updated, strings.Replace(base, "wide", "soft", 1), Conflict, strings.Replace(updated, "wide", "soft", 1)},
		"has it among its own": {updated, strings.Replace(updated, "wide", "soft", 1), Present, strings.Replace(updated, "wide", "soft", 1)},
		"same words": {updated, strings.Replace(base, "old", "back", 1), Conflict,
			"<<<<<<< override\n" + strings.Replace(base, "old", "back", 1) + "=======\n" + updated + ">>>>>>> upstream\n"},
		"left out":           {updated, "Start here. Wash up.\n", Conflict, "<<<<<<< override\nStart here. Wash up.\n=======\n" + updated + ">>>>>>> upstream\n"},
		"cut short upstream": {"Start here. Paint the old fence. Wash up.\n", base, Adopt, "Start here. Paint the old fence. Wash up.\n"},
		"added beside an edit": {base + "Then rest.\n", strings.Replace(base, "Wash up.", "Wash up well.", 1), Adopt,
			strings.Replace(base, "Wash up.", "Wash up well.", 1) + "Then rest.\n"},
		"added and edited": {base + "Then rest for an hour in the shade.\n", base + "Then rest for an hour in the sun.\n", Conflict,
			base + "<<<<<<< override\nThen rest for an hour in the sun.\n=======\nThen rest for an hour in the shade.\n>>>>>>> upstream\n"},
		"removed on both sides": {"Start here. Wash up.\n", "Start here. Wash up. Mine.\n", Present, "Start here. Wash up. Mine.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			changes := ThreeWay(base, c.updated, c.override)
			if len(changes) != 1 {
				t.Fatalf("changes: %+v", changes)
			}
			testenv.Equal(t, changes[0].Relation, c.relation)
			merged := Merge(base, c.updated, c.override, nil)
			testenv.Equal(t, merged.Text, c.merged)
			testenv.Equal(t, merged.Conflicts > 0, ConflictMarker(merged.Text) > 0)
		})
	}
}

func TestAChangeFollowsASentenceThatTheOverrideMoved(t *testing.T) {
	const head, rule, rest = "Start here. ", "Paint the old fence with a wide brush. ", "Wash up. Sweep the yard. Go home.\n"
	reworded, edited := strings.Replace(rule, "old", "new", 1), strings.Replace(rule, "wide", "soft", 1)
	for name, c := range map[string]struct {
		base, updated, override string
		relation                Relation
	}{
		"removed":            {head + rule + rest, head + rest, head + rest + rule, Conflict},
		"removed and edited": {head + rule + rest, head + rest, head + rest + edited, Conflict},
		"reworded":           {head + rule + rest, head + reworded + rest, head + rest + rule, Conflict},
		"reworded already":   {head + rule + rest, head + reworded + rest, head + rest + reworded, Present},
		"added already":      {head + rest, head + rule + rest, head + rest + rule, Present},
		"added and edited":   {head + rest, head + rule + rest, head + rest + edited, Conflict},
	} {
		t.Run(name, func(t *testing.T) {
			change := ThreeWay(c.base, c.updated, c.override)[0]
			testenv.Equal(t, change.Relation, c.relation)
			testenv.Equal(t, change.Moved, c.relation == Conflict)
			testenv.Equal(t, change.OverrideLine, 2)
			testenv.Equal(t, Merge(c.base, c.updated, c.override, nil).Text, c.override)
		})
	}
}

func TestMergeLeavesOutHeldChanges(t *testing.T) {
	updated := "Start there. Paint the new fence with a wide brush. Wash up.\n"
	merged := Merge(base, updated, base, func(u Upstream) bool { return strings.Contains(u.New, "fence") })
	testenv.Equal(t, merged.Text, "Start there. Paint the old fence with a wide brush. Wash up.\n")
	testenv.Equal(t, len(merged.Held), 1)
}

func TestUnderlinedHeadingIsNoConflictMarker(t *testing.T) {
	testenv.Equal(t, ConflictMarker("Heading\n=======\n"), 0)
	testenv.Equal(t, ConflictMarker("a\r\n>>>>>>> theirs\r\n"), 2)
}

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	os.Exit(m.Run())
}

var anyText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"red ", "blue ", "fence", "Paint ", "it. ", ".", "\n", "\n\n", "  ", "- ", "`", "默认", "。", "2.1.3 ", "\xff",
}), 0, 40), func(parts []string) string { return strings.Join(parts, "") })

func TestADiffRebuildsBothSides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := anyText.Draw(t, "before"), anyText.Draw(t, "after")
		var old, updated, oldLinks, newLinks string
		for _, span := range Words(before, after) {
			old, updated = old+span.Old, updated+span.New
		}
		for _, l := range align(before, after) {
			oldLinks, newLinks = oldLinks+before[l.oldStart:l.oldEnd], newLinks+after[l.newStart:l.newEnd]
		}
		if old != before || updated != after || oldLinks != before || newLinks != after {
			t.Fatalf("rebuilt %q, %q, %q and %q", old, updated, oldLinks, newLinks)
		}
	})
}

func TestAMergeWithOneSideUnchangedIsTheOtherSide(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, other := anyText.Draw(t, "base"), anyText.Draw(t, "other")
		for name, sides := range map[string][2]string{"upstream": {other, base}, "override": {base, other}, "both alike": {other, other}} {
			if got := Merge(base, sides[0], sides[1], nil); got.Text != other || got.Conflicts > 0 {
				t.Fatalf("%s changed: got %q", name, got.Text)
			}
		}
	})
}

func FuzzMerge(f *testing.F) {
	f.Add(base, "Start there. Wash up.", "Mine. "+base)
	f.Fuzz(func(t *testing.T, base, updated, override string) {
		testenv.Equal(t, Merge(base, updated, base, nil).Text, updated)
		if merged := Merge(base, updated, override, nil); merged.Conflicts > 0 && ConflictMarker(merged.Text) == 0 {
			t.Errorf("a conflict has no markers: %q", merged.Text)
		}
	})
}
