package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"reverify/extract"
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
	p := realProber(t, "2.1.358")
	second, err := p.Snapshot(t.Context())
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(snapshot.Compare(first, second), second.Unobserved), "[] map[]")
	testenv.Lacks(t, fmt.Sprint(second), time.Now().Format("January 2006"), time.Now().Format(time.DateOnly), scratchPrefix)

	// Switching the model in a session must give what a session of its own gives.
	alone, err := p.Start(t.Context(), Experiment{Prompt: "hello", Args: []string{"--model", "fable"}})
	testenv.Must(t, err)
	toured := second.Aliases["fable"]
	testenv.Equal(t, toured, snapshot.Alias{Model: alone.Model, Effort: alone.Effort, Price: toured.Price, Prompt: timeless(alone.System)})
}

// The user's profile holds the temporary folder, as on Windows.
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
	testenv.Lacks(t, fmt.Sprint(seen.Agents, string(seen.Answers[0].Response), seen.System, seen.Context), "outer-")
}

func TestRealSkillText(t *testing.T) {
	p := realProber(t, "2.1.358")
	skill, err := p.Skill(t.Context(), "workflow-authoring", nil)
	testenv.Must(t, err)
	testenv.Equal(t, skill.Sent == testenv.Read(t, testenv.Data(t, "rendered/2.1.358.md")), true)
	testenv.Equal(t, strings.Count(skill.Text.Marked(), "⟦"), 1)
	testenv.Contains(t, skill.Text.Marked(), "capped at ⟦"+extract.RunTimeValue+"⟧")

	forced, err := p.Skill(t.Context(), "workflow-authoring", map[string]string{"CLAUDE_CODE_SUBAGENT_MODEL_FORCE": "1", "CLAUDE_CODE_SUBAGENT_MODEL": "haiku"})
	testenv.Must(t, err)
	testenv.Lacks(t, forced.Sent, "opts.model", "model?: string", "Add `model`")

	other, err := p.Skill(t.Context(), "verify", nil)
	testenv.Must(t, err)
	testenv.Lacks(t, other.Sent, "reverify-probe-")
	_, err = p.Skill(t.Context(), "no-such-skill", nil)
	testenv.Fails(t, err, "no such skill", "simplify")
}

var agentCall = Call{"Agent", []byte(`{"description":"test","prompt":"hello","subagent_type":"general-purpose"}`)}

func hookSettings(matcher, command, more string) []byte {
	return fmt.Appendf(nil, `{"hooks":{"PreToolUse":[{"matcher":%q,"hooks":[{"type":"command","command":%q%s}]}]}}`, matcher, command, more)
}

func TestRealHookOutcomes(t *testing.T) {
	p := realProber(t, "2.1.358")
	for want, hooks := range map[string][]byte{
		"{denied no true}":             hookSettings("Agent", "echo no >&2; exit 2", ""),
		"{denied json true}":           hookSettings("Agent", `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"json"}}'`, ""),
		"{allowed  false}":             hookSettings("Agent", "true", ""),
		"{crashed exit code 1: false}": hookSettings("Agent", "exit 1", ""),
		"{crashed exit code 3: true}":  hookSettings("Agent", "exit 3", `,"onFailure":"block"`),
		"{crashed exit code 2: sh: ":   hookSettings("Agent", "sh /no/such/script", ""),
		"{never ran  false}":           hookSettings("Agnet", "exit 2", ""),
	} {
		got, err := p.HookCase(t.Context(), hooks, agentCall, "")
		testenv.Must(t, err)
		testenv.Contains(t, fmt.Sprint(got), want)
	}
	_, err := p.HookCase(t.Context(), hookSettings("Agent", "true", ""), Call{"Agent", []byte(`{}`)}, "")
	testenv.Fails(t, err, "refused the input before any hook ran")
	_, err = p.HookCase(t.Context(), nil, Call{"Bash", []byte(`{"command":"true"}`)}, "")
	testenv.Fails(t, err, "would really run")
}

// The user's profile holds the temporary folder, as on Windows.
func TestRealBuildNeitherReadsNorWritesTheUsersFolder(t *testing.T) {
	p, profile, notes := realProber(t, "2.1.358"), t.TempDir(), t.TempDir()
	testenv.Write(t, filepath.Join(profile, ".claude", "skills", "workflow-authoring", "SKILL.md"), "---\nname: workflow-authoring\ndescription: mine\n---\nMy own text")
	testenv.Must(t, os.Mkdir(filepath.Join(profile, "tmp"), 0o700))
	for name, value := range map[string]string{"HOME": profile, "CLAUDE_CONFIG_DIR": filepath.Join(profile, ".claude"), "TMPDIR": filepath.Join(profile, "tmp"), "ANTHROPIC_API_KEY": "made-up-secret"} {
		t.Setenv(name, value)
	}
	before := listing(t, profile)
	skill, err := p.Skill(t.Context(), "workflow-authoring", nil)
	testenv.Must(t, err)
	testenv.Lacks(t, skill.Sent, "My own text")

	_, err = p.HookCase(t.Context(), hookSettings("Agent", fmt.Sprintf("env >%s/env; sleep 600 >/dev/null 2>&1 & echo $! >%[1]s/pid", notes), ""), agentCall, "")
	testenv.Must(t, err)
	testenv.Lacks(t, testenv.Read(t, filepath.Join(notes, "env")), "made-up-secret", "HOME="+profile+"\n")
	testenv.Equal(t, listing(t, profile), before)
	testenv.Eventually(t, "the hook's child ends", func() bool {
		environ, _ := os.ReadFile("/proc/" + strings.TrimSpace(testenv.Read(t, filepath.Join(notes, "pid"))) + "/environ")
		return len(environ) == 0
	})
}
