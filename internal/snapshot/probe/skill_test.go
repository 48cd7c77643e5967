package probe

import (
	"strings"
	"testing"

	"reverify/extract"
	"reverify/internal/dev/testenv"
)

func TestRealSkillUnderItsSwitches(t *testing.T) {
	p := realProber(t, "2.1.358")
	switches := map[string]string{"CLAUDE_CODE_SUBAGENT_EFFORT": "low", "CLAUDE_CODE_SUBAGENT_MODEL": "haiku"}
	skill, err := p.Skill(t.Context(), "workflow-authoring", switches)
	testenv.Must(t, err)
	testenv.Equal(t, skill.Sent == testenv.Read(t, testenv.Data(t, "rendered/2.1.358.md")), true)
	testenv.Equal(t, strings.Count(skill.Text.Marked(), "⟦"), 1)
	testenv.Contains(t, skill.Text.Marked(), "capped at ⟦"+extract.RunTimeValue+"⟧")
	testenv.Lacks(t, skill.Local, "capped at "+otherConcurrency+" ", extract.RunTimeValue)
	if len(skill.Variations) != 1 {
		t.Fatalf("variations: %+v", skill.Variations)
	}
	testenv.Equal(t, skill.Variations[0].Switch, "CLAUDE_CODE_SUBAGENT_EFFORT")
	testenv.Contains(t, skill.Variations[0].New, "configured subagent default")

	other, err := p.Skill(t.Context(), "verify", nil)
	testenv.Must(t, err)
	testenv.Lacks(t, other.Sent, "reverify-probe-")
	testenv.Equal(t, other.Local, other.Sent)
	_, err = p.Skill(t.Context(), "no-such-skill", nil)
	testenv.Fails(t, err, "no such skill", "simplify")
}
