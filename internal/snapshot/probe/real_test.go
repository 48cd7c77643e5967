package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reverify/extract"
	"reverify/internal/dev/testenv"
)

func realProber(t *testing.T, version string) *Prober {
	return New(testenv.RunnableBuild(t, version), "", "")
}

func TestRealAliasesAndSubagentOrder(t *testing.T) {
	const usual = "[call definition variable session]"
	for version, want := range map[string]string{
		"2.1.250": "[variable call definition session]",
		"2.1.282": "{claude-opus-5-5 medium} {claude-sonnet-5 high} {claude-haiku-4-5-20251001 none} {claude-fable-5-1 high} " + usual,
		"2.1.319": "{claude-opus-5-5 medium} {claude-sonnet-5-5 medium} {claude-haiku-5-5 medium} {claude-fable-5-1 high} " + usual,
		"2.1.322": "{claude-opus-5-5 medium} {claude-sonnet-5-5 medium} {claude-haiku-5-5 medium} {claude-fable-5-2 medium} " + usual,
		"2.1.358": "{claude-opus-5-6 medium} {claude-sonnet-5-6 medium} {claude-haiku-5-5 medium} {claude-fable-5-2 medium} " + usual,
	} {
		t.Run(version, func(t *testing.T) {
			found, err := realProber(t, version).Snapshot(t.Context())
			testenv.Must(t, err)
			testenv.Equal(t, found.Version, version)
			testenv.Contains(t, fmt.Sprint(found.Aliases["opus"], found.Aliases["sonnet"], found.Aliases["haiku"], found.Aliases["fable"], found.SubagentModelOrder), want)
			if version >= "2.1.322" {
				testenv.Equal(t, fmt.Sprint(found.Facts()["tool.Agent.inputs"]), "[description effort isolation model prompt run_in_background subagent_type]")
			}
		})
	}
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
