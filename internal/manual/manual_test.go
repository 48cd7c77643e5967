package manual

import (
	"errors"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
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
		role       setup.Role
		name, want string
	}{
		{setup.Variable, "TEA_DIR", "`${TEA_DIR}`: the caddy"},
		{setup.Variable, "TEA", ""},
		{setup.Key, "pot", "The pot."},
		{setup.Key, "maxSize", "The size."},
		{setup.Key, "kettle.lid.open", "The lid"},
		{setup.Key, "urn.lid.open", ""},
		{setup.Key, "hooks.timeout", "Of the hook"},
		{setup.Flag, "--pour", "Pours"},
		{setup.Command, "brew", "Brews"},
		{setup.Tool, "Stir", "Stirs. Clockwise."},
		{setup.Tool, "Limitations", ""},
		{setup.HookEvent, "PrePour", "Fires first. `timeout`: Of the call"},
		{setup.HookField, "timeout", "Of the call"},
		{AgentField, "model", "Of the agent"},
		{SkillField, "model", "Of the skill"},
	} {
		entry, _ := x.Entry(c.name, c.role)
		testenv.Equal(t, c.name+": "+entry.Text(), c.name+": "+c.want)
	}
}

func TestAMissingNameIsOnlyKnownToBeIfItsPagesWereRead(t *testing.T) {
	testenv.Fails(t, Index{}.Unread(setup.Tool), "no page")
	x := New([]string{"tools-reference", "commands"})
	testenv.Fails(t, x.Unread(setup.Tool), "not fetched")
	x = x.With([]Page{{Slug: "tools-reference", Err: errors.New("HTTP status 500")}, {Slug: "commands", Text: `Set TEA\_CUPS.`}})
	testenv.Fails(t, x.Unread(setup.Tool), "tools-reference", "500")
	testenv.Must(t, x.Unread(setup.Command))
	testenv.Equal(t, x.Mentions("TEA_CUPS"), true)
	testenv.Equal(t, x.Mentions("TEA_CUP"), false)
}

func TestAKeyThatProseShortensIsOneNameWithItsSetting(t *testing.T) {
	names := Names(setup.Setup{Uses: []setup.Use{
		{Name: "maxSize", Role: setup.Key, File: "README.md"},
		{Name: "cup", Role: setup.Key, File: "settings.json", Binding: true},
		{Name: "cup.maxSize", Role: setup.Key, File: "settings.json", Binding: true},
	}})
	testenv.Equal(t, len(names), 2)
	testenv.Equal(t, names[0].IsParent, true)
	testenv.Equal(t, names[1].Uses[1].File, "README.md")
}
