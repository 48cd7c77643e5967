package english

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestValuesCompareByMeaning(t *testing.T) {
	for _, c := range []struct {
		claimed, found, unit string
		want                 bool
	}{
		{"25", "twenty-five", "", true},
		{"20", "twenty-five", "", false},
		{"1500000", "1.5 million", "", true},
		{"1M", "1,000,000", "", true},
		{"1000000", "1M", "", true},
		{"5m", "300 seconds", "", true},
		{"60 minutes", "an hour", "", true},
		{"10 minutes", "600000", "ms", true},
		{"10 minutes", "10", "", false},
		{"4 MB", "4 MiB", "", false},
		{"200", "200-line", "", true},
		{"1", "-1", "", false},
		{"true", "on", "", true},
		{"house blend", "the House blend.", "", true},
		{"Sencha 5", "Sencha 5.5", "", false},
	} {
		if SameAmount(c.claimed, c.found, c.unit) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestAssertedLeavesOutOtherTimesAndExamples(t *testing.T) {
	for text, want := range map[string]string{
		"It pours 8 cups":                            "It pours 8 cups",
		"Before v1.0.7, it poured 2 cups":            "",
		"It pours 8 cups; before v1.0.7, 2":          "It pours 8 cups",
		"It pours 8 cups, or 2 before v1.0.7":        "It pours 8 cups",
		"It pours 8 cups, up from 2":                 "It pours 8 cups",
		"It pours 8 cups (previously 2) at once":     "It pours 8 cups at once",
		"It pours 2 cups (before v1.0.7)":            "",
		"A leaf, such as Assam (default: Sencha)":    "A leaf (default: Sencha)",
		"It will pour 9 cups in a future release":    "",
		"Pass `--before v1.0.7` to pour the old way": "Pass `--before v1.0.7` to pour the old way",
	} {
		testenv.Equal(t, Asserted(text), want)
	}
}

func TestGainsHedge(t *testing.T) {
	for after, want := range map[string]bool{
		"It boils if full, unless it is cold": true,
		"It never boils if full":              true,
		"When full, it boils":                 false,
		"It boils if full, such as at noon":   false,
		"It boils a read-only pot if full":    false,
	} {
		if GainsHedge("It boils if full", after) != want {
			t.Errorf("%q: want %v", after, want)
		}
	}
}

func TestSplitPassesOverCodeAndBrackets(t *testing.T) {
	testenv.Equal(t, fmt.Sprintf("%q", Split("`a, b` (c, d), e or f", ", ", " or ")), `[{"" "`+"`a, b`"+` (c, d)"} {", " "e"} {" or " "f"}]`)
}

func TestAmountsAreNoModelsOrArticles(t *testing.T) {
	const text = "One pot on Opus 5.5 pours about 1,500 cups in a five-minute run"
	var got []string
	for _, amount := range Amounts(text) {
		got = append(got, amount.In(text))
	}
	testenv.Equal(t, strings.Join(got, "|"), "1,500|five-minute")
}

func TestWordingIgnoresOnlyMarkupAndPunctuation(t *testing.T) {
	const text = "It doesn't pour < 1,000 cups"
	for other, want := range map[string]bool{
		"it does not pour `<` 1000 cups.": true,
		"It doesn't pour > 1,000 cups":    false,
		"It doesn't pour < -1,000 cups":   false,
		"It doesn't pour < 1.000 cups":    false,
	} {
		testenv.Equal(t, Wording(text) == Wording(other), want)
	}
}
