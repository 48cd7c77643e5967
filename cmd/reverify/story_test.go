package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"reverify/extract"
	"reverify/internal/dev/testenv"
	"reverify/internal/session"
)

// install makes a real build the one on the user's PATH, and returns its path there.
func (u *user) install(version string) string {
	build := testenv.RunnableBuild(u.t, version)
	installed := filepath.Join(u.home, "bin", filepath.Base(build))
	testenv.Must(u.t, errors.Join(os.RemoveAll(installed), os.MkdirAll(filepath.Dir(installed), 0o755)))
	if runtime.GOOS == "windows" { // its installer copies the file
		return testenv.Write(u.t, installed, testenv.Read(u.t, build))
	}
	testenv.Must(u.t, os.Symlink(build, installed))
	return installed
}

// startSession fires the installed hook, and returns what it says. Outside Windows a real session fires it.
func (u *user) startSession(installed string) string {
	if runtime.GOOS == "windows" { // there the probe would end the review with the session
		return u.expect(0, "hook", "session-start", "--config", u.path("reverify.yaml")).stdout
	}
	// The hook goes through env, so that it runs as this user and is not ended with the rest of the sandbox.
	asUser, err := json.Marshal(slices.Concat([]string{"-i"}, u.env, []string{program}))
	testenv.Must(u.t, err)
	registered := strings.NewReplacer(
		strconv.Quote(program), `"/usr/bin/env"`,
		`"args": [`, `"args": `+strings.TrimSuffix(string(asUser), "]")+",",
	).Replace(testenv.Read(u.t, filepath.Join(u.home, ".claude", "settings.json")))
	script := session.Script{Steps: []session.Step{{Prompt: "hello"}}}
	script.Put(".claude/settings.json", registered)
	seen, err := session.New(installed, "", "").Start(u.t.Context(), script)
	testenv.Must(u.t, err)
	testenv.Equal(u.t, seen.Hooks[0].Outcome, "success")
	return seen.Hooks[0].Stdout
}

func TestRealStoryFromInitToAQuietRun(t *testing.T) {
	u := newUser(t, filepath.Join(t.TempDir(), "我的 ds"))
	testenv.Must(t, os.CopyFS(u.dir, os.DirFS(testenv.Data(t, "setups/ds-2.1.319"))))
	u.env = append(u.env, "PATHEXT=.EXE")
	notes := testenv.Write(t, filepath.Join(u.home, "notes.md"),
		strings.Replace(testenv.Read(t, testenv.Data(t, "changelog/2.1.353.md")), "## 2.1.353", "## 2.1.358\n\n- Made up\n\n## 2.1.353", 1))
	testenv.Contains(t, u.expect(0, "init").stdout, "9 agents", "--claude 2.1.319")
	u.write("reverify.yaml", u.read("reverify.yaml")+fmt.Sprintf("docs: %q\nchangelog: %q\n", testenv.Data(t, "docs/2026-08-22"), notes))
	u.install("2.1.322")
	u.expect(1, "run")
	u.expect(0, "accept")
	u.expect(0, "hook", "install")

	installed := u.install("2.1.358")
	var told string
	testenv.Eventually(t, "a session hears of the review", func() bool { told = u.startSession(installed); return told != "" })
	testenv.Contains(t, told, "Claude Code 2.1.358", "report.html")
	testenv.Contains(t, u.expect(2, "accept").stderr, "reverify report")
	testenv.Contains(t, u.expect(0, "report").stdout, "claude-opus-5-6", "agents/implementer.md:5", "Verify in batches", "from 20 to 64")

	testenv.Contains(t, u.exec(program, "fix", "--write").stderr, "0 conflicts", "left for you to write")
	testenv.Lacks(t, u.read(overrideFile), "capped at 16", extract.RunTimeValue)
	u.replace(overrideFile, "Concurrent agent() calls are capped at min(16, available CPUs - 2)",
		"agent() calls that run on this machine are capped at a few at a time")
	u.expect(1, "versions", "--write")
	u.expect(0, "accept", "--finish")
	testenv.Contains(t, u.read(overrideFile), "derived from the 2.1.267 bundled text and re-diffed against 2.1.358 on "+today())
	testenv.Equal(t, open(u.report(3, "run")), "unknown docs pending")

	_, entry, _ := strings.Cut(u.read("CHANGELOG.md"), "## 2.1.358 (")
	entry, _, _ = strings.Cut(entry, "<!-- reverify")
	testenv.Contains(t, entry, "last reviewed: 2.1.322", "7 places", "Merged: “Verify in batches", "claude-opus-5-6")
	testenv.Lacks(t, entry, "Next:", "`reverify", "Still open", "Not adopted")
	testenv.Equal(t, utf8.RuneCountInString(entry) <= 6000, true)
	testenv.Equal(t, u.startSession(installed), "")
}
