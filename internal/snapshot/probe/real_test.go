package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"reverify/internal/dev/testenv"
	"reverify/internal/snapshot"
)

func realProber(t *testing.T, version string) *Prober {
	return New(testenv.RunnableBuild(t, version), "", "")
}

func TestRealSnapshots(t *testing.T) {
	const usualOrder = "subagent.model-order: call, definition, variable, session\n"
	for version, want := range map[string][]string{
		"2.1.240": {"subagent.model-order: variable, call, definition, session\n", "alias.haiku.effort: none\n"},
		"2.1.282": {usualOrder, "alias.sonnet.model: claude-sonnet-5\n", "alias.sonnet.effort: high\n"},
		"2.1.322": {
			usualOrder, "alias.fable.model: claude-fable-5-2\n", "alias.fable.effort: medium\n", "alias.fable.price: $8/$40\n",
			"Finishing work", "tool.Agent.inputs: description, effort, isolation, model, prompt, run_in_background, subagent_type\n",
		},
	} {
		t.Run(version, func(t *testing.T) {
			found, err := realProber(t, version).Snapshot(t.Context())
			testenv.Must(t, err)
			testenv.Equal(t, fmt.Sprint(found.Unobserved), "map[]")
			testenv.Equal(t, found.Version, version)
			testenv.Equal(t, found.MatcherListCharacters, "-, ")
			testenv.Contains(t, found.Text(), want...)
			testenv.Contains(t, found.Text(), "--agent, ", "key.permissions.defaultMode.values: acceptEdits, ",
				"command.update-config.for-model: true", "command.clear.for-model: false", "matcher.Task.tool-name: Agent",
				"tool_input, tool_name", "CLAUDE_PROJECT_DIR")
		})
	}
}

func TestRealSnapshotsOfOneBuildAreEqual(t *testing.T) {
	first, err := realProber(t, "2.1.358").Snapshot(t.Context())
	testenv.Must(t, err)
	scratchTemp(t)
	cacheDir := t.TempDir()
	p := New(testenv.RunnableBuild(t, "2.1.358"), "build", cacheDir)
	second, err := p.Snapshot(t.Context())
	testenv.Must(t, err)
	cached, err := New("no-such-build", "build", cacheDir).Snapshot(t.Context())
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(cached), fmt.Sprint(second))
	testenv.Equal(t, fmt.Sprint(snapshot.Compare(first, second), second.Unobserved), "[] map[]")
	testenv.Lacks(t, fmt.Sprint(second), time.Now().Format("January 2006"), time.Now().Format(time.DateOnly), scratchPrefix)

	// Switching the model in a session must give what a session of its own gives.
	alone, err := p.Start(t.Context(), Experiment{Prompt: "hello", Args: []string{"--model", "fable"}})
	testenv.Must(t, err)
	toured := second.Aliases["fable"]
	testenv.Equal(t, toured, snapshot.Alias{Model: alone.Model, Effort: alone.Effort, Price: toured.Price, Prompt: timeless(alone.System)})
}

// Here and below, the user's profile holds the temporary folder, as on Windows.
func TestRealProjectScopeEndsAtTheScratchFolder(t *testing.T) {
	p, profile := realProber(t, "2.1.358"), scratchTemp(t)
	const agent = "---\nname: %s\ndescription: test\n---\nHello"
	testenv.Write(t, filepath.Join(profile, ".claude", "agents", "outer.md"), fmt.Sprintf(agent, "outer-agent"))
	testenv.Write(t, filepath.Join(profile, ".claude", "settings.local.json"), `{"language":"outer-language"}`)
	testenv.Write(t, filepath.Join(profile, "CLAUDE.md"), "outer-instructions")
	seen, err := p.Start(t.Context(), Experiment{
		Steps: []Step{{Control: "get_settings"}, {Prompt: "hello"}}, ProjectScope: true, Debug: true,
		WorkFiles: map[string]string{
			".claude/agents/inner.md": fmt.Sprintf(agent, "inner-agent"), ".claude/settings.local.json": `{"cleanupPeriodDays":77}`,
		},
	})
	testenv.Must(t, err)
	testenv.Contains(t, fmt.Sprint(seen.Agents, string(seen.Answers[0].Response), seen.Debug), "inner-agent", `"cleanupPeriodDays":77`, "[DEBUG]")
	testenv.Lacks(t, seen.Stderr, "[DEBUG]")
	testenv.Lacks(t, fmt.Sprint(seen.Agents, string(seen.Answers[0].Response), seen.System, seen.Context), "outer-")
}

func TestRealBuildNeitherReadsNorWritesTheUsersFolder(t *testing.T) {
	p, profile := realProber(t, "2.1.358"), t.TempDir()
	config, temp := filepath.Join(profile, ".claude"), filepath.Join(profile, "tmp")
	testenv.Write(t, filepath.Join(config, "skills", "my-own", "SKILL.md"), "---\nname: my-own\ndescription: mine\n---\nMine")
	testenv.Must(t, os.Mkdir(temp, 0o700))
	for name, value := range map[string]string{
		"HOME": profile, "USERPROFILE": profile, "CLAUDE_CONFIG_DIR": config, "TMPDIR": temp, "TMP": temp,
		"ANTHROPIC_API_KEY": "made-up-secret",
	} {
		t.Setenv(name, value)
	}
	before := listing(t, profile)
	seen, err := p.Start(t.Context(), callsStart())
	testenv.Must(t, err)
	testenv.Contains(t, fmt.Sprint(seen.Hooks), "CLAUDE_PROJECT_DIR")
	testenv.Lacks(t, fmt.Sprint(seen), "my-own", "made-up-secret")
	testenv.Equal(t, listing(t, profile), before)
}

func TestRealHooksChildEndsWithTheBuild(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: it needs sh and /proc")
	}
	pid := filepath.Join(t.TempDir(), "pid")
	hook := quote("sleep 600 >/dev/null 2>&1 & echo $! >" + pid)
	settings := fmt.Appendf(nil, `{"hooks":{"Stop":[{"hooks":[{"type":"command","command":%s}]}]}}`, hook)
	_, err := realProber(t, "2.1.358").Start(t.Context(), Experiment{Prompt: "hello", Settings: settings})
	testenv.Must(t, err)
	testenv.Eventually(t, "the hook's child ends", func() bool {
		environ, _ := os.ReadFile("/proc/" + strings.TrimSpace(testenv.Read(t, pid)) + "/environ")
		return len(environ) == 0
	})
}
