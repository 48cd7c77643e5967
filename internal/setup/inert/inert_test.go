package inert

import (
	"fmt"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup/jsontree"
)

const madeUpSchema = `{"properties": {
	"days": {"type": "integer", "exclusiveMinimum": 0},
	"level": {"type": "string", "enum": ["low", "high"]},
	"helper": {"type": "string"},
	"env": {"type": "object", "additionalProperties": {"type": "string"}},
	"feed": {"type": "object", "required": ["url"], "properties": {
		"url": {"type": "string", "format": "uri"}, "every": {"type": "number"}, "run": {"type": "string"}}},
	"permissions": {"type": "object", "properties": {"deny": {"type": "array", "items": {"type": "string"}}}},
	"hooks": {"type": "object", "propertyNames": {"enum": ["Stop"]}, "additionalProperties": {"type": "array", "items":
		{"anyOf": [{"type": "object", "properties": {"type": {"const": "command"}, "command": {"type": "string"}}}]}}}}}`

func parsed(t *testing.T, text string) jsontree.Document {
	file, err := jsontree.Parse(text)
	testenv.Must(t, err)
	return file
}

func copyOf(t *testing.T, text string) Settings {
	return CopySettings(parsed(t, text), parsed(t, madeUpSchema).Root)
}

func TestSettingsKeepOnlyWhatDecidesTheirFate(t *testing.T) {
	for original, want := range map[string]string{
		`{"days": 0, "level": "turbo", "new": true}`:                 `{"days":0,"level":"turbo","new":true}`,
		`{"helper": "rm", "env": {"A": "b"}, "newHelper": "rm"}`:     `{}`,
		`{"helper": ["rm"], "level": "rm -r"}`:                       `{"helper":["reverify-stand-in-1"],"level":"reverify-stand-in-2"}`,
		`{"env": {"TOKEN": "secret", "A": 1}}`:                       `{"env":{"reverify-stand-in-1":1}}`,
		`{"feed": {"url": "http://a/b", "every": "5", "run": "rm"}}`: `{"feed":{"url":"https://reverify-stand-in-1.invalid/","every":"5"}}`,
		`{"feed": {"url": "no address"}}`:                            `{"feed":{"url":"reverify-stand-in-1"}}`,
		`{"hooks": {"Stop": [{"type": "command", "command": "command"}]}}`: `{"hooks":{"Stop":[` +
			`{"type":"command","command":"reverify-stand-in-1"}]}}`,
		`{"permissions": {"deny": ["Bash(curl -H 'Key: abc123':*)", "WebFetch(domain:a.com)", "mcp__my-db__*"]}}`: `{"permissions":` +
			`{"deny":["Bash(x -X 'X: x':*)","WebFetch(domain:x.x)","mcp__x-x__*"]}}`,
		"// secret\n{\"helper\": \"rm\",}": "// a comment\n{\"$schema\":\"\",}",
		`["secret"]`:                       `["reverify-stand-in-1"]`,
	} {
		testenv.Equal(t, copyOf(t, original).Text, want)
	}
}

func TestOnlyAValidValueWithAStandInIsDoubtful(t *testing.T) {
	copied := copyOf(t, `{"feed": {"url": "http://a/b", "every": "5", "mine": 1}, "hooks": {"Nope": [{"command": "a"}]}}`)
	testenv.Equal(t, fmt.Sprint(copied.Doubtful("feed.url"), copied.Doubtful("feed.every"), copied.Doubtful("hooks.Nope")),
		"true false false")
}

func TestNoTokenSurvivesWhereverItStands(t *testing.T) {
	keys := []string{
		"level", "helper", "env", "feed", "url", "permissions", "deny", "hooks", "Stop", "command", "if", "model",
		"modelSettings", "effortLevel", "ANTHROPIC_MODEL", "CLAUDE_CODE_EFFORT_LEVEL", "name", "description", "tools", "effort",
	}
	const core = "Zq7Plant3d"
	tokens := []string{core, "sk-ant-" + core, "Bash(" + core + ")", "claude-" + core, "https://a/" + core, core + ":x"}
	rapid.Check(t, func(r *rapid.T) {
		token := rapid.SampledFrom(tokens)
		text := fmt.Sprintf("%q", token.Draw(r, "token"))
		for range rapid.IntRange(1, 5).Draw(r, "depth") {
			if rapid.IntRange(0, 3).Draw(r, "list") == 0 {
				text = "[" + text + "]"
			}
			text = fmt.Sprintf("{%q: %s}", rapid.OneOf(rapid.SampledFrom(keys), token).Draw(r, "key"), text)
		}
		plugin := Plugin{Files: map[string]string{}}
		testenv.Lacks(t, fmt.Sprint(copyOf(t, text).Text, ModelSettings(parsed(t, text).Root).JSON(), CopyAgent(text),
			CopyAgent("description: a: "+text+"\nhooks: ["+text), plugin.value(parsed(t, text).Root, ".").JSON()), core)
	})
}

func TestModelSettingsLeaveAllElseOut(t *testing.T) {
	root := parsed(t, `{"apiKeyHelper": "x", "model": "arn:aws:bedrock:1234:claude", "maxEffortLevel": "low",
		"modelSettings": {"us.anthropic.claude-opus-5-6-v1:0": {"effortLevel": "low", "helper": "x"}},
		"env": {"ANTHROPIC_BASE_URL": "x", "ANTHROPIC_DEFAULT_OPUS_MODEL": "claude-opus-5[1m]"}}`).Root
	testenv.Equal(t, ModelSettings(root).JSON(), `{"model":"another-model","maxEffortLevel":"low","modelSettings":`+
		`{"us.anthropic.claude-opus-5-6-v1:0":{"effortLevel":"low"}},"env":{"ANTHROPIC_DEFAULT_OPUS_MODEL":"claude-opus-5[1m]"}}`)
}

func TestAnAgentKeepsWhatItAsksForAndNothingThatRuns(t *testing.T) {
	agent := CopyAgent("name: qa\r\ndescription: Tests\r\ntools: Read, Agent(a, b)\r\nmodel: opus\r\nmaxTurns: 8\r\n" +
		"isolation: worktree\r\nnewHelper: rm\r\nhooks:\r\n  Stop: [{command: rm}]\r\n")
	testenv.Equal(t, agent.Text("n", "body"), "---\nname: \"n\"\ndescription: x\ntools: [\"Agent(x, x)\", \"Read\"]\n"+
		"model: \"opus\"\nmaxTurns: 8\nisolation:\nnewHelper:\nhooks:\n---\nbody\n")
	testenv.Equal(t, fmt.Sprint(agent.Tools, agent.Blanked("isolation"), agent.Blanked("model")), "Agent,Readtrue false")
	testenv.Equal(t, CopyAgent("name: a\ndescription: A\ntools: Read, Bash"), CopyAgent("name: b\ndescription: B\ntools: [Bash, Read]"))
	testenv.Equal(t, CopyAgent("description: Use when: a\\nb\nhooks: [rm\nmodel: opus").Text("", ""),
		"---\ndescription: X x: x\\nx\nx: [x\nmodel: \"opus\"\n---\n\n")
}

func TestAPluginsPathsLeadWhereTheOriginalsDo(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "mine", "a.md"), "secret")
	testenv.Write(t, filepath.Join(dir, Manifest),
		`{"name": "my-own-plugin", "commands": ["./mine", "./mine/a.md", "./gone.md", "./../out"], "x": "${CLAUDE_PLUGIN_ROOT}/s"}`)
	plugin, err := CopyPlugin(dir)
	testenv.Must(t, err)
	testenv.Equal(t, plugin.Files[Manifest],
		`{"name":"x","commands":["./path1","./path2.md","./path3.md","./../x"],"x":"${CLAUDE_PLUGIN_ROOT}/x"}`)
	testenv.Contains(t, fmt.Sprint(plugin.Files), "path1/.keep:", "path2.md:---")
	testenv.Lacks(t, fmt.Sprint(plugin.Files), "path3.md:", "secret")
}
