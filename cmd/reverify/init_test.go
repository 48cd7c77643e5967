package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"

	"reverify/internal/config"
	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
)

func TestWithNoConfigTheClaudeFolderIsChecked(t *testing.T) {
	u := newUser(t, t.TempDir())
	testenv.Write(t, filepath.Join(u.home, ".claude", "skills", "workflow-authoring", "SKILL.md"), bundled+" Mine.")
	testenv.Write(t, filepath.Join(u.home, ".claude", "skills", "my-own", "SKILL.md"), "Not an override.")
	testenv.Contains(t, u.expect(3, "run", "--only", "compare").stdout, "no Claude Code binary", "--claude PATH")
	testenv.Write(t, filepath.Join(u.home, ".local", "bin", "claude.exe"), madeUpBuild("1.0.0", bundled))
	testenv.Equal(t, open(u.report(1, "run", "--only", "compare")), "review compare workflow-authoring:1")
	u.expect(0, "accept")
	u.expect(0, "run", "--only", "compare")
}

func TestInitRecognisesASetup(t *testing.T) {
	u := newUser(t, t.TempDir())
	for name, text := range map[string]string{
		"skills/workflow-authoring/SKILL.md": "Derived from 1.0.2 and re-diffed against 1.0.7 on 2030-01-01.",
		"skills/tidy/SKILL.md":               "An override of the bundled skill.", "skills/mine/SKILL.md": "Mine.",
		"hooks/guard.ps1": "", "hooks/tests/hook tests.ps1": "$hook = $env:HOOK_UNDER_TEST", "hooks/tests/fixtures/test.ps1": "",
		"settings.snippet.json": "{}", "README.md": "Claude Code version: 1.0.7",
	} {
		u.write("ds/"+name, text)
	}
	testenv.Contains(t, u.expect(0, "init", "ds").stdout, "2 overrides, 1 suite, 1 settings file, 2 version lines", "reverify run --claude 1.0.7")
	c, err := config.Load(u.path("ds/reverify.yaml"))
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprintf("%q %v", c.Suites[0].Run, c.Suites[0].Env), `["pwsh" "-NoProfile" "-File" "hooks/tests/hook tests.ps1"] map[HOOK_UNDER_TEST:hooks/guard.ps1]`)
	testenv.Equal(t, c.Versions[1].Pattern, "re-diffed against {version} on {date}")
	testenv.Contains(t, u.expect(2, "init", "ds").stderr, "already exists")
}

func TestInitSaysWhatItFoundAndOffersTheMachinesSettings(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.write("agents/a.md", "---\nname: a\n---\n")
	u.write("hooks/run-tests.sh", "")
	u.write("settings.json", `{"hooks": {"Stop": [{"hooks": [{"command": "~/.claude/hooks/run-tests.sh"}]}]}}`)
	testenv.Write(t, filepath.Join(u.home, ".claude", "settings.json"), "{}")
	said := u.expect(0, "init").stdout
	testenv.Contains(t, said, "(user): 1 settings file, 1 agent, 1 hook, 1 script.", "is user, as its settings lie at the top", "its own settings in ~/.claude")
	testenv.Lacks(t, said, "suite")
	u.replace("reverify.yaml", "# - ~", "- ~")
	c, err := config.Load(u.path("reverify.yaml"))
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(c.Setup), "[{. user} {~/.claude }]")
	testenv.Lacks(t, u.expect(0, "init", filepath.Join(u.home, ".claude")).stdout, "its own settings")
}

func TestWithNoConfigTheWholeSetupIsCheckedAndAnOddityCanBeKept(t *testing.T) {
	const token = "planted-token"
	u := newUser(t, t.TempDir())
	u.observesAfresh() // all that this run caches is searched below
	own := func(name, text string) { testenv.Write(t, filepath.Join(u.home, ".claude", name), text) }
	own("settings.json", `{"env": {"CLAUDE_CODE_GONE": "1", "API_KEY": "`+token+`"},
		"hooks": {"Stop": [{"hooks": [{"command": "sh ~/.claude/hooks/ring.sh `+token+`"}]}]}}`)
	own(".credentials.json", token)
	u.write("build.exe", madeUpBuild("1.0.0", bundled, "Bash", "PreToolUse", "permissions", "hooks", "Stop"))
	u.flags = []string{"--only", "setup", "--no-probe", "--offline", "--claude", u.path("build.exe")}
	testenv.Equal(t, open(u.report(1, "run")), "fail setup script-missing:ring.sh\nreview setup variable-name:CLAUDE_CODE_GONE")
	u.expect(0, "accept")
	testenv.Equal(t, open(u.report(1, "run")), "fail setup script-missing:ring.sh")
	own("hooks/ring.sh", "")
	testenv.Lacks(t, u.expect(0, "run", "--format", "html").stdout, token)
	for _, dir := range []string{filepath.Join(u.home, "cache"), filepath.Join(u.home, ".claude", ".reverify")} {
		testenv.Must(t, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				testenv.Lacks(t, testenv.Read(t, name), token)
			}
			return err
		}))
	}
}

func TestInitWritesAScopeOnlyWhereItIsKnown(t *testing.T) {
	for settings, want := range map[string]string{
		`{"statusLine": {"command": "~/.claude/line.sh"}}`: "[{. project} {.claude user}]",
		"{}": "[{. project} {.claude }]",
	} {
		u := newUser(t, t.TempDir())
		for name, text := range map[string]string{".claude/settings.json": settings, ".claude/line.sh": "", ".zshrc": "", "CLAUDE.md": ""} {
			u.write(name, text)
		}
		testenv.Contains(t, u.expect(0, "init").stdout, "The scope of .claude ")
		c, err := config.Load(u.path("reverify.yaml"))
		testenv.Must(t, err)
		slices.SortFunc(c.Setup, func(a, b config.Folder) int { return len(a.Path) - len(b.Path) })
		testenv.Equal(t, fmt.Sprint(c.Setup), want)
		t.Setenv("CLAUDE_CONFIG_DIR", u.path("none"))
		t.Setenv("REVERIFY_MANAGED", u.path("none"))
		testenv.Equal(t, setup.Read(c.SetupSources(nil)).Settings[0].Scope, setup.UserScope)
	}
}
