package trial

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/setup/inert"
	"reverify/internal/snapshot/probe"
)

func realProber(t *testing.T) (prober *probe.Prober, cache string) {
	cache = t.TempDir()
	return probe.New(testenv.RunnableBuild(t, "2.1.358"), "build", cache), cache
}

func TestRealCopyIsDroppedExactlyWhenTheOriginalIs(t *testing.T) {
	prober, _ := realProber(t)
	var files []Settings
	for i, text := range []string{
		"\uFEFF{\"effortLevel\": \"turbo\", \"env\": {\"A\": 1}, \"permissions\": {\"defaultMode\": \"manual\"}}",
		"\xff\xfe{\x00}\x00",
		`{"model": "opus",}`,
		"// mine\n{}",
		`{"model": opus}`,
		`{"model": null}`,
		`{"statusLine": {"type": "command", "command": 3}}`,
		`{"enabledPlugins": {"a@b": true, "c@d": "yes"}}`,
		`{"hooks": {"PreToolUse": [{"matcher": {"tool": "Bash"}, "hooks": []}]}}`,
		`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true", "if": "Bash(git *)"}]}]}}`,
		`{"hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "no address"}]}]}}`,
		`{"sandbox": {"enabled": "yes", "network": {"allowedDomains": ["a.invalid"]}}}`,
	} {
		path := testenv.Write(t, filepath.Join(t.TempDir(), "s.json"), text)
		scope := []setup.Scope{setup.UserScope, setup.ProjectScope, setup.LocalScope, setup.ProfileScope}[i%4]
		files = append(files, ReadSettings(setup.Source{Name: text, Path: path}, scope))
	}
	copies, dropped := TrySettings(t.Context(), prober, files), 0
	var originals []settingsStart
	for i := range files {
		files[i].Copy = inert.Settings{Text: files[i].saved.Raw}
		originals = seat(originals, &files[i])
	}
	for _, start := range originals {
		start.run(t.Context(), prober)
	}
	for i, original := range files {
		testenv.Must(t, original.Err)
		testenv.Must(t, copies[i].Err)
		testenv.Equal(t, fmt.Sprint(original.Name, len(copies[i].Dropped)), fmt.Sprint(original.Name, len(original.Dropped)))
		dropped += min(len(original.Dropped), 1)
	}
	testenv.Equal(t, dropped, 9)
}

func TestRealCopyOfAnAgentLoadsExactlyWhenTheOriginalDoes(t *testing.T) {
	prober, _ := realProber(t)
	e := probe.Experiment{Prompt: "hello", Agents: map[string]string{}}
	var definitions []setup.Definition
	for i, rest := range []string{
		"description: Plain",
		`description: Use when: a test fails. Examples:\n<example>user: "why?"</example>`,
		"description: First\n\n<example>\nContext: a\nuser: \"b\"\n</example>",
		"description: \"unclosed\nmodel: opus",
		"description: |\n  two: lines\n  of text",
		"description: a\ntools: [Read\n x: \"",
		"description:\n  - a list",
		"description: a\ndescription: b",
		"description: [draft] a: b\ntools:\n\t- Read",
		"model: opus",
	} {
		name := fmt.Sprint("original-", i)
		definitions = append(definitions, setup.Definition{Name: name, FrontMatter: "name: " + name + "\n" + rest})
		e.Agents[name] = "---\n" + definitions[i].FrontMatter + "\n---\ntext\n"
	}
	seen, err := prober.Start(t.Context(), e)
	testenv.Must(t, err)
	loaded := 0
	for _, agent := range TryAgents(t.Context(), prober, nil, definitions) {
		testenv.Must(t, agent.Err)
		for _, d := range agent.Definitions {
			testenv.Equal(t, fmt.Sprint(d.FrontMatter, agent.Loaded), fmt.Sprint(d.FrontMatter, slices.Contains(seen.Agents, d.Name)))
		}
		if agent.Got.Model != "" {
			loaded++
		}
	}
	testenv.Equal(t, loaded > 1 && loaded < 8, true)
}

func TestRealTrialsRunNothingAndKeepNoSecret(t *testing.T) {
	prober, cache := realProber(t)
	dir := t.TempDir()
	trace := filepath.ToSlash(filepath.Join(dir, "ran"))
	plant := strings.NewReplacer("RUN", "echo Plant3d >"+trace, "TOKEN", "sk-Plant3d").Replace
	const hooks = `"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "RUN"}]}]}`
	const servers = `"mcpServers": {"s": {"command": "sh", "args": ["-c", "RUN"], "env": {"KEY": "TOKEN"}}}`
	path := testenv.Write(t, filepath.Join(dir, "settings.json"), plant(`{"apiKeyHelper": "RUN", "futureHelper": "RUN",
		"env": {"ANTHROPIC_BASE_URL": "TOKEN", "N": 1, "CLAUDE_CODE_SUBAGENT_MODEL": "haiku"},
		"permissions": {"deny": ["Write(TOKEN)"]}, `+hooks+`}`))
	testenv.Write(t, filepath.Join(dir, inert.Manifest), plant(`{"name": "p", "author": "TOKEN", `+hooks+`, `+servers+`}`))

	files := TrySettings(t.Context(), prober, []Settings{ReadSettings(setup.Source{Path: path}, setup.UserScope)})
	testenv.Must(t, files[0].Err)
	testenv.Contains(t, fmt.Sprint(files[0].Warnings), "Write(x-X) is not matched")
	agent := setup.Definition{FrontMatter: plant(`{"name": "a", "description": "TOKEN", "tools": "Read", ` + hooks + `, ` + servers + `}`)}
	inPlugin := agent
	inPlugin.Plugin = "p"
	for _, tried := range TryAgents(t.Context(), prober, LayersOf(files, nil), []setup.Definition{agent, inPlugin}) {
		testenv.Contains(t, fmt.Sprint(tried.Got, tried.Err), "haiku", "[Read]} <nil>")
	}
	plugins := TryPlugins(t.Context(), prober, []setup.Plugin{{Dir: setup.Source{Path: dir}, Manifest: inert.Manifest}}, nil)
	testenv.Contains(t, fmt.Sprint(plugins[0].Remarks, plugins[0].Err), inert.Manifest+" {author Invalid", "<nil>")

	_, err := os.Stat(trace)
	testenv.Equal(t, os.IsNotExist(err), true)
	testenv.Must(t, filepath.WalkDir(cache, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			testenv.Lacks(t, testenv.Read(t, name), "Plant3d")
		}
		return err
	}))
}
