package docs

import (
	"errors"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/docs/docpage"
)

// indexOf takes slugs and texts in turn. In a text, ' stands for a backtick.
func indexOf(slugsAndTexts ...string) Index {
	var listed []string
	var pages []Page
	for i := 0; i < len(slugsAndTexts); i += 2 {
		listed = append(listed, slugsAndTexts[i])
		pages = append(pages, Page{Slug: slugsAndTexts[i], Text: strings.ReplaceAll(slugsAndTexts[i+1], "'", "`")})
	}
	return New(listed).With(pages)
}

const table = "\n\n| Name | Description |\n| - | - |\n"

func TestEachRoleFindsItsOwnEntry(t *testing.T) {
	x := indexOf(
		"env-vars", "# Variables\n\n- '${TEA_DIR}': the caddy\n- 'TEA_DIR_OLD': the tin",
		"settings-reference", "# Keys"+table+"| 'pot' | Summary |\n\n### 'pot'\n\nThe pot.\n\n'''json\n{}\n'''\n\n### 'cup.maxSize'\n\nThe size.",
		"settings", "# Settings\n\n## Kettle settings"+table+"| 'lid.open' | The lid |",
		"cli-reference", "# Flags\n\n| Flag | Description | Example |\n| - | - | - |\n| '--pour <n>', '-p' | Pours | 'tea -p' |",
		"commands", "# Commands"+table+"| '/brew [leaf]' | Brews |",
		"tools-reference", "# Tools"+table+"| 'Stir' | Stirs. |\n\n## Stir tool behavior\n\nClockwise.\n\n## Limitations\n\nNone.",
		"hooks", "# Hooks\n\n## Handler fields"+table+"| 'timeout' | Of the hook |\n\n## PrePour\n\nFires first.\n\n"+
			"### PrePour input"+table+"| 'timeout' | Of the call |",
		"sub-agents", "# Agents\n\n## Frontmatter"+table+"| 'model' | Of the agent |",
		"skills", "# Skills\n\n## Other"+table+"| 'model' | No |\n\n## Front matter"+table+"| 'model' | Of the skill |",
	)
	for _, c := range []struct {
		role       Role
		name, want string
	}{
		{Variable, "TEA_DIR", "`${TEA_DIR}`: the caddy"},
		{Variable, "TEA", ""},
		{Key, "pot", "The pot."},
		{Key, "maxSize", "The size."},
		{Key, "kettle.lid.open", "The lid"},
		{Key, "urn.lid.open", ""},
		{Key, "hooks.timeout", "Of the hook"},
		{Flag, "--pour", "Pours"},
		{Command, "brew", "Brews"},
		{Tool, "Stir", "Stirs. Clockwise."},
		{Tool, "Limitations", ""},
		{HookEvent, "PrePour", "Fires first. `timeout`: Of the call"},
		{HookField, "timeout", "Of the call"},
		{AgentField, "model", "Of the agent"},
		{SkillField, "model", "Of the skill"},
	} {
		entry, _ := x.Entry(c.name, c.role)
		testenv.Equal(t, c.name+": "+entry.Text(), c.name+": "+c.want)
	}
}

func TestAMissingNameIsOnlyKnownToBeIfItsPagesWereRead(t *testing.T) {
	testenv.Fails(t, Index{}.Unread(Tool), "no page")
	x := New([]string{"tools-reference", "commands"})
	testenv.Fails(t, x.Unread(Tool), "not fetched")
	x = x.With([]Page{{Slug: "tools-reference", Err: errors.New("HTTP status 500")}, {Slug: "commands", Text: `Set TEA\_CUPS.`}})
	testenv.Fails(t, x.Unread(Tool), "tools-reference", "500")
	testenv.Must(t, x.Unread(Command))
	testenv.Equal(t, x.Mentions("TEA_CUPS"), true)
	testenv.Equal(t, x.Mentions("TEA_CUP"), false)
}

func TestANameIsRetiredOnlyByWordsOnItselfWithNoCondition(t *testing.T) {
	for description, want := range map[string]bool{
		"Removed in v1.2.3 and now a no-op":                        true,
		"[DEPRECATED] Names the pot":                               true,
		"Deprecated alias for '--pour'":                            true,
		"Names the pot. Claude Code no longer reads this variable": true,
		"Accepted for compatibility and has no effect":             true,
		"Names the pot. Has no effect on Windows":                  false,
		"Names the pot. Replaces the deprecated 'OLD_POT'":         false,
		"Lists leaves. A leaf that is in both lists is removed":    false,
	} {
		entry, _ := indexOf("env-vars", "# Variables"+table+"| 'TEA' | "+description+" |").Entry("TEA", Variable)
		_, byEntry := entry.Retired()
		if byText := IsRetired("TEA", entry.Text()); byEntry != want || byText != want {
			t.Errorf("%q: %v by its entry, %v by its text", description, byEntry, byText)
		}
	}
}

func TestEveryReaderOfAPageSharesItsParse(t *testing.T) {
	parsed := func(text string) *docpage.Page { return indexOf("tea", text).pages["tea"] }
	first := parsed("# Tea")
	testenv.Equal(t, parsed("# Tea") == first, true)
	testenv.Equal(t, parsed("# Milk").Blocks()[0].Text, "Milk")
}
