package main

import (
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestRealChangelogLeadsWithTheUsersSettings(t *testing.T) {
	u := realUser(t)
	u.expect(0, "run", "--only", "changelog", "--claude", testenv.Build(t, "win32-x64", "2.1.200"))
	u.expect(0, "accept")
	text := u.expect(1, "run", "--only", "changelog", "--claude", testenv.Build(t, "win32-x64", "2.1.240")).stdout
	lines := strings.Split(text, "\n")
	testenv.Contains(t, strings.Join(lines[:13], "\n"), "MAX_CONCURRENT_SUBAGENTS", "workflowSizeGuideline", "SPAWN_DEPTH")
	testenv.Equal(t, len(lines) < 50, true)
}
