package main

import (
	"runtime"
	"testing"

	"reverify/internal/dev/testenv"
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
