package setup

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestAScriptBindsWhatItPassesToClaude(t *testing.T) {
	s := files{"scripts/a.sh": "# was --old-flag\ngit pull --rebase\nclaude -p \"/land\" \\\n  --model opus --allowedTools Read Edit | jq --tab\n" +
		"claude --tools Bash \"You are the Judge\"\nls ~/.claude --all\necho \"Ask claude about it, or pass --dry-run\"\n" +
		"claude mcp add --scope user tea\necho let claude run git push --force"}.read(t)
	testenv.Equal(t, namesIn(s, Flag), "--model! --allowedTools! --tools! --scope")
	testenv.Equal(t, namesIn(s, Tool)+" "+namesIn(s, Model)+" "+namesIn(s, Command), "Read! Edit! Bash! opus! land!")
}

func codeOfScript(t *testing.T, name, text string) Code {
	return files{"settings.json": hooksJSON("PreToolUse", "~/.claude/hooks/"+name), "hooks/" + name: text}.read(t).Hooks[0].Code
}

func TestAHooksTestsOfTheToolAreFoundInEachLanguage(t *testing.T) {
	for name, text := range map[string]string{
		"grep.sh":    `grep -qE '"tool_name":"(Task|Edit)"' || echo "Nothing"`,
		"test.sh":    "t=$(jq -r '.tool_name // \"Unknown\"')\nif [ \"$t\" = Task ] || [ \"$t\" = \"Edit\" ]; then echo \"Blocked\"; fi",
		"case.sh":    "case \"$(jq -r .tool_name)\" in\n  Task|Edit) echo \"Blocked\" ;;\nesac\ncase $x in\n  Other) ;;\nesac",
		"if.py":      "name = data.get('tool_name', 'Unknown')\n# name == 'Old'\nif name in ('Task', 'Edit') and kind == 'Explore':\n  log('Blocked', name)",
		"switch.js":  "const { tool_name } = input;\nswitch (tool_name) {\n  case 'Task':\n  case 'Edit':\n    say('Blocked');\n}",
		"switch.ps1": "$tool = [string]$in.tool_name\nif ($tool -eq 'Task') { }\nswitch ($tool) {\n  'Edit' { 'Blocked' }\n}",
	} {
		testenv.Equal(t, name+" "+namesIn(Setup{Uses: codeOfScript(t, name, text).ToolTests}, Tool), name+" Task! Edit!")
	}
}

func TestAHookReadsOnlyWhatItDoesNotSet(t *testing.T) {
	for name, text := range map[string]string{
		"a.sh":  "OWN_NAME=x\nread -r READ_IN\necho \"$A_B\" $OWN_NAME ${WITH_DEFAULT:-x} $READ_IN",
		"a.py":  "OWN_NAME = os.environ.get('A_B', '')\nos.getenv(\"WITH_DEFAULT\", \"x\")",
		"a.js":  "const OWN_NAME = process.env.A_B || '';\nlog(`${OWN_NAME}`, process.env.WITH_DEFAULT || 'x')",
		"a.ps1": "$OWN_NAME = $env:A_B + $env:WITH_DEFAULT\n$OWN_NAME",
	} {
		testenv.Equal(t, name+" "+namesIn(Setup{Uses: codeOfScript(t, name, text).Reads}, Variable), name+" A_B! WITH_DEFAULT!")
	}
	testenv.Equal(t, len(codeOfScript(t, "a.sh", ". ./shared.sh\necho $A_B").Reads), 0)
}

func TestAHooksScriptIsMissingOnlyWhereItsPathIsKnown(t *testing.T) {
	for command, want := range map[[2]string]string{
		{"settings.json", "sh ~/.claude/hooks/here.sh"}:                               "hooks/here.sh",
		{"settings.json", `pwsh -File 'C:\Users\me\.claude\here.sh'`}:                 "hooks/here.sh",
		{"settings.json", "$HOME/.claude/hooks/bare"}:                                 "hooks/bare",
		{"settings.json", "sh ~/.claude/hooks/gone.sh"}:                               fmt.Sprint("gone.sh ", NotInCopy),
		{"settings.snippet.json", "sh ~/.claude/hooks/gone.sh"}:                       fmt.Sprint("gone.sh ", MaybeElsewhere),
		{"settings.json", `pwsh C:\Users\me\.claude\hooks\gone.ps1`}:                  fmt.Sprint("gone.ps1 ", LosesBackslashes),
		{".claude/settings.json", `"$CLAUDE_PROJECT_DIR"/.claude/hooks/here.sh`}:      fmt.Sprint("here.sh ", Missing),
		{".claude/settings.json", `node $CLAUDE_PROJECT_DIR/dist/gone.js`}:            fmt.Sprint("gone.js ", MaybeElsewhere),
		{".claude/settings.json", `[ -x .claude/gone.sh ] && .claude/gone.sh`}:        fmt.Sprint("gone.sh ", MaybeElsewhere),
		{".claude/settings.json", `date > $CLAUDE_PROJECT_DIR/.claude/hooks/gone.sh`}: "",
		{".claude/settings.json", `npx -y @someone/status && /usr/bin/gone`}:          "",
		{"plugins/p/hooks/hooks.json", "${CLAUDE_PLUGIN_ROOT}/gone.py --fast"}:        fmt.Sprint("gone.py ", Missing),
	} {
		hook := files{
			command[0]: hooksJSON("Stop", command[1]), "hooks/here.sh": "", "hooks/bare": "#!/bin/sh", "agents/a.md": agent,
		}.read(t).Hooks[0]
		got := hook.Script
		if got == "" && hook.Starts != nil {
			got = fmt.Sprint(hook.Starts[0].Name, " ", hook.Starts[0].Fault)
		}
		if got != want {
			t.Errorf("%q gave %q, not %q", command, got, want)
		}
	}
}

func TestInTheInstalledFolderEveryPathIsKnown(t *testing.T) {
	home := files{
		".claude/settings.json":       hooksJSON("Stop", "sh ~/.claude/hooks/gone.sh"),
		".claude/settings.local.json": hooksJSON("Stop", "sh ~/bin/ring.sh"), "bin/ring.sh": "",
	}.write(t, scratchHome(t))
	s := readFolder(filepath.Join(home, ".claude"))
	testenv.Equal(t, s.Settings[0].Scope, UserScope)
	testenv.Equal(t, s.Hooks[0].Starts[0].Fault, Missing)
	testenv.Equal(t, s.Hooks[1].Script, "~/bin/ring.sh")
}

func bindingUses(uses []Use) string {
	var names []string
	for _, use := range uses {
		if use.Binding {
			names = append(names, fmt.Sprint(use.Name, ":", use.Line))
		}
	}
	return strings.Join(names, " ")
}

func TestAWorkflowBindsWhatItGivesToClaudeAtItsLines(t *testing.T) {
	r := newReader()
	r.readWorkflow(&File{}, `jobs:
  a:
    steps:
      - uses: anthropics/claude-code-action@v1
        with:
          prompt: Use opus and --force
          claude_args: >-
            --max-turns 5
            --model claude-opus-4-1
            --allowedTools LS,Bash(gh issue view:*)
      - run: |
          git push --force

          claude -p "${{ inputs.x }}" \
            --fallback-model haiku
      - uses: anthropics/claude-code-base-action@beta
        with:
          allowed_tools: "View,Edit"
      - uses: other/action@v1
        with: {model: sonnet}
`)
	testenv.Equal(t, bindingUses(r.Uses),
		"--max-turns:8 --model:9 claude-opus-4-1:9 --allowedTools:10 LS:10 Bash:10 --fallback-model:15 haiku:15 View:18 Edit:18")
	testenv.Equal(t, len(r.Calls), 3)
}

func TestASourceFileBindsOnlyWhatItGivesToClaude(t *testing.T) {
	r := newReader()
	r.readScript(&File{Source: Source{Name: "a.ts"}, Kind: SourceKind}, `import { query } from "@anthropic-ai/claude-agent-sdk";
const PRICES = { "claude-2-1": 8 };
// model: "haiku"
query({ options: { model: "claude-opus-4-1", allowedTools: [
  "Read", "Bash(git log)"] } });
spawn("claude", ["-p", "--tools", "LS"]);`)
	testenv.Equal(t, bindingUses(r.Uses), "--tools:6 LS:6 claude-opus-4-1:4 Read:5 Bash:5")
}
