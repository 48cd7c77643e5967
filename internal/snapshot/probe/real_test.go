package probe

import (
	"fmt"
	"testing"
	"time"

	"reverify/internal/dev/testenv"
	"reverify/internal/session"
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
	t.Setenv("TMPDIR", t.TempDir())
	cacheDir := t.TempDir()
	p := New(testenv.RunnableBuild(t, "2.1.358"), "build", cacheDir)
	second, err := p.Snapshot(t.Context())
	testenv.Must(t, err)
	cached, err := New("no-such-build", "build", cacheDir).Snapshot(t.Context())
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(cached), fmt.Sprint(second))
	testenv.Equal(t, fmt.Sprint(snapshot.Compare(first, second), second.Unobserved), "[] map[]")
	testenv.Lacks(t, fmt.Sprint(second), time.Now().Format("January 2006"), time.Now().Format(time.DateOnly), "reverify-probe-", session.Home)

	// Switching the model in a session must give what a session of its own gives.
	seen, err := p.Runner.Start(t.Context(), session.Script{Steps: []session.Step{{Prompt: "hello"}}, Args: []string{"--model", "fable"}})
	testenv.Must(t, err)
	alone := seen.First()
	overviewed := second.Aliases["fable"]
	testenv.Equal(t, overviewed, snapshot.Alias{Model: alone.Model, Effort: alone.Effort, Price: overviewed.Price, Prompt: timeless(alone.System)})
}

func TestRealModes(t *testing.T) {
	remapped := map[string]string{"ANTHROPIC_DEFAULT_SONNET_MODEL": "acme", "ANTHROPIC_DEFAULT_OPUS_MODEL": "acme"}
	for want, mode := range map[string]session.Mode{
		"alias.fable.price: $8/$40\n":                        {Name: "max"},
		"alias.sonnet.model: us.anthropic.claude-sonnet-4-5": {Name: "bedrock"},
		"alias.sonnet.model: acme\n":                         {Env: remapped},
	} {
		p := realProber(t, "2.1.322")
		p.Runner.Mode = mode
		found, err := p.Snapshot(t.Context())
		testenv.Must(t, err)
		testenv.Equal(t, fmt.Sprint(found.Unobserved), "map[]")
		testenv.Contains(t, found.Text(), want, "subagent.model-order: call, definition, variable, session\n")
	}
}
