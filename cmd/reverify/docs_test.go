package main

import (
	"testing"

	"reverify/internal/dev/testenv"
)

// withUsualPages gives the made-up docs the pages that list variables and keys.
func withUsualPages(u *user) {
	u.write("docs/llms.txt", u.read("docs/llms.txt")+"- [Variables](/docs/en/env-vars.md)\n- [Settings](/docs/en/settings.md)\n")
	u.write("docs/en/env-vars.md", "# Variables\n\n| Name | Use |\n| - | - |\n| `TEA_HEAT` | Degrees (default: 80) |\n")
	u.write("docs/en/settings.md", "# Settings\n\n| Key | Use |\n| - | - |\n| `env` | Variables for every session |\n")
}

func TestOnlyAffectedPagesAreFetchedUntilAFactMoves(t *testing.T) {
	u := madeUpUser(t)
	withUsualPages(u)
	asked := u.serve()
	u.expect(1, "run", "--claude", "new.exe")
	testenv.Equal(t, asked(), "changelog.md env-vars.md llms.txt settings.md tea.md")
	u.expect(0, "run", "--offline")
	testenv.Equal(t, asked(), "")
	u.write("docs/en/jugs.md", "# Jugs\n\n### `TEA_CUPS`\n\nCups.\n\n* **Default**: `8`\n")
	u.replace("docs/en/tea.md", "TEA_CUPS", "TEA_MUGS")
	testenv.Contains(t, u.expect(0, "run").stdout, "now on jugs")
	testenv.Equal(t, asked(), "changelog.md env-vars.md jugs.md llms.txt pots.md settings.md tea.md")
}

func TestABadAnswerIsUnknownAndNeverAnAbsence(t *testing.T) {
	u := madeUpUser(t)
	u.serve()
	u.expect(0, "run")
	u.write("docs/en/tea.md", u.read("docs/en/pots.md"))
	testenv.Equal(t, open(u.report(3, "run")), "unknown docs variable TEA_CUPS\nunknown docs tea\nunknown claims cups\nunknown claims warm")
	u.write("docs/llms.txt", "<!doctype html><html></html>")
	testenv.Equal(t, open(u.report(3, "run")), "unknown docs index\nunknown claims cups\nunknown claims warm")
	u.expect(0, "run", "--offline")
}

func TestAChangedDefaultPointsAtItsLineWithNoClaimUntilItIsAccepted(t *testing.T) {
	u := madeUpUser(t)
	withUsualPages(u)
	u.write("settings.json", "{\"env\": {\n\"TEA_CUPS\": \"4\",\n\"TEA_HEAT\": \"70\"}}")
	u.expect(0, "run")
	u.expect(0, "accept")
	u.replace("docs/en/env-vars.md", "80", "95")
	testenv.Contains(t, u.expect(1, "run").stdout, "settings.json:3", "TEA_HEAT changed a default from 80 to 95")
	u.expect(0, "accept")
	u.expect(0, "run")
}

func TestAcceptingKeepsTheEntriesOfNamesThatTheRunDidNotSee(t *testing.T) {
	const heat = `{"env": {"TEA_HEAT": "70"}}`
	for name, c := range map[string]struct {
		settings string
		exit     int
	}{"another machine": {`{"env": {"TEA_CUPS": "4"}}`, 0}, "an unreadable file": {"\x00\x01\x02\x03\x04", 3}} {
		t.Run(name, func(t *testing.T) {
			u := madeUpUser(t)
			withUsualPages(u)
			u.write("settings.json", heat)
			u.expect(0, "run")
			u.expect(0, "accept")
			u.write("settings.json", c.settings)
			u.replace("docs/en/env-vars.md", "80", "95")
			u.expect(c.exit, "run")
			u.expect(0, "accept")
			u.write("settings.json", heat)
			testenv.Contains(t, u.expect(1, "run").stdout, "TEA_HEAT changed a default from 80 to 95")
		})
	}
}
