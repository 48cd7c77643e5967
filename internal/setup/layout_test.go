package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

// places lists each file with its scope and its place in its root.
func places(s Setup) string {
	var lines []string
	for _, file := range s.Files {
		line := fmt.Sprint(file.Name, ": ", file.Kind)
		if file.Root != nil {
			line += fmt.Sprint(", ", file.Root.Scope, map[bool]string{true: "?"}[file.Root.Unsure], " ", file.Within)
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func link(t *testing.T, target, name string) {
	testenv.Must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	if os.Symlink(target, name) != nil {
		t.Skip("this system makes no links")
	}
	if info, err := os.Lstat(name); err != nil || info.Mode()&os.ModeSymlink == 0 {
		t.Skip("this system makes no links")
	}
}

func TestAScopeIsKnownOrMarkedAsAGuess(t *testing.T) {
	for want, layout := range map[string]files{
		".claude/settings.json: settings, project .claude/settings.json": {
			".claude/settings.json": `{"permissions": {"deny": ["Read(~/.claude/a.sh)"]}}`, "settings.json": `{"env": {}}`,
		},
		".claude/hooks/a.sh: script, user hooks/a.sh\n.claude/settings.json: settings, user settings.json": {
			".claude/settings.json": hooksJSON("Stop", `"$HOME"/.claude/hooks/a.sh`), ".claude/hooks/a.sh": "",
		},
		".claude/settings.json: settings, user? settings.json":         {".claude/settings.json": "{}", ".zshrc": ""},
		"dot_claude/settings.json: settings, user? settings.json":      {"dot_claude/settings.json": `{"statusLine": {}}`},
		"nix/claude-code/settings.json: settings, user? settings.json": {"nix/claude-code/settings.json": "\uFEFF" + `{"statusLine": {}}`, "go.mod": ""},
		"home/.claude/settings.json: settings, user? settings.json":    {"home/.claude/settings.json": "{}", "go.mod": ""},
		"settings.json: settings, user settings.json":                  {"settings.json": `{"statusLine": {}}`, ".claude/keep": ""},
		"agents/a.md: agent, user? agents/a.md":                        {"agents/a.md": agent},
		"hooks/hooks.json: plugin, plugin hooks/hooks.json":            {"hooks/hooks.json": "{}"},
		"CLAUDE.md: instructions, project CLAUDE.md":                   {"CLAUDE.md": "", "go.mod": "", "settings.json": "{}", "commands/a.md": ""},
		"api/.claude/agents/a.md: agent, project .claude/agents/a.md":  {"api/.claude/agents/a.md": agent, "go.mod": ""},
		"CLAUDE.md: instructions, project CLAUDE.md\nagents/a.md: agent, user? agents/a.md": {
			"CLAUDE.md": "", "agents/a.md": agent, ".claude/keep": "", "settings.json": `{"debug": true}`,
		},
	} {
		testenv.Equal(t, places(layout.read(t)), want)
	}
}

func TestAGivenScopeWins(t *testing.T) {
	scratchHome(t)
	dir := Source{".", files{"a/.claude/settings.json": "{}", "b/agents/a.md": agent, "c/agents/a.md": agent}.write(t, t.TempDir())}
	testenv.Equal(t, places(Read(Sources{
		Folders: []Source{dir, dir.child("a/.claude"), dir.child("b"), dir.child("c")},
		Scopes:  map[string]Scope{"a/.claude": UserScope, "b": ProjectScope, "c": PluginScope},
	})), `a/.claude/settings.json: settings, user settings.json
b/agents/a.md: agent, project .claude/agents/a.md
c/agents/a.md: agent, plugin agents/a.md`)
}

func TestNoPartIsSkippedForItsName(t *testing.T) {
	s := files{
		"agents/changelog-writer.md": "---\nname: c\n---\n", "agents/readme-writer.md": "---\nname: r\n---\n", "agents/README.md": "Ours.",
		"agents/late.md": "\n---\nname: late\n---\n", "agents/note.md": "A note.", "commands/changelog.md": "",
		"skills/tidy.md": agent, "skills/notes.md": "", "skills/low/skill.md": "", "skills/low/sample/SKILL.md": "",
		"plugins/docs/agents/a.md": agent, "plugins/test/commands/go.md": "", "plugins/data/skills/x/SKILL.md": "",
	}.read(t)
	defined := slices.DeleteFunc(strings.Split(inventory(s), "\n"), func(line string) bool { return line[0] != '=' })
	testenv.Equal(t, strings.Join(defined, " "), "=c =changelog =data/x =docs/finder =late =low =r =test/go =tidy")
	testenv.Equal(t, s.Account[1], "Left out: agents/note.md (no front matter, so no agent).")
}

func TestLinkedAndNestedFoldersAreReadAndADeadLinkIsSaid(t *testing.T) {
	home := files{".claude/settings.json": "{}"}.write(t, scratchHome(t))
	dir := Source{".", files{"kept/mine/a.md": agent, "claude/agents/b.md": agent}.write(t, t.TempDir())}
	link(t, dir.child("kept/mine").Path, filepath.Join(home, ".claude", "agents"))
	link(t, dir.child("moved").Path, filepath.Join(home, ".claude", "skills"))
	link(t, dir.child("moved-too").Path, dir.child("claude/skills/tidy").Path)
	s := Read(Sources{Folders: []Source{dir, installedFolder(), dir.child("claude")}})
	testenv.Contains(t, places(s), "~/.claude/agents/a.md: agent, user agents/a.md", "claude/agents/b.md: agent")
	testenv.Equal(t, fmt.Sprint(s.Unread()), "[~/.claude/skills claude/skills/tidy]")
}

func TestAClaudeFolderThatIsLinkedHomeIsTheUsers(t *testing.T) {
	for _, linked := range []string{".claude", ".claude/settings.json"} {
		home, dir := scratchHome(t), files{".claude/settings.json": "{}"}.write(t, t.TempDir())
		link(t, filepath.Join(dir, linked), filepath.Join(home, linked))
		testenv.Equal(t, places(readFolder(dir)), ".claude/settings.json: settings, user settings.json")
	}
}

func TestPluginsAreFoundInEveryPlace(t *testing.T) {
	s := files{
		"settings.snippet.json":               `{"env": {"CLAUDE_CODE_PLUGIN_DIRS": "~/.claude/extra/one;C:\\far\\away"}}`,
		"extra/one/commands/go.md":            "",
		"skills/two/SKILL.md":                 "",
		"skills/two/agents/a.md":              agent,
		"skills/two/" + manifestFile:          `{"name": "second"}`,
		"lib/three/" + manifestFile:           `{"agents": ["./own/a.md"], "skills": "./more", "hooks": "./h.json", "commands": "../../extra"}`,
		"lib/three/own/a.md":                  agent,
		"lib/three/more/x/SKILL.md":           "",
		"lib/three/h.json":                    hooksJSON("Stop", "date"),
		".claude-plugin/marketplace.json":     `{"plugins": [{"source": "./four"}, {"source": {"repo": "a/b"}}]}`,
		"four/commands/go.md":                 "",
		"tests/fixtures/five/" + manifestFile: "{}",
	}.read(t)
	testenv.Contains(t, inventory(s), "=one/go", "=two\n", "=second/finder", "=three/finder", "=three/x", "=four/go")
	testenv.Equal(t, fmt.Sprint(len(s.Plugins), len(s.Hooks)), "4 1")
	testenv.Contains(t, strings.Join(s.Account, "\n"), "away (not on this machine)", "tests/fixtures/five (taken for samples)")
}

func TestImportsHaveTheirLinesAndTargets(t *testing.T) {
	s := files{
		"CLAUDE.md": "@docs/a.md#top and @gone.md, by @someone with @types/node\n`@span.md`\n```\n@block.md\n```\n@~/mine.md @.env",
		"docs/a.md": "\n@b\\ c.md @../CLAUDE.md.", "docs/b c.md": "Use Opus 5.5.", ".env": "A=swordfish", "go.mod": "",
	}.read(t)
	testenv.Equal(t, fmt.Sprint(s.Imports), "[{docs/a.md docs/a.md false CLAUDE.md 1} {gone.md,  false CLAUDE.md 1} "+
		"{~/mine.md  true CLAUDE.md 6} {.env .env false CLAUDE.md 6} {b c.md docs/b c.md false docs/a.md 2} "+
		"{../CLAUDE.md. CLAUDE.md false docs/a.md 2}]")
	testenv.Equal(t, s.UsesOf("claude-opus-5-5")[0].File, "docs/b c.md")
	imported, _ := s.FileNamed(".env")
	testenv.Lacks(t, fmt.Sprint(string(imported.Saved), imported.Lines), "swordfish")
}

func TestWhatStartsClaudeCodeIsFoundUnlessGitIgnoresIt(t *testing.T) {
	const imports = `import { query } from "@anthropic-ai/claude-agent-sdk"`
	testenv.Equal(t, places(files{
		".gitignore": "dist/\r\n*.gen.ts\nCLAUDE.local.md\ntools/*\n!tools/ask.py\n", "src/.gitignore": "/old",
		"CLAUDE.local.md": "", "src/bot.ts": imports, "src/a.gen.ts": imports, "dist/bot.js": imports, "src/old/bot.ts": imports,
		"src/about.ts": "// Written with Claude.", "tools/ask.py": `run(["claude", "-p", "hi"])`, "tools/other.sh": "claude -p hi",
		".github/workflows/bot.yml": "jobs: {a: {steps: [{uses: anthropics/claude-code-action@v1}]}}", ".github/workflows/ci.yml": "on: push",
		".github/actions/ask/action.yml": "runs: {steps: [{run: claude -p hi}]}",
		"bin/ask":                        "#!/bin/sh\nclaude -p hi", "NOTES": "claude -p hi",
	}.read(t)), `.github/actions/ask/action.yml: workflow, project .github/actions/ask/action.yml
.github/workflows/bot.yml: workflow, project .github/workflows/bot.yml
CLAUDE.local.md: instructions, project CLAUDE.local.md
bin/ask: script, project bin/ask
src/bot.ts: source, project src/bot.ts
tools/ask.py: script, project tools/ask.py`)
}

func TestASessionsSetupAndItsAccount(t *testing.T) {
	home := scratchHome(t)
	work := filepath.Join(home, "work")
	files{
		".claude/settings.json":       `{"enabledPlugins": {"off@shop": false}, "env": {"CLAUDE_CODE_USE_BEDROCK": "1"}}`,
		".claude/settings.local.json": "{}", ".claude/.mcp.json": "{}", ".claude/keybindings.json": "{}", "CLAUDE.md": "",
		".claude/plugins/installed_plugins.json": `{"plugins": {"on@shop": [], "off@shop": []}}`,
		".claude.json": fmt.Sprintf(`{"primaryApiKey": "swordfish", "mcpServers": {"db": {"type": "stdio", "command": "swordfish"}},
			"projects": {%q: {"mcpServers": {"near": {}}}, "/other": {"mcpServers": {"far": {}}}}}`, filepath.ToSlash(work)),
		"policy/managed-settings.json": hooksJSON("Stop", "date"), "work/.claude/settings.json": "{}", "work/agents/a.md": agent,
	}.write(t, home)
	s := Read(Sources{Folders: []Source{installedFolder(), {".", work}}, Here: true, Managed: filepath.Join(home, "policy")})
	testenv.Equal(t, strings.Join(s.Account, "\n"), `Read 4 files in ~/.claude (user), work/ (project): 2 settings files, 2 MCP servers.
Not read, though Claude Code may load it: the plugin on (installed from elsewhere); ~/policy/managed-settings.json (managed settings); ~/CLAUDE.md (above the project).
Left out: agents (a copy of ~/.claude; `+"`reverify init`"+` takes it in); ~/.claude/.mcp.json, ~/.claude/settings.local.json (not loaded in this project).
The managed settings have hooks, which can run whenever reverify starts the build.`)
	testenv.Equal(t, s.Servers[0].Type+s.Servers[1].Name+s.Mode.Provider, "stdionearbedrock")
	testenv.Lacks(t, fmt.Sprint(s), "swordfish")
}

func TestAnOverlayIsReadInPlaceOfTheDisk(t *testing.T) {
	scratchHome(t)
	dir := Source{".", files{"settings.json": "{"}.write(t, t.TempDir())}
	s := Read(Sources{Folders: []Source{dir}, Overlay: map[string][]byte{dir.child("settings.json").Path: []byte("{\r\n \"model\": \"opus\"}")}})
	model := s.Settings[0].Root.Get("model")
	testenv.Equal(t, fmt.Sprintf("%s %d:%d %q", model.Text, model.Line, model.Column, s.Files[0].Saved[:3]), `opus 2:11 "{\r\n"`)
}

func TestDeepNestingIsRefused(t *testing.T) {
	deep := strings.Repeat(`{"a":`, 5000) + "1" + strings.Repeat("}", 5000)
	s := files{"settings.json": deep, "settings.local.json": `{"a": "` + strings.Repeat("[", 5000) + `"}`}.read(t)
	testenv.Fails(t, s.Settings[0].Err, "nested more than 100 deep")
	testenv.Must(t, s.Settings[1].Err)
}

func TestTheGateLearnsTheSecretsOfTheFiles(t *testing.T) {
	s := files{
		"settings.json": hooksJSON("Stop", "python3 a.py --token red-fox-runs"), "skills/a/SKILL.md": "Use API_TOKEN=blue-owl-sits.",
		".mcp.json": `{"mcpServers": {"a": {"env": {"DB_PASSWORD": "green-cat-naps"}}}}`,
	}.read(t)
	testenv.Equal(t, s.Gate.Text("red-fox-runs blue-owl-sits green-cat-naps python3"), "… … … python3")
}

func BenchmarkAProjectOf100000Files(b *testing.B) {
	scratchHome(b)
	all := files{".claude/settings.json": "{}", ".gitignore": strings.Repeat("*.tmp\nbuild/\n", 25)}
	for i := range 100_000 {
		all[fmt.Sprintf("src/%d/%d/%d.ts", i/1000, i/20, i)] = "export const value = 1;\n"
	}
	dir := all.write(b, b.TempDir())
	b.ReportAllocs()
	for b.Loop() {
		readFolder(dir)
	}
}

func TestALineOfJSONIsQuotedAsSavedButForItsSecrets(t *testing.T) {
	for text, want := range map[string]string{
		` {"env": {"HELPERS": "4", "OURS": "swordfish"}, /* a */ "model": "opus",} // b`:      ` {"env": {"HELPERS": "4", "OURS": "…"}, … "model": "opus",} …`,
		`{"permissions": {"deny": ["Bash(git push --force *)", "Bash(mysql -p swordfish)"]}}`: `{"permissions": {"deny": ["Bash(git push --force *)", "Bash(mysql …)"]}}`,
		`{"statusLine": {"command": "sh \"$HOME/a.sh\" swordfish"}}`:                          `{"statusLine": {"command": "sh \"$HOME/a.sh\" …"}}`,
		`{"env": {}}}, "A": "swordfish" "B": swordfish`:                                       `{"env": {}}…, … "…" … …`,
	} {
		testenv.Equal(t, files{"settings.json": text}.read(t).Files[0].Lines[0], want)
	}
}

func TestALineOfFrontMatterKeepsItsQuotesAndBrackets(t *testing.T) {
	for line, want := range map[string]string{
		`tools: ["Read", 'Bash(mysql -p swordfish)',`:       `tools: ["Read", 'Bash(mysql …)',`,
		`tools: [Read, Bash(curl -d '{"a", "swordfish"}')]`: `tools: [Read, Bash(curl …)]`,
		`model: opus[1m]`: `model: opus[1m]`,
	} {
		testenv.Equal(t, files{"agents/a.md": "---\n" + line + "\n---\n"}.read(t).Files[0].Lines[1], want)
	}
}

func TestMisplacedPartsAreRead(t *testing.T) {
	s := files{".claude/agent/a.md": agent, manifestFile: `{"name": "p"}`, ".claude-plugin/commands/go.md": "", "command/b.md": ""}.read(t)
	testenv.Equal(t, fmt.Sprint(s.Agents[0].File, " ", s.Skills[0].File, " ", len(s.Skills)), ".claude/agent/a.md .claude-plugin/commands/go.md 1")
}

func TestTheSearchOfAProjectStaysInIt(t *testing.T) {
	scratchHome(t)
	dir := Source{".", files{"CLAUDE.md": "", "api/.claude/settings.json": "{", "api/CLAUDE.md": "", "go.mod": ""}.write(t, t.TempDir())}
	link(t, files{"deep/CLAUDE.md": "", "ask.sh": "claude -p hi"}.write(t, t.TempDir()), dir.child("disk").Path)
	s := Read(Sources{Folders: []Source{dir}, Here: true})
	testenv.Equal(t, inventory(s), "CLAUDE.md instructions\napi/CLAUDE.md instructions")
	testenv.Contains(t, s.Account[1], "api/.claude (of a subfolder")
}

func TestANamedSnippetGivesTheProviderOnlyWithoutLoadedSettings(t *testing.T) {
	scratchHome(t)
	dir := Source{".", files{"settings.snippet.json": `{"env": {"CLAUDE_CODE_USE_VERTEX": "1"}}`}.write(t, t.TempDir())}
	sources := Sources{Folders: []Source{dir}, Settings: []Source{dir.child("settings.snippet.json")}}
	testenv.Equal(t, Read(sources).Mode.Provider, "vertex")
	files{"settings.json": "{}"}.write(t, dir.Path)
	testenv.Equal(t, Read(sources).Mode.Provider, "")
}
