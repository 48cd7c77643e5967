package main

import (
	"fmt"
	"path/filepath"
	"runtime"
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
	count := func(code int, words string) int {
		return strings.Count(fmt.Sprint(u.report(code, "run").Results), words)
	}
	testenv.Equal(t, count(0, "pass case "), 3)
	u.replace("settings.snippet.json", "enforce-agent", "enforce-agnet")
	testenv.Equal(t, count(1, "the hook crashed"), 3)
}

// settingsUser has one settings file, which the config names, and a real build.
func settingsUser(t *testing.T, config string) *user {
	u := newUser(t, filepath.Join(t.TempDir(), "我的 ds"))
	u.write("reverify.yaml", fmt.Sprintf("claude: %q\nsettings: [settings.json]\n%s", testenv.RunnableBuild(t, "2.1.358"), config))
	return u
}

func TestRealHookCasesCountTheSettingsAsTheBuildReadsThem(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: its hooks are for sh")
	}
	u := settingsUser(t, "hook_cases: [{name: a, tool: Agent, expect: blocked, reason: rule is it,\n"+
		"  input: {description: a, prompt: a, subagent_type: general-purpose}}]")
	u.flags = []string{"--only", "probe"}
	try := func(code int, hook, more string) string {
		u.write("settings.json", `{"env": {"RULE": "it's Plant3d", "ANTHROPIC_BASE_URL": "no-address"},
			"hooks": {"PreToolUse": [{"hooks": [{"type": "command", `+hook+`}]}]}`+more+`}`)
		report := u.expect(code, "run", "--format", "json").stdout
		testenv.Lacks(t, report, "Plant3d")
		return report
	}
	const script = `"printf '{\"decision\": \"block\", \"reason\": \"rule is %s\"}' \"$RULE\"; exit 1"`
	try(0, `"command": `+script, "")
	try(0, `"command": "/bin/sh", "args": ["-c", `+script+`]`, "")
	testenv.Contains(t, try(1, `"command": `+script, `, "disableAllHooks": true`), "ran no hook: `disableAllHooks`")
	testenv.Contains(t, try(1, `"command": `+script, `, "cleanupPeriodDays": 0`), "ran no hook: the build skips the whole file")
	testenv.Contains(t, try(3, `"command": "cmd.exe", "args": []`, ""), "cmd.exe belongs to another system")

	before := u.read("settings.json") + "// mine\n"
	u.write("settings.json", before)
	testenv.Contains(t, u.expect(2, "hook", "install", "--settings", "settings.json").stderr, "settings.json:2", "a comment")
	testenv.Equal(t, u.read("settings.json"), before)
}

func TestRealAgentsAndKeysAcrossAnUpgrade(t *testing.T) {
	u := settingsUser(t, "")
	u.write("settings.json", `{"modelSettings": {"us.anthropic.claude-opus-5-5": {"effortLevel": "xhigh"}}}`)
	u.write("agents/scout.md", "---\nname: scout\ndescription: Looks\nmodel: haiku\neffort: low\ntools: Read\n---\nLook.\n")
	u.write("p/.claude-plugin/plugin.json", `{"name": "p"}`)
	u.flags = []string{"--only", "probe,setup", "--claude", testenv.RunnableBuild(t, "2.1.282")}
	u.exec(program, append([]string{"run"}, u.flags...)...)
	u.expect(0, "accept")

	u.flags[3] = testenv.RunnableBuild(t, "2.1.358")
	testenv.Contains(t, u.expect(1, "run").stdout, "agents/scout.md:5", "now takes effect", "rename the key to `claude-opus-5-6`")
	u.replace("settings.json", "5-5", "5-6")
	u.expect(1, "run")
	u.expect(0, "accept")
	u.expect(0, "run")

	u.write("settings.local.json", `{"effortLevel": "low"}`)
	u.write("p/.claude-plugin/plugin.json", "{\"name\": \"p\",\n\"version\": 1}")
	testenv.Contains(t, u.expect(1, "run").stdout, "asks for effort xhigh, and the build sends low", "plugin.json:2")
}

func TestTheHookIsNotInstalledWhereItWouldNotRun(t *testing.T) {
	u := madeUpUser(t)
	for text, want := range map[string]string{`{"model": "opus",}`: "trailing comma", `{"disableAllHooks": true}`: "disableAllHooks"} {
		u.write("mine.json", text)
		testenv.Contains(t, u.expect(2, "hook", "install", "--settings", "mine.json").stderr, "mine.json:1", want)
		testenv.Equal(t, u.read("mine.json"), text)
	}
}
