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

	"reverify/extract"
	"reverify/internal/dev/testenv"
	"reverify/internal/snapshot/probe"
)

const overrideFile = "skills/workflow-authoring/SKILL.md"

// realUser has examples/ds with the August docs, and made-up suites that print what the real ones do.
func realUser(t *testing.T) *user {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: puts pwsh on a scratch PATH with a shell script")
	}
	u := newUser(t, testenv.Setup(t))
	u.canRun("pwsh")
	u.write("hooks/tests/hook-tests.ps1", `1..59 | ForEach-Object { "[PASS] case${_}: got deny (expected deny)" }`)
	u.write("hooks/tests/hook-tests-adversarial.ps1", `1..71 | ForEach-Object { "[PASS] case${_}: got deny (expected deny)" }`)
	u.flags = []string{"--docs", testenv.Data(t, "docs/2026-08-22"), "--changelog", testenv.Data(t, "changelog/2.1.240.md")}
	return u
}

func TestRealStoryFromInitToAQuietRun(t *testing.T) {
	u := realUser(t)
	installed := filepath.Join(u.home, "bin", "claude")
	upgrade := func(version string) {
		testenv.Must(t, os.RemoveAll(installed))
		testenv.Must(t, os.Symlink(testenv.RunnableBuild(t, version), installed))
	}
	testenv.Must(t, errors.Join(os.Remove(u.path("reverify.yaml")), os.Remove(u.path("claims.yaml"))))
	u.write("CHANGELOG.md", "# Log\n\n## 2.1.319 (2026-11-09)\n\n- By hand.\n")
	u.write("upstream.md", "## 2.1.358\n\n- Made up\n\n## 2.1.322\n\n- Made up too\n")
	testenv.Contains(t, u.expect(0, "init").stdout, "--claude 2.1.319")
	u.write("reverify.yaml", u.read("reverify.yaml")+fmt.Sprintf("docs: %q\nchangelog: upstream.md\n", u.flags[1]))
	u.flags = nil
	upgrade("2.1.322")
	u.expect(1, "run")
	u.expect(0, "accept")
	u.expect(0, "hook", "install")

	upgrade("2.1.358")
	// The session is a real build against the stub. The hook goes through env, so that it runs as
	// this user, and is not ended with the rest of the sandbox.
	asUser, err := json.Marshal(slices.Concat([]string{"-i"}, u.env, []string{program}))
	testenv.Must(t, err)
	registered := strings.NewReplacer(strconv.Quote(program), `"/usr/bin/env"`, `"args": [`, `"args": `+strings.TrimSuffix(string(asUser), "]")+",").
		Replace(testenv.Read(t, filepath.Join(u.home, ".claude", "settings.json")))
	session := func() string {
		seen, err := probe.New(installed, "", "").Start(t.Context(), probe.Experiment{Prompt: "hello", Settings: []byte(registered)})
		testenv.Must(t, err)
		testenv.Equal(t, seen.Hooks[0].Outcome, "success")
		return seen.Hooks[0].Stdout
	}
	testenv.Contains(t, session(), "a review started")
	var page []string
	testenv.Eventually(t, "the report appears", func() bool {
		page, _ = filepath.Glob(filepath.Join(u.home, "cache", "runs", "*", "report.html"))
		return page != nil
	})
	testenv.Contains(t, testenv.Read(t, page[0]), "Verify in batches", "claude-opus-5-6")
	var told string
	testenv.Eventually(t, "a session hears of it", func() bool { told = session(); return told != "" })
	testenv.Contains(t, told, "2.1.358 ended with", page[0])

	testenv.Contains(t, u.expect(0, "rebase", "--write").stderr, "0 conflicts", "left for you to write")
	testenv.Lacks(t, u.read(overrideFile), "capped at 16", extract.RunTimeValue)
	u.replace(overrideFile, "Concurrent agent() calls are capped at min(16, available CPUs - 2)", "agent() calls that run on this machine are capped at a few at a time")
	testenv.Equal(t, open(u.report(1, "run", "--write-log"), "extract", "compare"), "")
	testenv.Contains(t, u.read("CHANGELOG.md"), "# Log\n\n## 2.1.358 (", "- By hand.")
	u.expect(0, "versions", "--write")
	testenv.Contains(t, u.read(overrideFile), "derived from the 2.1.267 bundled text and re-diffed against 2.1.358 on "+today())
	u.expect(0, "accept")
	u.expect(0, "run")
}
