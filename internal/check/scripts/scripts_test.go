package scripts

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

var build = snapshot.Snapshot{
	HookFields: map[string][]string{
		"PreToolUse": {"cwd", "session_id", "tool_input", "tool_name"}, "UserPromptSubmit": {"cwd", "prompt"},
	},
	Tools: map[string]map[string][]string{
		"Bash": {"command": nil}, "Edit": {"file_path": nil, "new_string": nil},
	},
	HookVariables: []string{"CLAUDE_PROJECT_DIR"},
	HookToolNames: map[string]string{"Task": "Agent"},
}

// checked judges an installed Claude folder. Its files are executable unless their names start with "plain".
func checked(t *testing.T, settings string, files map[string]string) []reports.Result {
	t.Helper()
	home := filepath.Join(t.TempDir(), "my home")
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	dir := filepath.Join(home, ".claude")
	testenv.Write(t, filepath.Join(dir, "settings.json"), settings)
	for name, text := range files {
		mode := map[bool]os.FileMode{true: 0o600, false: 0o700}[strings.HasPrefix(name, "plain")]
		testenv.Must(t, os.Chmod(testenv.Write(t, filepath.Join(dir, "hooks", name), text), mode))
	}
	user := setup.Read(setup.Sources{Folders: []setup.Source{{Name: ".", Path: dir}}})
	return Check(user, Known{Build: &build, Documents: func(string, setup.Role) bool { return false }})
}

func hook(event, matcher, handler string) string {
	return fmt.Sprintf(`{"hooks": {%q: [{"matcher": %q, "hooks": [{"type": "command", %s}]}]}}`, event, matcher, handler)
}

func command(text string) string { return fmt.Sprintf(`"command": %q`, text) }

func findings(results []reports.Result) string {
	var found []string
	for _, result := range results {
		if result.Status.IsFinding() {
			found = append(found, fmt.Sprint(result.Status, " ", result.ID, "@", result.Places[0].Line))
		}
	}
	return strings.Join(found, ", ")
}

var startable = map[string]string{
	"ok.sh": "#!/bin/sh\n", "a b.sh": "#!/bin/sh\n", "plain.sh": "#!/bin/sh\n", "crlf.sh": "#!/bin/sh\r\n",
	"crlf.py": "#!/usr/bin/env python3\r\n", "bare.py": "import sys\n",
}

func TestEveryScriptThatACommandStartsIsFollowed(t *testing.T) {
	cases := map[string]string{
		command("cd ~/.claude/hooks && sh ok.sh"):                        "",
		command("echo see ~/.claude/hooks/gone.sh"):                      "",
		command(`sh ~/.claude/hooks/a\ b.sh`):                            "",
		command(`bash -c '~/.claude/hooks/ok.sh'`):                       "",
		command(`"$HOME"/.claude/hooks/ok.sh`):                           "",
		command(`sh ~/.claude/hooks/plain.sh`):                           "",
		command(`uv run ~/.claude/hooks/bare.py`):                        "",
		command(`python3 ~/.claude/hooks/crlf.py`):                       "",
		command(`[ -x ~/gone.sh ] && ~/gone.sh`):                         "",
		command(`& "$env:USERPROFILE\.claude\hooks\ok.sh"`):              "",
		`"command": "sh", "args": ["-c", "~/.claude/hooks/ok.sh"]`:       "",
		command("cd ~/.claude/hooks && sh gone.sh"):                      "fail script-missing:gone.sh@1",
		command("sh ~/.claude/hooks/ok.sh && uv run ~/.claude/gone.py"):  "fail script-missing:gone.py@1",
		command(`pwsh -File "$env:USERPROFILE\.claude\gone.ps1"`):        "fail script-missing:gone.ps1@1",
		command(`sh '~/.claude/hooks/ok.sh'`):                            "fail script-unexpanded:ok.sh@1",
		command(`sh '$HOME/.claude/hooks/ok.sh'`):                        "fail script-unexpanded:ok.sh@1",
		command(`sh "%USERPROFILE%\.claude\hooks\ok.sh"`):                "fail script-unexpanded:ok.sh@1",
		`"command": "sh", "args": [` + "\n" + `"~/.claude/hooks/ok.sh"]`: "fail script-unexpanded:ok.sh@2",
		command(`sh $HOME/.claude/hooks/ok.sh`):                          "review script-split:ok.sh@1",
		command(`sh hooks/ok.sh`):                                        "review script-relative:ok.sh@1",
		command(`sh C:\Users\me\.claude\hooks\ok.sh`):                    "review script-backslashes:ok.sh@1",
	}
	if runtime.GOOS != "windows" {
		cases[command("~/.claude/hooks/plain.sh")] = "fail script-not-executable:plain.sh@1"
		cases[command("~/.claude/hooks/crlf.py")] = "fail script-crlf:crlf.py@1"
		cases[command("bash ~/.claude/hooks/crlf.sh")] = "fail script-crlf:crlf.sh@1"
		cases[command("~/.claude/hooks/bare.py")] = "fail script-no-interpreter:bare.py@1"
	}
	for handler, want := range cases {
		testenv.Equal(t, handler+findings(checked(t, hook("Stop", "", handler), startable)), handler+want)
	}
}

func TestTheStatusLineAndHelpersAreStartedLikeHooks(t *testing.T) {
	results := checked(t, `{"statusLine": {"command": "~/.claude/gone.sh"}, "apiKeyHelper": "~/key.sh"}`, nil)
	testenv.Equal(t, findings(results), "fail script-missing:gone.sh@1, fail script-missing:key.sh@1")
	testenv.Contains(t, results[0].Message, "`statusLine` runs")
}

func TestTheFixOfAQuotedTildeEndsTheFinding(t *testing.T) {
	for _, text := range []string{`sh '~/.claude/hooks/a b.sh'`, `sh "~/.claude/hooks/ok.sh"`} {
		settings := hook("Stop", "", command(text))
		edit := checked(t, settings, startable)[0].Fix.Edits[0]
		testenv.Equal(t, len(checked(t, strings.Replace(settings, edit.Old, edit.New, 1), startable)), 0)
	}
}

func TestWhatAHookReadsAndAnswersIsHeldAgainstTheBuild(t *testing.T) {
	for _, c := range []struct{ name, matcher, text, want string }{
		{"a.sh", "Bash", `jq -r '.parameters.command // empty'`, "review field:parameters@1"},
		{"a.sh", "Bash", "I=$(cat)\nT=$(jq -r .tool_name <<<\"$I\")\necho \"$I\" | jq -r .tool_input.cmd", "review field:tool_input.cmd@3"},
		{"a.sh", "Edit|MultiEdit", `jq -r .tool_input.path`, "review field:tool_input.path@1"},
		{"a.sh", "Bash", `python3 -c "import json,sys; print(json.load(sys.stdin)['command'])"`, "review field:command@1"},
		{"a.py", "Bash", "data = json.load(sys.stdin)\nargs = data.get('tool_args', {})", "review field:tool_args@2"},
		{"a.py", "Edit", "raw = sys.stdin.read()\nd = json.loads(raw)\nt = d['tool_input'] or {}\nt.get('filePath')", "review field:tool_input.filePath@4"},
		{"a.js", "Bash", "const { toolName } = JSON.parse(fs.readFileSync(0, 'utf8'));", "review field:toolName@1"},
		{"a.js", "Bash", "process.stdin.on('data', chunk => s += chunk);\nconst e = JSON.parse(s);\ne.input?.command", "review field:input@3"},
		{"a.ps1", "Bash", "$in = [Console]::In.ReadToEnd() | ConvertFrom-Json\n$in.tool_response.stdout", "review field:tool_response@2"},
		{"a.ps1", "Bash", "$in = [Console]::In.ReadToEnd() | ConvertFrom-Json\n$in.Tool_Name; $in.PSObject.Properties", ""},
		{"a.sh", "Bash", `jq -r '.tool_input.command // .cmd'; jq -r .agent_id; jq .a b.json; curl x | jq .b`, ""},
		{"a.sh", "Bash", `jq -r '.tool_input | .anything'`, ""},
		{"a.py", "Bash", "def load():\n    return json.load(sys.stdin)\nd = load()\nd.get('tool')", "review field:tool@4"},
		{"a.py", "Bash", "raw = sys.stdin.read()\nout = run(raw, stdin=PIPE)\nd = json.loads(out)\nd['other']", ""},
		{"a.js", "Bash", "process.stdin.resume();\n\n\nres.on('data', chunk => s += chunk);\nconst e = JSON.parse(s);\ne.other", ""},
		{"a.sh", "mcp__db__query", `jq -r .tool_input.sql`, ""},
		{"a.py", "Bash", "d = json.load(sys.stdin)\nd['tool_input']['command']\nd['tool_input']['file_path']\nd['mine'] = 1\nd['mine']\nd.items()", ""},
		{"a.py", "Bash", "d = json.load(sys.stdin)\nd = json.load(open('x'))\nd['other']", ""},
		{"a.py", "Bash", `call = os.environ.get("CLAUDE_TOOL_INPUT", "{}")`, "fail variable:CLAUDE_TOOL_INPUT@1"},
		{"a.sh", "Bash", `echo "${TOOL_NAME:-x}" "$CLAUDE_PROJECT_DIR" "$MY_OWN"`, "fail variable:TOOL_NAME@1"},
		{"a.sh", "Bash", `I="${CLAUDE_TOOL_INPUT:-$(jq .tool_input)}"`, ""},
		{"a.sh", "Task", `[ "$(jq -r .tool_name)" = Task ]`, "fail tool-test:Task@1"},
		{"a.sh", "Bash", "grep -q rm &&\n  exit 1", "review exit-1:PreToolUse@2"},
		{"a.py", "Bash", "if bad:\n    sys.exit(1)\nsys.exit(0)", "review exit-1:PreToolUse@2"},
		{"a.py", "Bash", "def main():\n    print('Blocked: review required')\n    return 1\nsys.exit(main())", "review exit-1:PreToolUse@3"},
		{"a.py", "Bash", "def main():\n    if a: return 1\n    return judge()\nsys.exit(main())", ""},
		{"a.sh", "Bash", "grep -q a && exit 1\ngrep -q rm && exit 2", ""},
		{"a.sh", "Bash", "command -v jq || exit 1\necho logged", ""},
		{"a.py", "Bash", "try:\n    log()\nexcept Exception:\n    sys.exit(1)", ""},
		{"a.sh", "Bash", `echo '{"permissionDecision": "deny"}'`, "review answer:unwrapped:permissionDecision@0"},
		{"a.sh", "Bash", `echo '{"permissionDecision": "deny"}'; exit 2`, ""},
		{"a.py", "Bash", `print({"hookSpecificOutput": {"permissionDecision": "deny"}})`, "review answer:unnamed:hookSpecificOutput@0"},
		{"a.py", "Bash", `print({"hookSpecificOutput": {"hookEventName": e, "permissionDecision": "deny"}})`, ""},
		{"a.sh", "Bash", `echo "{\"decision\": \"deny\"}"`, "review answer:decision:decision@0"},
		{"a.sh", "Bash", "# not {\"decision\": \"deny\"}\necho '{\"decision\": \"block\"}'", ""},
		{"a.py", "Bash", "from lib import emit\nemit({'permissionDecision': 'deny'})", ""},
		{"a.js", "Bash", "say({permissionDecision: 'deny'});\nprocess.exit(1)", ""},
	} {
		settings := hook("PreToolUse", c.matcher, command("~/.claude/hooks/"+c.name))
		results := checked(t, settings, map[string]string{c.name: "#!/bin/sh\n" + c.text})
		for i := range results {
			results[i].Places[0].Line--
		}
		testenv.Equal(t, c.text+findings(results), c.text+c.want)
	}
}

func TestAGuardInTheBackgroundBlocksNothing(t *testing.T) {
	for text, want := range map[string]string{"grep -q rm && exit 2": "review async-guard@1", "cat >> log": ""} {
		testenv.Equal(t, findings(checked(t, hook("PreToolUse", "Bash", command(text)+`, "async": true`), nil)), want)
	}
}

func TestAServersScriptIsFollowedAndNotRead(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, ".claude", "settings.json"), "{}")
	testenv.Write(t, filepath.Join(dir, "tools", "here.js"), "")
	testenv.Write(t, filepath.Join(dir, ".mcp.json"), `{"mcpServers": {
		"gone": {"command": "node", "args": ["tools/gone.js"]},
		"tilde": {"command": "python3", "args": ["~/server.py"]},
		"here": {"command": "node", "args": ["tools/here.js", "~/notes"]},
		"built": {"command": "node", "args": ["dist/index.js"]},
		"varies": {"command": "node", "args": ["${HOME}/a.js"]},
		"package": {"command": "npx", "args": ["-y", "@a/b.js", "~/notes"]}}}`)
	user := setup.Read(setup.Sources{Folders: []setup.Source{{Name: ".", Path: dir}}, Scopes: map[string]setup.Scope{".": setup.ProjectScope}})
	results := Check(user, Known{})
	testenv.Equal(t, findings(results), "fail script-missing:gone.js@2, fail script-unexpanded:server.py@3")
	testenv.Equal(t, fmt.Sprint(len(results), len(user.Files)), "2 2")
}

func TestFieldsOfAnEventThatWasNotSeenAreNotChecked(t *testing.T) {
	results := checked(t, hook("Notification", "", command("jq -r .message")), nil)
	testenv.Equal(t, fmt.Sprint(results[0].Status, " ", results[0].ID), "skipped fields-not-checked")
}
