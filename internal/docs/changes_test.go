package docs

import "testing"

func TestAChangedFactIsToldByItsKind(t *testing.T) {
	for _, c := range [][3]string{
		{"Cups (default: 8)", "How much to pour. Defaults to `12`", "changed a default from 8 to 12"},
		{"Stirs the pot. Off by default", "Stirs the pot. Default: `true`", "changed a default from off to true"},
		{`The leaf (choices: "green", "black", default: "green")`, `The leaf (choices: "green", "black", default: "black")`,
			"changed a default from green to black"},
		{"Stirs the pot (default: false)", "Stirs the pot (default: true)", "changed a default from false to true"},
		{"Stirs the pot. Default true for clay pots.", "Stirs the pot. Default false for clay pots.", "reversed a statement"},
		{"Steeps for 1.5 minutes", "Steeps for 15 minutes", "changed a figure from 1.5 minutes to 15 minutes"},
		{"Steeps for 5 minutes", "Steeps for 5 seconds", "changed a figure from 5 minutes to 5 seconds"},
		{"Pours up to three cups", "Pours up to 4 cups. Before v1.0.5, it poured three", "changed a figure from three to 4"},
		{"Values: `weak`, `fair` or `stewed`", "Values: `weak` or `fair`", "stopped listing stewed"},
		{"Set to `1` to hide the `/pour` command", "Set to `1` to hide the `/serve` command", "replaced /pour with /serve"},
		{"The pot is warmed first", "The pot isn't warmed first", "reversed a statement"},
		{"Milk goes in before the tea", "Milk goes in after the tea", "reversed a statement"},
		{"Warms the pot", "Warms the pot only when it is clay", "changed where it applies"},
		{"Warms the pot (Linux only)", "Warms the pot", "changed where it applies"},
		{"Warms the pot", "Warms the pot. Ignored in project settings", "changed where it applies"},
		{"Warms the pot", "Deprecated. Warms the pot", "marked it as deprecated or removed"},
		{"Warms the pot", "Claude Code no longer reads this variable", "marked it as deprecated or removed"},
	} {
		change, isChanged := ChangedFact("TEA", c[0], c[1])
		if !isChanged || change.String() != c[2] {
			t.Errorf("%q to %q: %v", c[0], c[1], change)
		}
	}
}

func TestRewordingChangesNoFact(t *testing.T) {
	for _, c := range [][2]string{
		{"Cups (default: 8)", "How many cups to pour. Defaults to eight"},
		{"Steeps for 5 minutes", "Steeps for 300 seconds"},
		{"Steep time (default: `300000`)", "Steep time. Default: 5 minutes"},
		{"Stirs the pot. On by default", "Stirs the pot. Default: `true`"},
		{"A size, for example `20`", "A size, for example `30`"},
		{"A size (e.g. 20)", "A size (e.g. 30)"},
		{"The urn. Defaults to `{TOWN}.urn`", "The urn. Defaults to `{place}.urn`"},
		{"Uses Opus 4.6 to pour", "Uses Opus 4.7 to pour"},
		{"Values: `weak` or `fair`", "Values: `weak`, `fair` or `stewed`"},
		{"Warms the pot", "Warms the pot. Requires Claude Code v1.0.5 or later"},
		{"Warms the pot", "Warms the pot. Before v0.9.0, it was removed from the stove"},
		{"Warms the pot, not just the cups", "Warms the pot, not only the cups"},
		{"Lists leaves", "Lists leaves. A leaf that is in both lists is removed."},
		{"Deprecated. Warms the pot", "Deprecated: use `POT`. Warms the pot"},
	} {
		if change, isChanged := ChangedFact("TEA", c[0], c[1]); isChanged {
			t.Errorf("%q to %q: %v", c[0], c[1], change)
		}
	}
}
