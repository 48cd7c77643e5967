package pipeline

import (
	"fmt"

	"reverify/internal/check/notes/rank"
	"reverify/internal/check/stale"
	"reverify/internal/docs"
	"reverify/internal/setup"
	"reverify/reports"
)

// staleOutcome holds the setup's prose against the build, the docs and the release notes.
func (in *inputs) staleOutcome() outcome {
	seen := in.probed()
	if seen.facts == nil {
		return skipped("prose", "the models, prices and names in prose were not held against the build, which did not run")
	}
	removal := func(name string, role setup.Role) (reports.Evidence, error) {
		written := name
		if role == setup.Command {
			written = "/" + name
		}
		if note, isRemoved := rank.Removal(in.notes().log, in.version(), written); isRemoved {
			return note, nil
		}
		entry, _ := in.docsIndex().Entry(name, docs.Role(role))
		if words, isRetired := entry.Retired(); isRetired {
			return reports.Evidence{Source: entry.Page, Line: words.Line, Text: words.Text, URL: entry.URL}, nil
		}
		if err := in.notes().err; err != nil {
			return reports.Evidence{}, fmt.Errorf("the changelog was not read: %w", err)
		}
		if err := in.docs().err; err != nil {
			return reports.Evidence{}, fmt.Errorf("the docs were not read: %w", err)
		}
		return reports.Evidence{}, in.docsIndex().Unread(docs.Role(role))
	}
	return outcome{results: stale.Check(in.setup(), stale.Today{Build: seen.Snapshot, Removal: removal})}
}
