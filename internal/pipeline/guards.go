package pipeline

import (
	"maps"
	"slices"

	"reverify/internal/check/guards"
	"reverify/internal/docs"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/snapshot"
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
		Tools: slices.Sorted(maps.Keys(build.Tools)), Doubt: in.doubtAbout, DidNotLoad: didNotLoad, InCI: inCI,
		Accepted: in.accepted.Rehearsal, IsUpgrade: in.baselineVersion() != in.version(),
		EventEntry: func(event string) string {
			entry, _ := in.docsIndex().Entry(event, docs.HookEvent)
			return entry.Text()
		},
	})
	return outcome{results: results, record: func(done *lastrun.Run) { done.Update.Rehearsal.Add(record) }}
}

// doubtAbout asks the docs as well as the build, which offers some tools only in a terminal or on another system.
func (in *inputs) doubtAbout(tool string) reports.Status {
	build := in.probed()
	entry, isDocumented := in.docsIndex().Entry(tool, docs.Tool)
	_, isRetired := entry.Retired()
	inFile, _ := in.ownStrings() // an old build has no table of strings
	switch _, isOffered := build.Tools[tool]; {
	case isOffered || slices.Contains(build.OptionalTools, tool) || isDocumented && !isRetired:
	case inFile["Bash"] && !inFile[tool]:
		return reports.Fail
	case build.Saw(snapshot.ToolsPart) && in.docsIndex().Unread(docs.Tool) == nil:
		return reports.Review
	}
	return ""
}
