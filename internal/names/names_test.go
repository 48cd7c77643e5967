package names

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestANameIsFoundOnlyAsAWhole(t *testing.T) {
	for _, c := range []struct {
		text, name string
		want       bool
	}{
		{"runs on Opus 5.5", "Opus 5", false},
		{"runs on Opus 5.", "Opus 5", true},
		{"preload-skills", "reload-skills", false},
		{"--model-file", "--model", false},
		{"设置MAX_TURNS即可", "MAX_TURNS", true},
		{"MAX_TURNS_EVER or MAX_TURNS", "MAX_TURNS", true},
		{"see docs/vim/keys", "/vim", false},
		{"anything", "", false},
	} {
		if Has(c.text, c.name) != c.want {
			t.Errorf("Has(%q, %q) is not %t", c.text, c.name, c.want)
		}
	}
}

func TestModelsAreReadHoweverTheyAreSpelled(t *testing.T) {
	for text, want := range map[string]string{
		"claude-opus-5-10":                             "opus 5.10 claude-opus-5-10 <claude-opus-5-10>",
		"claude-opus-4-20250514":                       "opus 4 claude-opus-4-20250514 <claude-opus-4-20250514>",
		"us.anthropic.claude-haiku-4-5-20251001-v1:0":  "haiku 4.5 claude-haiku-4-5-20251001 <claude-haiku-4-5-20251001>",
		"claude-3-5-sonnet-latest":                     "sonnet 3.5 claude-3-5-sonnet <claude-3-5-sonnet>",
		"Use Claude 3.5 Sonnet.":                       "sonnet 3.5 claude-3-5-sonnet <Claude 3.5 Sonnet>",
		"用Opus5.5或 Sonnet-4.5。":                        "opus 5.5 claude-opus-5-5 <Opus5.5>; sonnet 4.5 claude-sonnet-4-5 <Sonnet-4.5>",
		"Claude Opus 5.10, then Claude Ballad 1":       "opus 5.10 claude-opus-5-10 <Opus 5.10>; ballad 1 claude-ballad-1 <Ballad 1>",
		"Limerick 2 is new":                            "limerick 2 claude-limerick-2 <Limerick 2>",
		"Claude Code 2.1, claude-code-2, Claude 4 Now": "",
		"sonnet 0.5, Opus 50%, Opus 2.1.358, Ballad 1": "",
	} {
		var got []string
		for _, m := range FamiliesOf("claude-limerick-2").Models(text) {
			got = append(got, fmt.Sprintf("%s %s %s <%s>", m.Family, m.Version, m.Name, text[m.Start:m.End]))
		}
		testenv.Equal(t, strings.Join(got, "; "), want)
	}
}

func TestVersionsCompareByNumber(t *testing.T) {
	tenth, _ := ParseModel("claude-opus-5-10[1m]")
	ninth, _ := ParseModel("claude-opus-5-9@20260101")
	testenv.Equal(t, tenth.Compare(ninth.Model), 1)
	testenv.Equal(t, Model{"opus", "5"}.Compare(ninth.Model), -1)
	testenv.Equal(t, tenth.Spoken(), "Opus 5.10")
}

func TestANameIsSpelledAsItIsKnown(t *testing.T) {
	for name, want := range map[string]string{"web_fetch": "WebFetch", "read": "read", "READ": "Read", "Reed": "", "": ""} {
		if got := Spelled(name, []string{"WebFetch", "Read", "read"}); got != want {
			t.Errorf("%q is spelled %q, want %q", name, got, want)
		}
	}
}
