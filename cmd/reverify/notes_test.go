package main

import (
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

const notesUpgrade = "## 1.0.1\n\n- Changed `TEA_CUPS` to count mugs\n\n## 1.0.0\n\n- Added `TEA_CUPS`\n"

func TestNotesStayDueWhileSettingsAreUnread(t *testing.T) {
	u := madeUpUser(t)
	u.flags = []string{"--only", "changelog", "--claude", "new.exe"}
	u.write("docs/en/changelog.md", notesUpgrade)
	u.write("claims.yaml", "claims: [{id: warm, kind: quote, text: warm the pot, page: tea}]\n")
	settings := u.read("settings.json")
	u.write("settings.json", "{")
	testenv.Equal(t, open(u.report(3, "run")), "unknown changelog settings")
	u.expect(0, "accept")
	u.write("settings.json", settings)
	testenv.Equal(t, open(u.report(1, "run")), "review changelog TEA_CUPS")
	u.expect(0, "accept")
	u.expect(0, "run")
}

func TestTheBuildsOwnNotesStandInForTheChangelog(t *testing.T) {
	u := madeUpUser(t)
	u.write("new.exe", madeUpBuild("1.0.2", bundled, notesUpgrade))
	report := u.report(1, "run", "--only", "changelog", "--claude", "new.exe", "--changelog", "missing.md")
	testenv.Equal(t, open(report), "review changelog TEA_CUPS\nunknown changelog embedded\nunknown changelog changelog")
	testenv.Equal(t, len(report.Notes), 1)
}

func TestRealChangelogLeadsWithTheUsersSettings(t *testing.T) {
	u := realUser(t)
	u.expect(0, "run", "--only", "changelog", "--claude", testenv.Build(t, "win32-x64", "2.1.200"))
	u.expect(0, "accept")
	report := u.report(1, "run", "--only", "changelog", "--claude", testenv.Build(t, "win32-x64", "2.1.240"))
	var first strings.Builder
	for _, note := range report.Notes[:15] {
		first.WriteString(note.Text)
	}
	testenv.Contains(t, first.String(), "MAX_CONCURRENT_SUBAGENTS", "workflowSizeGuideline", "SPAWN_DEPTH", "Claude Opus 5")
}
