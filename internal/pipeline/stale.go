package pipeline

import (
	"sync"

	"reverify/internal/check/notes/rank"
	"reverify/internal/check/stale"
	"reverify/internal/docs"
	"reverify/internal/setup"
	"reverify/reports"
)

// staleOutcome holds the setup's prose against the build, the docs and the release notes.
func (in *inputs) staleOutcome() outcome {
	seen := in.behaviour()
	if seen.facts == nil {
		return skipped("prose", "the models, prices and names in prose were not held against the build, which did not run")
	}
	removals := sync.OnceValue(func() map[string]reports.Evidence {
		return rank.Removals(in.notes().log, in.version())
	})
	removal := func(name string, role setup.Role) (reports.Evidence, bool) {
		written := name
		if role == setup.Command {
			written = "/" + name
		}
		if note, isRemoved := removals()[written]; isRemoved {
			return note, true
		}
		entry, _ := in.docsIndex().Entry(name, docs.Role(role))
		words, isRetired := entry.Retired()
		return reports.Evidence{Source: entry.Page, Line: words.Line, Text: words.Text, URL: entry.URL}, isRetired
	}
	return outcome{results: stale.Check(in.setup(), stale.Today{Build: seen.Snapshot, Removal: removal})}
}
