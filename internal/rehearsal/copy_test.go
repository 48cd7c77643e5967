package rehearsal

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "300")
	os.Exit(m.Run())
}

// read makes a setup of files below a home: the Claude folder is home/, the project work/, and plugins are in it.
func read(t testing.TB, files map[string]string) setup.Setup {
	dir := t.TempDir()
	sources := setup.Sources{Scopes: map[string]setup.Scope{"home": setup.UserScope, "work": setup.ProjectScope}}
	for _, folder := range []string{"home", "work"} {
		sources.Folders = append(sources.Folders, setup.Source{Name: folder, Path: filepath.Join(dir, folder)})
		testenv.Must(t, os.Mkdir(filepath.Join(dir, folder), 0o700))
	}
	for name, text := range files {
		testenv.Write(t, filepath.Join(dir, name), text)
	}
	return setup.Read(sources)
}

func smallSchema() jsontree.Node {
	document, _ := jsontree.Parse(`{"properties": {
		"apiKeyHelper": {"type": "string"}, "theme": {"enum": ["dark"]}, "cleanupPeriodDays": {"type": "integer"},
		"site": {"type": "string", "format": "uri"},
		"statusLine": {"type": "object", "required": ["command"],
			"properties": {"command": {"type": "string"}, "padding": {"type": "number"}, "label": {"type": "string", "pattern": "^(?!-)"}}}}}`)
	return document.Root
}

// copyOf returns the copy of one file.
func copyOf(t testing.TB, name, text string) string {
	c := Copies(read(t, map[string]string{name: text}), Options{Schema: smallSchema()})[0]
	return string(c.Script.Files[c.Files[0].Path].Data)
}

func TestSettingsKeepOnlyWhatDecidesTheirFate(t *testing.T) {
	for original, want := range map[string]string{
		`{"apiKeyHelper": "vault get", "theme": "dark", "futureHelper": "x"}`:                                         `{ "theme": "dark"}`,
		`{"statusLine": {"command": "a", "label": "b"}, "cleanupPeriodDays": 0}`:                                      `{ "cleanupPeriodDays": 0}`,
		`{"statusLine": {"command": "a", "label": "b", "padding": "wide"}}`:                                           `{"statusLine": {"command": "reverify-0-1-is-no-program", "padding": "wide"}}`,
		`{"site": "https://a.example"}`:                                                                               `{}`,
		`{"site": "a example"}`:                                                                                       `{"site": "x x"}`,
		"\uFEFF{\r\n  // why\r\n  \"model\": \"opus\",\r\n}\r\n":                                                      "\uFEFF{\r\n  //\n  \"model\": \"opus\",\r\n}\r\n",
		`{"statusLine": {"command": "a",}, "model": "arn:aws:bedrock:1234:profile/a"}`:                                `{ "model": "another-model",}`,
		`{"permissions": {"deny": ["Bash(curl -H Token:*)", "WebFetch(domain:a.com)"]}}`:                              `{"permissions": {"deny": ["Bash(zq0z -zq1z zq2z:*)", "WebFetch(domain:zq3z.zq4z)"]}}`,
		`{"apiKeyHelper": "C:\Users\me", "on": true}`:                                                                 `{"x": "X:\qx\q", "x": true}`,
		`{"env": {"CLAUDE_CODE_EFFORT_LEVEL": "reboot", "CLAUDE_CODE_ENABLE_TASKS": "1", "ANTHROPIC_BASE_URL": "a"}}`: `{"env": { "CLAUDE_CODE_ENABLE_TASKS": "1"}}`,
	} {
		testenv.Equal(t, strings.ReplaceAll(copyOf(t, "home/settings.json", original), `\qx"`, `\q"`), want)
	}
}

func TestAHooksStandInNeedsNoShell(t *testing.T) {
	user := read(t, map[string]string{"home/settings.json": `{"hooks": {"Stop": [{"hooks": [{"command": "a", "shell": "bash"}]}]}}`})
	c := Copies(user, Options{StandIns: true})[0]
	testenv.Contains(t, string(c.Script.Files[".claude/settings.json"].Data), `{"command":"reverify-hook-0","args":[]}`)
}

func TestADefinitionKeepsItsShapeAndWhatItAsksFor(t *testing.T) {
	original := "---\r\nname: qa\r\ndescription: Tests --- with `care`\r\ntools: Read, Bash(npm test:*) # few\r\n" +
		"model: haiku\r\nhelper: ./run.sh > /tmp/out\r\n---\r\nRun !`date`.\r\n"
	testenv.Equal(t, copyOf(t, "home/skills/qa/SKILL.md", original),
		"---\r\nname: qa\r\ndescription: reverify-0-head --- x %x%\r\ntools: Read, Bash(x x:*) #\n"+
			"model: haiku\r\nhelper: ._x.x _ _x_x\r\n---\r\nreverify-0-body\n")
	wide := "\xff\xfe" + strings.Join(strings.Split("---\nname: qa\n---\n", ""), "\x00") + "\x00"
	testenv.Equal(t, strings.HasPrefix(copyOf(t, "home/agents/qa.md", wide), wide), true)
}

func TestAnImportLeadsToAStandInInTheScratchFolder(t *testing.T) {
	user := read(t, map[string]string{"home/CLAUDE.md": "See @a.md, or @/nowhere/b.md and `@c.md`", "home/c.md": "c"})
	c := Copies(user, Options{})[0]
	testenv.Equal(t, string(c.Script.Files[".claude/CLAUDE.md"].Data), "reverify-0-body\n\nX @imports/2.md, x @imports/1.md x `%x.x`")
}

func TestEachSessionThatTheUserCouldStartHasACopy(t *testing.T) {
	user := read(t, map[string]string{
		"home/settings.json": "{}", "home/profiles/fast.json": "{}", "work/.claude/settings.json": "{}",
		"work/plugins/a/.claude-plugin/plugin.json": `{"name": "twin"}`, "work/plugins/b/.claude-plugin/plugin.json": `{"name": "twin"}`,
	})
	var paths []string
	for _, c := range Copies(user, Options{}) {
		paths = append(paths, strings.Join(slices.Sorted(maps.Keys(c.Script.Files)), " "))
	}
	testenv.Equal(t, strings.Join(paths, "\n"), ".claude/settings.json plugins/0/a/.claude-plugin/plugin.json work/.claude/settings.json\n"+
		"plugins/1/b/.claude-plugin/plugin.json\n.claude/settings.json profile.json")
}

const token = "sk7Plant3d9Xq2Lm8Zt4Vb6Nc1Hd5Jf0Kg"

// anyText joins pieces of JSON, YAML and shell, so that most texts are broken in some way.
var anyText = rapid.SliceOfN(rapid.SampledFrom([]string{
	"\n", "\r\n", "  ", "- ", ": ", ",", `"`, "'", "{", "}", "[", "]", "---", "#", "|", ">", "\\", "!`", "`", "```!", " @", "/", "../", "$(", ";",
	"\nhooks:", "\nmcpServers:", "\ntools: ", "\nname: ", "\nmodel: ", "\nskills: ", "\ndescription: ", "command: ", token, " " + token + " ",
	`"command":`, `"env":`, `"hooks":`, `"args":`, `"url":`, `"` + token + `"`,
}), 0, 25)

func TestNoTokenAndNothingThatRunsSurvivesInAnyDefinition(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		c := &Copy{Words: Words{}}
		text := "---\n" + strings.Join(anyText.Draw(r, "front matter"), "") + "\n---\n!`" + token + "`"
		c.add(setup.File{Saved: []byte(text)}, Skill, setup.UserScope, "a")
		if copied := string(c.Script.Files["a"].Data); strings.Contains(copied, "Plant3d") || strings.ContainsAny(copied, "`!@") {
			r.Fatalf("%q became %q", text, copied)
		}
	})
}

func TestAValueParsesExactlyWhenItsMaskDoes(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		value := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
			"a", "B1", " ", ": ", ",", `"`, "'", "[", "]", " #", "|\n  ", ">\n  ", "\n  ", `\n`, `\U`, "é", "/", "(", "`", "- ",
		}), 0, 8).Draw(r, "value"), "")
		parses := func(text string) bool { return yaml.Unmarshal([]byte("k: "+text+"\n"), new(yaml.Node)) == nil }
		if parses(value) != parses(mask(value)) && !strings.Contains(value, "\n  `") {
			r.Fatalf("%q became %q", value, mask(value))
		}
	})
}

func TestNoTokenSurvivesInAnyJSON(t *testing.T) {
	keys := rapid.SampledFrom([]string{"env", "hooks", "command", "args", "url", "permissions", "deny", "model", "name", "matcher", "type", token})
	var value func(r *rapid.T, depth int) string
	value = func(r *rapid.T, depth int) string {
		switch kind := rapid.IntRange(0, 4).Draw(r, "kind"); {
		case kind == 0 || depth > 4:
			return `"` + token + `"`
		case kind == 1:
			return "[" + value(r, depth+1) + "] /* " + token + " */"
		}
		return fmt.Sprintf("{%q: %s, %q: %s}", keys.Draw(r, "key"), value(r, depth+1), keys.Draw(r, "key"), value(r, depth+1))
	}
	rapid.Check(t, func(r *rapid.T) {
		text := value(r, 0) + rapid.SampledFrom([]string{"", "", " " + token}).Draw(r, "rest")
		c := &Copy{Words: Words{}, options: Options{Schema: smallSchema()}}
		c.add(setup.File{Saved: []byte(text)}, rapid.SampledFrom([]Part{Settings, Servers, Plugin}).Draw(r, "part"), setup.UserScope, "a")
		copied := string(c.Script.Files["a"].Data)
		_, before := jsontree.Parse(text)
		if _, after := jsontree.Parse(copied); strings.Contains(copied, "Plant3d") || (before == nil) != (after == nil) {
			r.Fatalf("%s became %s", text, copied)
		}
	})
}

func BenchmarkCopies(b *testing.B) {
	files := map[string]string{}
	for i := range 500 {
		files[fmt.Sprintf("home/agents/a%d.md", i)] = fmt.Sprintf("---\nname: a%d\ndescription: %s\nmodel: haiku\n---\nText", i, strings.Repeat("word ", 60))
	}
	user := read(b, files)
	for b.Loop() {
		Copies(user, Options{})
	}
}
