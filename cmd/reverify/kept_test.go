package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

// userOn checks a real build against the saved docs and notes.
func userOn(t *testing.T, dir string) *user {
	u := newUser(t, dir)
	u.flags = []string{"--claude", testenv.RunnableBuild(t, "2.1.322"),
		"--docs", testenv.Data(t, "docs/2026-08-22"), "--changelog", testenv.Data(t, "changelog/2.1.353.md")}
	return u
}

// filesWithFindings runs, and lists the file of each finding's first place.
func (u *user) filesWithFindings() string {
	u.t.Helper()
	u.exec(program, append([]string{"run"}, u.flags...)...)
	var files []string
	for _, r := range u.report(0, "report").Results {
		if r.Status.IsFinding() {
			files = append(files, append(r.Places, reports.Place{File: r.ID})[0].File)
		}
	}
	return strings.Join(files, " ")
}

func agentWith(name, line string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: Helps\n%s\n---\nHelp.\n", name, line)
}

func TestRealASecondAgentWithAnAcceptedOddityIsRaised(t *testing.T) {
	u := userOn(t, t.TempDir())
	u.write("reverify.yaml", "")
	u.write("agents/one.md", agentWith("one", "efort: low"))
	testenv.Contains(t, u.filesWithFindings(), "agents/one.md")
	u.expect(0, "accept")
	testenv.Equal(t, u.filesWithFindings(), "")
	u.write("agents/two.md", agentWith("two", "efort: low"))
	raised := u.filesWithFindings()
	testenv.Contains(t, raised, "agents/two.md")
	testenv.Lacks(t, raised, "agents/one.md")
}

func TestRealTwoMachinesReopenNothingOfEachOther(t *testing.T) {
	shared := t.TempDir()
	testenv.Write(t, filepath.Join(shared, "reverify.yaml"), "setup: [., ~/.claude]\n")
	variables := map[string]string{"Explore": "BASH_MAX_TIMEOUT_MS", "Plan": "MCP_TIMEOUT"}
	var machines []*user
	for agent, variable := range variables {
		u := userOn(t, shared)
		testenv.Write(t, filepath.Join(u.home, ".claude/agents/mine.md"), agentWith(agent, "model: haiku"))
		testenv.Write(t, filepath.Join(u.home, ".claude/settings.json"), fmt.Sprintf(`{"env": {%q: "9000"}}`, variable))
		testenv.Contains(t, u.filesWithFindings(), "~/.claude/agents/mine.md")
		u.expect(0, "accept")
		machines = append(machines, u)
	}
	for _, u := range machines {
		testenv.Equal(t, u.filesWithFindings(), "")
		u.expect(0, "accept")
		testenv.Contains(t, u.read(baselineFile), "variable BASH_MAX_TIMEOUT_MS", "variable MCP_TIMEOUT")
	}
}

func TestRealAcceptingInOneProjectClosesAndReopensNothingInAnother(t *testing.T) {
	one := userOn(t, t.TempDir())
	other := *one
	other.dir = t.TempDir()
	testenv.Write(t, filepath.Join(one.home, ".claude/CLAUDE.md"), "Be brief.\n")
	for _, u := range []*user{one, &other} {
		u.write(".claude/agents/mine.md", agentWith("Explore", "model: haiku"))
		testenv.Contains(t, u.filesWithFindings(), ".claude/agents/mine.md")
		u.expect(0, "accept")
	}
	other.write(".claude/agents/mine.md", agentWith("finder", "model: haiku"))
	other.filesWithFindings()
	other.expect(0, "accept")
	testenv.Equal(t, one.filesWithFindings(), "")
}

func TestRealAMovedAliasIsShownOnceTheSettingsCanBeRead(t *testing.T) {
	u := userOn(t, t.TempDir())
	u.write("reverify.yaml", "")
	const settings = `{"model": "opus"}`
	u.write("settings.json", settings)
	testenv.Equal(t, u.filesWithFindings(), "")
	u.expect(0, "accept")
	u.flags[1] = testenv.RunnableBuild(t, "2.1.358")
	u.write("settings.json", settings[:9])
	u.filesWithFindings()
	u.expect(0, "accept")
	u.write("settings.json", settings)
	testenv.Contains(t, open(u.report(1, "run"), "probe"), "review probe alias.opus.model")
	u.expect(0, "accept")
	testenv.Equal(t, u.filesWithFindings(), "")
}
