package setup

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reverify/internal/dev/testenv"
)

// namesIn lists the names of a role, with ! after a binding one.
func namesIn(s Setup, role Role) string {
	var names []string
	for _, use := range s.Uses {
		if use.Role == role {
			names = append(names, use.Name+map[bool]string{true: "!"}[use.Binding])
		}
	}
	return strings.Join(names, " ")
}

func TestProseYieldsNamesAndNotEverydayWords(t *testing.T) {
	for _, c := range []struct {
		text string
		role Role
		want string
	}{
		{"Read the file, then Write a task. The tool is an Agent.", Tool, ""},
		{"Plan, Build, Test and Ship. Read/Write access.", Tool, ""},
		{"Use the Read tool, `Grep`, `Bash(git log)` and TaskOutput.", Tool, "Read Grep Bash TaskOutput"},
		{"It has only these tools: Read, Grep and Glob.", Tool, "Read Grep Glob"},
		{"用 Workflow 工具调度，结果由TaskOutput读取。一个 Agent 就够了。", Tool, "Workflow TaskOutput"},
		{"```python\nclass TaskCreate(Model):\n```", Tool, ""},
		{"Stop here. A Stop hook or PreToolUse can object.", HookEvent, "Stop PreToolUse"},
		{"Opus 5.5, Haiku 4.5. Fable costs more; sonnet 0.5; Claude Ballad 6", Model, "claude-opus-5-5 claude-haiku-4-5 fable sonnet claude-ballad-6"},
		{"Ask Opus\u00a05.5", Model, "claude-opus-5-5"},
		{"默认是Opus 5.5，或 us.anthropic.claude-opus-5-6-v1:0，不是 claude-code", Model, "claude-opus-5-5 claude-opus-5-6"},
		{"Claude 3.5 Sonnet, an Opus-equivalent start", Model, "claude-3-5-sonnet opus"},
		{"Run /compact or `/code-review high`，用/goal。 Not and/or, /usr/bin, GET /status or </b>.", Command, "compact code-review goal"},
		{"Load the dispatch-policy skill.", Command, "dispatch-policy"},
		{"`git push --force`, `claude -p --agent x | jq --tab` and `--permission-mode`", Flag, "--agent --permission-mode"},
		{"Set `permissions.defaultMode` and effortLevel in `settings.json`, e.g. today.", Key, "permissions.defaultMode effortLevel"},
		{"Ask the Explore agent, or pass `subagent_type: \"planner\"`.", Agent, "Explore planner"},
		{"It gets `tool_input.file_path`.", HookField, "tool_input file_path"},
		{"NEVER set CLAUDE_CODE_X=1", Variable, "CLAUDE_CODE_X"},
	} {
		if got := namesIn(files{"CLAUDE.md": c.text}.read(t), c.role); got != c.want {
			t.Errorf("%q has the %s names %q, not %q", c.text, c.role, got, c.want)
		}
	}
}

const sampleSettings = `{
  // a comment
  "$schema": "x", "model": "opus[1m]", "agent": "lead",
  "env": {"CLAUDE_CODE_SUBAGENT_MODEL": "haiku"},
  "permissions": {"defaultMode": "plan", "deny": [
    "Skill(land)", "Bash(rm:*)"]},
  "modelSettings": {"claude-haiku-4-5-20251001": {"effortLevel": "low"}},
  "hooks": {"PreToolUse": [{"matcher": "Edit|Notebook.*", "hooks": [{"type": "command", "command": "echo $A_B"}]}]},
}`

func TestSettingsBindTheirNames(t *testing.T) {
	s := files{"settings.json": sampleSettings, "README.md": "\nSet `defaultMode` for Haiku 4.5, and `deny`."}.read(t)
	testenv.Equal(t, namesIn(s, Tool), "Skill! Bash! Edit! Notebook")
	testenv.Equal(t, namesIn(s, Model), "claude-haiku-4-5 opus! claude-haiku-4-5-20251001! haiku!")
	testenv.Equal(t, strings.Join(s.Names(), " "), "model agent permissions defaultMode deny modelSettings CLAUDE_CODE_SUBAGENT_MODEL PreToolUse")
	testenv.Equal(t, fmt.Sprint(s.Rules[1]), "{deny Bash(rm:*) Bash(rm:*) settings.json 6}")
	for name, want := range map[string]string{
		"permissions.defaultMode": "settings.json:5 README.md:2", "defaultMode": "settings.json:5 README.md:2",
		"permissions.deny": "settings.json:5", "claude-haiku-4-5-20251001": "settings.json:7 README.md:2",
		"modelSettings.effortLevel": "settings.json:7", "effortLevel": "", "land": "settings.json:6", "claude-haiku-4": "",
	} {
		var places []string
		for _, use := range s.UsesOf(name) {
			places = append(places, fmt.Sprint(use.File, ":", use.Line))
		}
		testenv.Equal(t, name+" "+strings.Join(places, " "), name+" "+want)
	}
}

func TestFrontMatterBindsHoweverItIsWritten(t *testing.T) {
	for _, tools := range []string{"Read, Bash(git add:*)", "Read Bash(git add:*)", `["Read", "Bash(git add:*)"]`, "\n  - Read\n  - Bash(git add:*)"} {
		s := files{"agents/a.md": "---\ndescription: Use: when asked\ntools: " + tools + "\nmodel: opus # best\n" +
			"hooks:\n  Stop:\n    - hooks:\n        - {type: command, command: date}\n---\n"}.read(t)
		testenv.Equal(t, fmt.Sprintf("%q", s.Agents[0].Fields[1].Values), `["Read" "Bash(git add:*)"]`)
		testenv.Equal(t, namesIn(s, Tool)+" "+namesIn(s, Model)+" "+namesIn(s, HookEvent), "Read! Bash! opus! Stop!")
	}
}

func TestNoPlantedSecretCanBeQuoted(t *testing.T) {
	for _, secret := range []string{"swordfish", "PLANTED_SECRET", "planted-token-value", "Zx81kQ0pLm42Vb77", "sk-ant-api03-abcdefgh"} {
		planted := files{
			"settings.json": `{"env": {"A": "@@", "ANTHROPIC_AUTH_TOKEN": "@@", "ANTHROPIC_BASE_URL": "https://me:@@@host/@@",
				"ANTHROPIC_CUSTOM_HEADERS": "@@", "CLAUDE_CODE_OTHER": "x @@"}, // @@
				"apiKeyHelper": "echo @@", "newHelper": "@@", "statusLine": {"command": "show @@"},
				"permissions": {"allow": ["Bash(curl -H 'X: @@' host)", "Bash(A=@@ make)", "WebFetch(https://host/?t=@@)"]},
				"hooks": {"Stop": [{"hooks": [{"command": "notify @@", "args": ["@@"]}, {"url": "https://host/@@", "headers": {"X": "@@"}}]}]}}`,
			"settings.broken.json": `{"env": {"A": @@}}`,
			".mcp.json":            `{"mcpServers": {"db": {"command": "db", "args": ["--key", "@@"], "env": {"A": "@@"}, "other": "@@"}}}`,
			"agents/a.md": "---\nname: a\napi_key: @@\nours: @@\nmcpServers:\n  - db:\n      env:\n        A: @@\n      args: [@@]\n# @@\n---\n" +
				"Log in with `PASSWORD=@@`.",
			"hooks/a.sh": "export API_TOKEN=@@\ncurl -u me:@@ -H \"Authorization: Basic @@\" --api-key @@ https://hooks.example/T0/@@\n" +
				"KEY=\"${KEY:-@@}\"\n# password: @@",
			"hooks/a.py":  "headers = {'x-api-key': '@@'}\ntoken = os.getenv('TOKEN', '@@')\nsecret: str = \"@@\"",
			"hooks/a.ps1": "$env:MY_SECRET = '@@'\nSend -Token \"@@\"",
		}
		for name, text := range planted {
			planted[name] = strings.ReplaceAll(text, "@@", secret)
		}
		scratchHome(t)
		dir := Source{".", planted.write(t, t.TempDir())}
		s := Read(Sources{Folders: []Source{dir}, Settings: []Source{dir.child("settings.broken.json")}})
		quotable := strings.ReplaceAll(fmt.Sprint(s.Uses, s.Hooks), "} {", "\n")
		for _, file := range s.Files {
			quotable += fmt.Sprintln(strings.Join(file.Lines, "\n"), file.Err)
		}
		for _, rule := range s.Rules {
			quotable += rule.Quotable + "\n"
		}
		for line := range strings.Lines(quotable) {
			testenv.Lacks(t, line, secret)
		}
		testenv.Contains(t, quotable, "export API_TOKEN=…", "Bash(curl …)", "name: a")
	}
}

func TestAnyTextKeepsItsLineNumbers(t *testing.T) {
	pieces := []string{
		"\n", "---\n", "```", "`", " ", ":", "\"", "'", "-", "--", "/", "$", "${", "(", ")", "{", "}", "[", "]", ",", "=", ".", "工具",
		"tools", "hooks", "Opus", "5", "claude", "claude-", "Task", "tool_name", "TOKEN", "A_B", "case ", "https://", "\\",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "pieces"), "")
		lines := strings.Count(text, "\n") + 1
		r := newReader()
		r.hookScripts["script"] = true
		script, markdown := File{Source: Source{Name: "script"}}, File{}
		r.readScript(&script, text)
		r.readMarkdown(candidate{kind: AgentKind, home: &home{}}, &markdown, text)
		if len(script.Lines) != lines || len(markdown.Lines) != lines ||
			slices.ContainsFunc(r.Uses, func(use Use) bool { return use.Line < 1 || use.Line > lines }) {
			t.Fatalf("the lines of %q moved", text)
		}
	})
}
