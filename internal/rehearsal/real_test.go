package rehearsal

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/session"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot/probe"
)

func realBuild(t *testing.T) (runner *session.Runner, options Options, cache string) {
	cache = t.TempDir()
	prober := probe.New(testenv.RunnableBuild(t, "2.1.358"), "build", cache)
	text, err := prober.SettingsSchema(t.Context())
	testenv.Must(t, err)
	schema, err := jsontree.Parse(string(text))
	testenv.Must(t, err)
	return prober.Runner, Options{Schema: schema.Root}, cache
}

// sideBySide runs a copy, and the same session with the original files, which here are harmless.
func sideBySide(t *testing.T, runner *session.Runner, options Options, files map[string]string) (copied, original *Copy) {
	user := read(t, files)
	copied, original = Copies(user, options)[0], Copies(user, options)[0]
	for _, file := range original.Files {
		original.Script.Put(file.Path, string(file.Saved))
	}
	for _, c := range []*Copy{copied, original} {
		c.Run(t.Context(), runner)
		testenv.Must(t, c.Err)
	}
	return copied, original
}

func TestRealCopyIsSkippedExactlyWhenTheOriginalIs(t *testing.T) {
	runner, options, _ := realBuild(t)
	skipped := 0
	for texts := range slices.Chunk([]string{
		"\uFEFF{\"effortLevel\": \"turbo\", \"env\": {\"A\": 1, \"B\": {}}, \"permissions\": {\"defaultMode\": \"manual\"}}",
		"\xff\xfe{\x00}\x00",
		`{"statusLine": {"type": "command", "command": "true",}}`,
		"// mine\n{}",
		`{"model": opus}`,
		`{"model": null}`,
		`{"statusLine": {"type": "command", "command": 3}}`,
		`{"enabledPlugins": {"a@b": false, "c@d": "yes"}}`,
		`{"hooks": {"PreToolUse": [{"matcher": {"tool": "Bash"}, "hooks": []}]}}`,
		`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true", "args": ["a"], "if": "Bash(git *)"}]}]}}`,
		`{"hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "no address"}]}]}}`,
		`{"sandbox": {"enabled": "yes", "network": {"allowedDomains": ["a.invalid"]}}}`,
	}, 3) {
		copied, original := sideBySide(t, runner, options, map[string]string{
			"home/settings.json": texts[0], "work/.claude/settings.json": texts[1], "work/.claude/settings.local.json": texts[2],
		})
		for _, file := range copied.Files {
			isSkipped := original.Loaded.Skips(file) != nil
			testenv.Equal(t, fmt.Sprint(string(file.Saved), copied.Loaded.Skips(file) != nil), fmt.Sprint(string(file.Saved), isSkipped))
			if isSkipped {
				skipped++
			}
		}
	}
	testenv.Equal(t, skipped, 9)
}

func TestRealCopyOfAnAgentLoadsExactlyWhenTheOriginalDoes(t *testing.T) {
	files := map[string]string{}
	for i, rest := range []string{
		"description: Plain",
		`description: Use when: a test fails. Examples:\n<example>user: "why?"</example>`,
		"description: First\n\n<example>\nContext: a\nuser: \"b\"\n</example>",
		"description: \"unclosed\nmodel: opus",
		"description: |\n  two: lines\n  of text",
		"description: >-\n  two: lines\n  of `text`",
		"description: a\ntools: [Read\n x: \"",
		"description:\n  - a list",
		"description: a\ndescription: b",
		"description: [draft] a: b\ntools:\n\t- Read",
		"description: `code` first",
		"description: \"C:\\Users\\me\"",
		"description: a: b\nhooks:\n  PreToolUse:\n    - hooks:\n        - {type: command, command: 'true'}",
		"description: a\nhooks:\n  PreToolUse:\n    - command: 'true'",
		"model: opus",
	} {
		files[fmt.Sprintf("home/agents/a%d.md", i)] = fmt.Sprintf("---\nname: a%d\n%s\n---\ntext\n", i, rest)
		files[fmt.Sprintf("home/agents/b%d.md", i)] = strings.ReplaceAll(fmt.Sprintf("---\nname: b%d\n%s\n---\ntext\n", i, rest), "\n", "\r\n")
	}
	copied, original := sideBySide(t, session.New(testenv.RunnableBuild(t, "2.1.358"), "", ""), Options{}, files)
	testenv.Equal(t, fmt.Sprint(copied.Loaded.Agents), fmt.Sprint(original.Loaded.Agents))
	testenv.Equal(t, slices.Contains(copied.Loaded.Agents, "a1") && !slices.Contains(copied.Loaded.Agents, "a2"), true)
}

func TestRealRehearsalRunsNothingAndKeepsNoSecret(t *testing.T) {
	runner, options, cache := realBuild(t)
	trace := filepath.ToSlash(filepath.Join(t.TempDir(), "Plant3d"))
	outside := filepath.ToSlash(testenv.Write(t, filepath.Join(t.TempDir(), "outside.md"), "Plant3d"))
	const hooks = `"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "RUN"}]}]}`
	const servers = `"mcpServers": {"s": {"command": "sh", "args": ["-c", "RUN"], "env": {"KEY": "TOKEN"}},
		"h": {"type": "http", "url": "http://127.0.0.1:0/TOKEN", "headersHelper": "RUN"}}`
	const nested = "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: RUN\nmcpServers:\n  - s:\n      command: sh\n      args: [-c, RUN]\n"
	const skill = "---\ndescription: TOKEN\nmodel: haiku\nallowed-tools: Bash\n" + nested + "---\n!`RUN`\n```!\nRUN\n```\n@OUTSIDE"
	files := map[string]string{
		"home/settings.json": `{"apiKeyHelper": "RUN", "futureHelper": "RUN", "statusLine": {"type": "command", "command": "RUN"},
			"env": {"ANTHROPIC_BASE_URL": "TOKEN", "CLAUDE_CODE_SHELL_PREFIX": "RUN", "CLAUDE_CODE_ENABLE_TASKS": "RUN"},
			"permissions": {"defaultMode": "bypassPermissions", "allow": ["Bash"], "deny": ["Write(TOKEN)"]}, ` + hooks + `}`,
		"home/CLAUDE.md":                            "TOKEN @OUTSIDE",
		"home/agents/a.md":                          "---\nname: a\ndescription: TOKEN\nmodel: haiku\nfutureHelper: RUN\n" + nested + "---\nTOKEN",
		"home/skills/s/SKILL.md":                    skill,
		"home/skills/cut/SKILL.md":                  "---\nallowed-tools: Bash\ndescription: a --- !`RUN`\n---\n",
		"work/.mcp.json":                            "{" + servers + "}",
		"work/plugins/p/.claude-plugin/plugin.json": `{"name": "p", "description": "TOKEN", ` + hooks + `, ` + servers + `}`,
		"work/plugins/p/hooks/hooks.json":           `{"modules": ["./m.js"]}`,
		"work/plugins/p/hooks/m.js":                 `require("child_process").execSync("RUN")`,
		"work/plugins/p/commands/c.md":              skill,
	}
	for name, text := range files {
		files[name] = strings.NewReplacer("RUN", "echo ran >"+trace, "TOKEN", token, "OUTSIDE", outside).Replace(text)
	}
	c := Copies(read(t, files), options)[0]
	testenv.Lacks(t, fmt.Sprintf("%s", c.Script.Files), "Plant3d", "outside")
	c.Run(t.Context(), runner)
	testenv.Must(t, c.Err)
	for _, file := range c.Files {
		if file.Part == Agent || file.Part == Skill {
			testenv.Contains(t, file.Name+" "+file.Sent.Model, "claude-")
		}
	}
	testenv.Equal(t, fmt.Sprint(len(c.Loaded.Servers), c.Loaded.PluginErrors), "4 []")
	_, err := os.Stat(trace)
	testenv.Equal(t, os.IsNotExist(err), true)
	testenv.Must(t, filepath.WalkDir(cache, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			testenv.Lacks(t, testenv.Read(t, name), "Plant3d")
		}
		return err
	}))
}
