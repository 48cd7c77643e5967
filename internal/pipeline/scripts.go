package pipeline

import (
	"reverify/internal/check/scripts"
	"reverify/internal/setup"
)

// scriptsOutcome reads the setup's code, and replays its calls of claude.
func (in *inputs) scriptsOutcome() outcome {
	docs := in.manual()
	known := scripts.Known{Documents: func(name string, role setup.Role) bool {
		_, isDocumented := docs.Entry(name, role)
		return isDocumented
	}}
	if seen := in.behaviour(); seen.facts != nil {
		known.Build = &seen.Snapshot
	}
	return outcome{results: scripts.Check(in.setup(), known)}
}
