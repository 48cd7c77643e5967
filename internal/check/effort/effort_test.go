package effort

import (
	"fmt"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/trial"
	"reverify/internal/snapshot/trial/trialtest"
)

func TestAKeyIsJudgedByWhatIsSent(t *testing.T) {
	entry := func(key string) string { return fmt.Sprintf(`"modelSettings": {%q: {"effortLevel": "xhigh"}}`, key) }
	current, old := entry("claude-big-2"), entry("claude-big-1")
	for _, c := range []struct{ user, local, model, effort, want string }{
		{current, "", "claude-big-2", "xhigh", "pass claude-big-2 via big"},
		{entry("us.anthropic.claude-big-2-v1:0"), "", "claude-big-2", "xhigh", "pass us.anthropic"},
		{old, "", "claude-big-2", "medium", "fail big via big [{user 1 }] rename the key to `claude-big-2`"},
		{old, `"model": "claude-big-1[1m]"`, "claude-big-1", "xhigh", "pass claude-big-1 via claude-big-1 "},
		{old, current, "claude-big-2", "xhigh", "skipped big"},
		{entry("claude-bgi-2"), "", "", "", "review claude-bgi-2 via  "},
		{current, "", "claude-big-2", "none", "[{user 1 }] set an effort"},
		{current, `"maxEffortLevel": "low"`, "claude-big-2", "low", "fail claude-big-2 via big [{user 1 } {local 1 }]"},
	} {
		layers := trial.Layers{
			trialtest.Layer("user", setup.UserScope, "{"+c.user+"}"), trialtest.Layer("local", setup.LocalScope, "{"+c.local+"}"),
		}
		key := Trials(layers, map[string]snapshot.Alias{"big": {}})[0]
		key.Sent = snapshot.Alias{Model: c.model, Effort: c.effort}
		r := Key(layers, key)
		testenv.Contains(t, fmt.Sprintln(r.Status, r.Subject, "via", key.Selector, r.Places, r.Next), c.want)
	}
	dropped := trial.Layers{trialtest.Layer("user", setup.UserScope, "{"+current+",}", trial.Objection{})}
	r := Key(dropped, Trials(dropped, nil)[0])
	testenv.Contains(t, fmt.Sprint(r.Status, r.Message), "fail", "trailing comma")
}
