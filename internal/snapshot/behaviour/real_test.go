package behaviour

import (
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/session"
)

// Each fact has the values that the release notes give it, on both sides of its change.
func TestRealBuilds(t *testing.T) {
	for version, want := range map[string]map[string]string{
		"2.1.138": {
			"hook-event.Stop.block-limit": "20 or more", "subagent.max-depth": "1", "subagent.background": "false",
			"agent.Explore.model": "haiku", "workflow.source-order": "no Workflow tool",
			"hook-event.PreToolUse.unknown-input": "kept", "subagent.record-fields": "agentType description",
		},
		"2.1.300": {
			"subagent.on-refusal": "switches models", "subagent.effort-inherited": "true", "subagent.background": "true",
			"agent.Explore.model": "opus", "skill.argument-after-capitals": "true", "hook-event.Stop.block-limit": "8",
		},
		"2.1.358": {
			"subagent.on-refusal": "stops", "subagent.effort-inherited": "false", "subagent.max-depth": "3",
			"skill.argument-after-capitals": "false", "hook-event.PreToolUse.unknown-input": "dropped",
			"workflow.source-order": "scriptPath name script", "agent.statusline-setup.model": "sonnet",
		},
	} {
		t.Run(version, func(t *testing.T) {
			runner := session.New(testenv.RunnableBuild(t, version), "", "")
			facts, err := Observe(func(script session.Script) (session.Transcript, error) { return runner.Start(t.Context(), script) })
			testenv.Must(t, err)
			for fact, values := range facts {
				if _, isKnown := Named(fact); !isKnown || values == nil {
					t.Errorf("%s is %v", fact, values)
				}
			}
			for fact, value := range want {
				testenv.Equal(t, fact+": "+strings.Join(facts[fact], " "), fact+": "+value)
			}
		})
	}
}
