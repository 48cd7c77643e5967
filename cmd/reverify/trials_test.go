package main

import (
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestRealHookCasesGoThroughTheRegistration(t *testing.T) {
	u := realUser(t)
	u.flags = append(u.flags, "--claude", testenv.RunnableBuild(t, "2.1.358"), "--only", "probe")
	u.replace("settings.snippet.json", "powershell.exe", "pwsh")
	u.replace("settings.snippet.json", `\\hooks\\`, "/hooks/")
	u.write("hooks/enforce-agent-dispatch.ps1", `$call = [Console]::In.ReadToEnd() | ConvertFrom-Json
if ($call.tool_input.model) { exit 0 }
[Console]::Error.WriteLine('name a model'); exit 2`)
	testenv.Contains(t, u.expect(0, "run").stdout, "probe 4 of 4")
	u.replace("settings.snippet.json", "enforce-agent", "enforce-agnet")
	testenv.Equal(t, strings.Count(u.expect(1, "run").stdout, "the hook crashed"), 3)
}
