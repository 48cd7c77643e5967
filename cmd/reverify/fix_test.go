package main

import (
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

const brokenGuards = "{\r\n" +
	`  "env": {"TEA_TOKEN": "made-up-1234567890abcdef"},` + "\r\n" +
	`  "permissions": {"deny": ["Write(docs/**)"],` + "\r\n" +
	`    "allow": ["Write(build/**)"]},` + "\r\n" +
	`  "hooks": {"PreToolUse": [{"matcher": "bash", "hooks": [{"type": "command", "command": "exit 2"}]}]}` + "\r\n}\r\n"

// inProject has no config, and stands in a project that a real build reads.
func inProject(t *testing.T, files map[string]string) *user {
	const version = "2.1.358"
	u, sources := newUser(t, t.TempDir()), t.TempDir()
	for name, text := range files {
		u.write(name, text)
	}
	testenv.Write(t, filepath.Join(sources, "changelog.md"), "## "+version+"\n\n- Poured\n")
	u.flags = []string{
		"--claude", testenv.RunnableBuild(t, version), "--docs", sources, "--changelog", filepath.Join(sources, "changelog.md"),
	}
	return u
}

func TestFixMendsOnlyWhatTheBuildProvesAndIsSafe(t *testing.T) {
	const settings, prose = ".claude/settings.json", "The alias `opus` resolves to Opus 5.5.\n"
	u := inProject(t, map[string]string{settings: brokenGuards, "CLAUDE.md": prose})
	var loosening string
	for _, result := range u.report(1, "run", "--only", "setup").Results {
		if result.Fix != nil && result.Fix.Loosens {
			loosening = result.ID
		}
	}

	shown := u.expect(0, "fix")
	testenv.Contains(t, shown.stdout, `+  "permissions": {"deny": ["Edit(docs/**)"],`, `"matcher": "Bash"`)
	testenv.Lacks(t, shown.stdout, "made-up-1234567890abcdef", "Edit(build/**)", "Opus")
	testenv.Contains(t, shown.stderr, "lets more calls through", "--prose")
	testenv.Equal(t, u.read(settings), brokenGuards)

	u.write(settings, brokenGuards+"\r\n")
	testenv.Contains(t, u.expect(1, "fix", "--write").stderr, "has changed since the run")
	u.write(settings, brokenGuards)

	u.expect(0, "fix", "--write")
	mended := strings.NewReplacer("Write(docs", "Edit(docs", `"bash"`, `"Bash"`).Replace(brokenGuards)
	testenv.Equal(t, u.read(settings)+u.read("CLAUDE.md"), mended+prose)

	u.expect(0, "fix", "--write", loosening)
	report := u.report(1, "run", "--only", "setup")
	testenv.Equal(t, len(report.Closed), 3)
	testenv.Equal(t, report.Closed[0].Done, "fixed")
	u.expect(0, "fix", "--write", "--prose")
	testenv.Contains(t, u.read(settings)+u.read("CLAUDE.md"), "Edit(build/**)", "Opus 5.6")
	u.expect(0, "run", "--only", "setup")
	testenv.Contains(t, u.expect(2, "fix", "no-such").stderr, `no finding "no-such"`)
}

func TestCheckReadsOnlyTheRepositoryAndKeepsNoRun(t *testing.T) {
	u := inProject(t, map[string]string{".claude/settings.json": `{"permissions": {"deny": ["Read(.env)"]}}`})
	testenv.Write(t, filepath.Join(u.home, ".claude", "settings.json"), `{"model": "opus",}`)
	u.expect(0, append([]string{"check"}, u.flags...)...)
	u.write(".claude/settings.json", `{"permissions": {"deny": ["Read(.env)",]}}`)
	testenv.Contains(t, u.expect(1, append([]string{"check"}, u.flags...)...).stdout, "trailing comma")
	u.expect(2, "report")
}

func TestATrailingCommaIsMendedThoughItHidesAnotherFault(t *testing.T) {
	const settings = ".claude/settings.json"
	for hidden, told := range map[string]string{`"deny": ["Write(docs/**)"]`: "Write", `"deny": 5`: "skips the whole file"} {
		u := inProject(t, map[string]string{settings: `{"permissions": {` + hidden + `,}}`})
		u.expect(1, "run", "--only", "setup")
		_, uncovered, _ := strings.Cut(u.expect(0, "fix", "--write").stderr, "That uncovers")
		testenv.Contains(t, uncovered, told, "`reverify run`")
		testenv.Equal(t, u.read(settings), `{"permissions": {`+hidden+`}}`)
	}
}

func TestAMisspeltKeyOfSettingsIsMended(t *testing.T) {
	const settings = ".claude/settings.json"
	u := inProject(t, map[string]string{settings: `{"outputStile": "default",` + "\n" + `"permissions": {"Deny": ["Read(.env)"]}}`})
	u.expect(1, "run", "--only", "setup")
	u.expect(0, "fix", "--write")
	testenv.Contains(t, u.read(settings), `"outputStyle"`, `"deny"`)
}

func TestSettingsThatWereNotReadStayUncheckedOnceAccepted(t *testing.T) {
	u := inProject(t, map[string]string{".claude/settings.json": strings.Repeat(`{"a":`, 200) + "1" + strings.Repeat("}", 200)})
	u.exec(program, append([]string{"run", "--only", "setup"}, u.flags...)...)
	u.expect(0, "accept")
	testenv.Contains(t, u.expect(3, "run", "--only", "setup").stdout, "nested more than")
}
