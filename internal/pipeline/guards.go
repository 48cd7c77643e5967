package pipeline

import (
	"maps"
	"slices"

	"reverify/internal/check/guards"
	"reverify/internal/docs"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// guardsOutcome puts a witness to each hook and rule.
func (in *inputs) guardsOutcome() outcome {
	user, inCI, didNotLoad := in.setup(), guards.UntrustedStarts(in.setup()), in.didNotLoad
	var seen witness.Seen
	if in.Witnessed != nil {
		seen, didNotLoad = in.Witnessed(user), func(string, int) bool { return false }
	} else if prober := in.build().prober; prober != nil {
		seen = witness.Rehearse(in.ctx, witness.Subject{
			Runner: prober.Runner, User: user, Copies: in.copies, Untrusted: inCI != nil,
		})
	}
	build := in.probed()
	if build.skip != "" {
		return outcome{}
	}
	results, record := guards.Check(seen, guards.Known{
		Tools: slices.Sorted(maps.Keys(build.Tools)), DidNotLoad: didNotLoad, InCI: inCI,
		Accepted: in.accepted.Rehearsal, IsUpgrade: in.baselineVersion() != in.version(),
		Doubt: func(tool string) reports.Status {
			inFile, _ := in.ownStrings() // an old build has no table of strings
			return guards.DoubtAbout(tool, build.Snapshot, in.docsIndex(), inFile)
		},
		EventEntry: func(event string) string {
			entry, _ := in.docsIndex().Entry(event, docs.HookEvent)
			return entry.Text()
		},
	})
	return outcome{results: results, record: func(done *lastrun.Run) { done.Update.Rehearsal.Add(record) }}
}
