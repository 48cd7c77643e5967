package effort

import (
	"fmt"
	"path/filepath"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup/settings"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/probe"
	"reverify/reports"
)

func TestRealModelSettingsKeyStopsMatching(t *testing.T) {
	const text = `{"model":"opus","modelSettings":{"claude-opus-5-5":{"effortLevel":"xhigh"}}}`
	user, err := settings.Load(testenv.Write(t, filepath.Join(t.TempDir(), "s.json"), text))
	testenv.Must(t, err)
	judge := func(version string) reports.Result {
		trial := Trial{Key: "claude-opus-5-5"}
		trial.Selector = Selector(user, trial.Key, snapshot.Snapshot{Aliases: map[string]snapshot.Alias{"opus": {}}})
		under, err := user.ForModel(trial.Selector)
		testenv.Must(t, err)
		trial.Sent, trial.Err = probe.New(testenv.RunnableBuild(t, version), "", "").WithSettings(t.Context(), under)
		return Key(user, trial)
	}
	before, after := judge("2.1.322"), judge("2.1.358")
	testenv.Equal(t, fmt.Sprint(before.Status, " ", before.Got), "pass xhigh")
	testenv.Equal(t, fmt.Sprint(after.Status, " ", after.Got, " ", after.Next), "fail medium rename the key to `claude-opus-5-6`")
	user.Model = "claude-opus-5-5"
	testenv.Equal(t, judge("2.1.358").Status, reports.Pass)
}
