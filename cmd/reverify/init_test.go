package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"reverify/internal/config"
	"reverify/internal/dev/testenv"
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
