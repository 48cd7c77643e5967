package rehearsed

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot/probe"
)

// onBuild returns the findings for files on a real build. Every file of a test that has none is sound.
func onBuild(t *testing.T, version string, files map[string]string) string {
	prober := probe.New(testenv.RunnableBuild(t, version), version, t.TempDir())
	in, options := Inputs{User: read(t, files), Build: madeUpBuild(), Date: "2026-07-01"}, rehearsal.Options{}
	in.Build.Keys = nil
	if len(in.User.Settings) > 0 {
		text, err := prober.SettingsSchema(t.Context())
		testenv.Must(t, err)
		schema, _ := jsontree.Parse(string(text))
		options.Schema, in.Build.HookEvents = schema.Root, []string{"Stop", "SessionStart"}
	}
	in.Copies = rehearsal.Copies(in.User, options)
	in.Copies[0].Run(t.Context(), prober.Runner)
	if models := ModelsToTry(in.User, in.Copies[0]); len(models) > 0 {
		in.Choices, in.ChoicesErr = in.Copies[0].TryModels(t.Context(), prober.Runner, models)
	}
	results, _ := Check(in)
	return findings(t, WithoutRepeats(append(results, EffortKeys(in)...), nil))
}

func TestRealAgents(t *testing.T) {
	files := map[string]string{
		"home/agents/blank.md":   "\n" + agent("blank", ""),
		"home/agents/cut.md":     "---\nname: cut\ndescription: a --- b\nmodel: haiku\n---\n",
		"home/agents/bare.md":    "---\nname: bare\n---\n",
		"home/agents/twin.md":    agent("sound", "model: opus"),
		"home/agents/sub/bom.md": "\uFEFF" + agent("Code Reviewer (C++)", "model: Sonnet # cheap\nisolation: worktree\nmcpServers: [mine]"),
	}
	for name, front := range map[string]string{
		"sound": "model: haiku\ntools: Read Bash(git diff:*)", "effort": "effort: turbo", "foreign": "allowedTools: Read",
		"none": "tools: Gone", "lower": "tools: Read, bash", "remapped": "model: claude-opus-4-1", "dotted": "model: sonnet-4.5",
		"skills": "skills: gone", "flat": "hooks:\n  PreToolUse:\n    - command: exit 2", "yaml": "model:haiku",
	} {
		files["home/agents/"+name+".md"] = agent(name, front)
	}
	testenv.Equal(t, onBuild(t, "2.1.358", files), `
home/agents/bare.md:2 fail agents with no description
home/agents/blank.md:1 fail agents not loaded, by their first line
home/agents/cut.md:3 fail agents with malformed front matter cut short
home/agents/dotted.md:4 review model sonnet-4.5
home/agents/effort.md:4 fail agents with invalid effort
home/agents/flat.md:4 fail agents not loaded
home/agents/foreign.md:4 review agents with unknown allowedTools => tools
home/agents/lower.md:4 fail agents with bash in tools => Bash
home/agents/none.md:4 fail agents with no tools
home/agents/remapped.md:4 fail model claude-opus-4-1
home/agents/skills.md:4 review lacked skills gone
home/agents/sound.md:2 fail twin sound
home/agents/twin.md:2 fail twin sound
home/agents/yaml.md:1 fail agents with malformed front matter`)
}

func TestRealRetiredModel(t *testing.T) {
	testenv.Equal(t, onBuild(t, "2.1.240", map[string]string{"home/agents/a.md": agent("a", "model: claude-sonnet-4-20250514")}),
		"\nhome/agents/a.md:4 fail model claude-sonnet-4-20250514")
}

func TestRealSkillsAndInstructions(t *testing.T) {
	skill := func(more string) string { return "---\ndescription: Does it.\n" + more + "\n---\nText" }
	testenv.Equal(t, onBuild(t, "2.1.358", map[string]string{
		"home/skills/sound/SKILL.md":    skill("model: sonnet\neffort: low\nargument-hint: [a] [b]\nlicense: MIT"),
		"home/skills/later/SKILL.md":    skill("paths: src/**"),
		"home/skills/hidden/SKILL.md":   skill("user-invocable: false"),
		"home/skills/camel/SKILL.md":    skill("disableModelInvocation: true"),
		"home/skills/forked/SKILL.md":   skill("context: fork\nagent: gone"),
		"home/skills/remapped/SKILL.md": skill("model: claude-opus-4-1"),
		"home/skills/blank/SKILL.md":    "\n" + skill(""),
		"home/skills/flat.md":           skill(""),
		"home/commands/git/save.md":     "Save $ARGUMENTS",
		"home/output-styles/terse.md":   "---\nname: Terse\n---\nText",
		"home/rules/scoped.md":          "---\npaths: ['**/*.go']\n---\nText",
		"home/rules/braces.md":          "---\npaths: src/**/*.{ts,tsx}, My Docs/*.md\n---\nText",
		"home/rules/dotted.md":          "---\npaths:\n  - ./lib/**/*.rb\n---\nText",
		"home/rules/windows.md":         "---\r\npaths:\r\n  - 'app\\api\\**'\r\n---\r\nText",
		"home/rules/class.md":           "---\npaths: ['*.[ch]']\n---\nText",
		"home/skills/both/SKILL.md":     skill("disable-model-invocation: true"),
		"home/commands/both.md":         skill(""),
		"work/CLAUDE.md":                "Text",
		"work/web/CLAUDE.md":            "@near.md\n@far.md",
		"work/web/near.md":              "Text",
		"home/rules/all.md":             "@../other.md",
		"home/other.md":                 "Text",
		"home/rules/globs.md":           "---\nglobs: '*.css'\n---\nText",
		"home/rules/star.md":            "---\npaths:\n  - **/*.css\n---\nText",
		"home/rules/wide.md":            "\xff\xfeh\x00i\x00",
		"home/CLAUDE.md":                "@style.md, not `@code.md`\n@style.md\nAsk @someone",
		"home/style.md":                 "@gone.md",
	}), `
home/commands/both.md:1 fail twin both
home/rules/dotted.md:2 fail rules with dead paths
home/rules/globs.md:2 fail rules with globs => paths
home/rules/star.md:2 fail rules with unread paths
home/rules/wide.md:1 fail instructions not read
home/rules/windows.md:2 fail rules with dead paths
home/skills/blank/SKILL.md:1 fail skills with unread front matter
home/skills/both/SKILL.md:1 fail twin both
home/skills/camel/SKILL.md:3 review front-matter-key-name:disableModelInvocation => disable-model-invocation
home/skills/flat.md:1 fail skills not loaded
home/skills/forked/SKILL.md:4 review lacked agent gone
home/skills/remapped/SKILL.md:3 fail model claude-opus-4-1
home/style.md:1 fail missing import gone.md
work/web/CLAUDE.md:2 fail missing import far.md`)
}

func TestRealSettings(t *testing.T) {
	testenv.Equal(t, onBuild(t, "2.1.358", map[string]string{
		"home/settings.json": `{"model": "opus", "hooks": {},
			"effortLevel": "xhigh",
			"autoCompactWindow": "big",
			"outputStyle": "Gone",
			"permissions": {"deny": ["Read(.env)", "bash(rm *)"]},
			"modelSettings": {"claude-haiku-5-5": {"effortLevel": "low"},
				"claude-sonnet-5-5": {"effortLevel": "high"}},
			"hooks": {"sessionStart": [{"hooks": [{"type": "command", "command": "true"}]}]},
			"env": {"PATH": "$PATH:/opt/bin", "PS1": "$USER: ", "CLAUDE_CODE_SUBAGENT_MODEL": "haiku-4.5"},
			"enabledPlugins": {"bare": true, "whole@market": true}}`,
		"work/.claude/settings.json":       `{"permissions": {"defaultMode": "auto"}}`,
		"work/.claude/settings.local.json": "{\n\"permissions\": {\"deny\": [\"Read(.env)\"]},}",
		"work/.github/workflows/bot.yml": "jobs:\n  a:\n    steps:\n      - uses: anthropics/claude-code-action@v1\n        with:\n" +
			"          claude_args: --model claude-opus-4-1-20250805\n",
	}), `
home/settings.json:1 review repeated hooks
home/settings.json:10 review plugin bare without marketplace
home/settings.json:2 fail session effort xhigh
home/settings.json:3 fail ignored autoCompactWindow big
home/settings.json:4 review unloaded outputStyle Gone
home/settings.json:5 fail skipped deny rule bash(…) => Bash
home/settings.json:7 fail modelSettings.claude-sonnet-5-5 => "claude-sonnet-5-6"
home/settings.json:8 fail ignored sessionStart  => SessionStart
home/settings.json:9 review model haiku-4.5
home/settings.json:9 review unexpanded PATH
work/.claude/settings.json:1 fail out of scope permissions.defaultMode
work/.claude/settings.local.json:2 fail settings work/.claude/settings.local.json =>
work/.github/workflows/bot.yml:6 fail model claude-opus-4-1-20250805`)
}

func TestRealPluginsAndServers(t *testing.T) {
	testenv.Equal(t, onBuild(t, "2.1.358", map[string]string{
		"work/.mcp.json": `{"mcpServers": {"sound": {"command": "npx", "args": ["a"]}, "alike": {"command": "npx"},
			"untyped": {"url": "http://127.0.0.1:0/"},
			"line": {"command": "npx -y a"}}}`,
		"work/plugins/sound/.claude-plugin/plugin.json": `{"name": "sound", "version": "1.0.0", "agents": ["./my/a.md"], "dependencies": ["b"],
			"lspServers": {"go": {"command": "gopls", "extensionToLanguage": {".go": "go"}}}}`,
		"work/plugins/sound/my/a.md":                   agent("a", "model: haiku"),
		"work/plugins/some/.claude-plugin/plugin.json": `{"name": "some", "skills": ["./skills/ready/a"]}`,
		"work/plugins/some/skills/ready/a/SKILL.md":    agent("a", ""),
		"work/plugins/some/skills/draft/b/SKILL.md":    agent("b", ""),
		"work/plugins/path/.claude-plugin/plugin.json": "{\"name\": \"path\",\n\"commands\": \"./gone\"}",
		"work/plugins/comma/hooks/hooks.json":          `{"hooks": {},}`,
		"work/plugins/entry/hooks/hooks.json":          "{\"hooks\": {\n\"Stop\": [{\"command\": \"true\"}]}}",
		"work/plugins/entry/agents/b.md":               agent("b", "permissionMode: plan"),
	}), `
work/.mcp.json:2 fail server untyped
work/.mcp.json:3 review server line
work/plugins/comma/hooks/hooks.json:1 fail plugins with invalid hooks.json =>
work/plugins/entry/agents/b.md:4 review agents with ignored permissionMode
work/plugins/entry/hooks/hooks.json:2 fail ignored hooks of plugins
work/plugins/path/.claude-plugin/plugin.json:2 fail plugins with invalid commands`)
}

func TestRealIgnoredHooksOfAPluginsAgentAreToldOnce(t *testing.T) {
	user := read(t, map[string]string{
		"work/plugins/p/agents/a.md": agent("a", "hooks:\n  PreToolUse:\n    - hooks: [{type: command, command: x}]"),
	})
	copies := rehearsal.Copies(user, rehearsal.Options{})
	copies[0].Run(t.Context(), probe.New(testenv.RunnableBuild(t, "2.1.358"), "", "").Runner)
	results, _ := Check(Inputs{User: user, Copies: copies})
	testenv.Equal(t, findings(t, results), "\nwork/plugins/p/agents/a.md:4 fail ignored hooks of agents")
	testenv.Equal(t, rehearsal.Skipped(copies, user.Hooks[0].File, user.Hooks[0].Line), true) // so no witness tells it again
}

func TestRealServersOfTheUsersOwnFile(t *testing.T) {
	home := t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", home)
	testenv.Write(t, filepath.Join(home, "settings.json"), "{}")
	testenv.Write(t, filepath.Join(home, ".claude.json"), `{"primaryApiKey": "Plant3d", "mcpServers": {
		"near": {"command": "Plant3d", "args": ["Plant3d"], "env": {"KEY": "Plant3d"}},
		"far": {"type": "http", "url": "https://Plant3d.invalid", "headers": {"Key": "Plant3d"}, "oauth": {"authServerMetadataUrl": "https://a.invalid"}},
		"untyped": {"url": "https://Plant3d.invalid"}}}`)
	user := setup.Read(setup.Sources{Folders: []setup.Source{{Name: "home", Path: home}}})
	copies := rehearsal.Copies(user, rehearsal.Options{})
	testenv.Lacks(t, fmt.Sprintf("%s", copies[0].Script.Files), "Plant3d")
	copies[0].Run(t.Context(), probe.New(testenv.RunnableBuild(t, "2.1.358"), "", "").Runner)
	results, _ := Check(Inputs{User: user, Copies: copies})
	_, found, _ := strings.Cut(findings(t, results), ".claude.json")
	testenv.Equal(t, found, ":4 fail server untyped")
}
