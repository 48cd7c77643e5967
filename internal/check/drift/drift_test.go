package drift

import (
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/snapshot"
	"reverify/internal/state/baseline"
)

func TestDriftIgnoresWhatDiffersBetweenMachines(t *testing.T) {
	facts := func(os, model, shell string, modes ...string) baseline.Probe {
		return baseline.Probe{OS: os, Facts: snapshot.Snapshot{
			Aliases: map[string]snapshot.Alias{"big": {Model: model, Effort: "low"}},
			Tools:   map[string]map[string][]string{"Agent": {"mode": modes}, shell: {"command": nil}},
		}.Facts()}
	}
	before := facts("linux", "big-1", "Bash", "a", "b")
	testenv.Equal(t, len(Moves(before, facts("windows", "big-1", "PowerShell", "b", "a"))), 1)
	moved := Moves(before, facts("linux", "big-2", "Bash", "a", "c"))
	testenv.Equal(t, moved[0].Message+"; "+moved[1].Message, "`big` now has the model big-2; it had big-1; `tool.Agent.values.mode` gained c and lost b")
}
