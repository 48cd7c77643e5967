package rank

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/changelog"
	"reverify/reports"
)

// afterRemoved follows a name that is itself what was removed, and not its label, its link or a subcommand of it.
var afterRemoved = lazy.Regexp("^`?(?:$|[,;:]| \\(| and | (?:slash )?(?:tool|command|setting|flag)s?\\b(?:$|[^']))")

// Removal quotes the note that removed a name up to a version, unless a later note has the name again.
// A command has its slash.
func Removal(log changelog.Log, version, name string) (note reports.Evidence, isRemoved bool) {
	mayRemove := func(entry changelog.Note) bool {
		return strings.HasPrefix(entry.Text, "Removed") && strings.Contains(entry.Text, strings.TrimPrefix(name, "/"))
	}
	if !slices.ContainsFunc(log, func(rel changelog.Release) bool { return slices.ContainsFunc(rel.Entries, mayRemove) }) {
		return note, false // as for nearly every name, which saves reading the other notes
	}
	for _, rel := range log.Between("0.0.0", version) {
		for _, entry := range slices.Backward(rel.Entries) {
			if !strings.Contains(entry.Text, strings.TrimPrefix(name, "/")) {
				continue
			}
			w := readWording(entry.Text)
			for m := range mentions(w.body) {
				switch after := w.body[min(m.start+len(name), len(w.body)):]; {
				case m.name != name:
				case w.kind != removal:
					return note, false
				case mayRemove(entry) && w.removes(m) && afterRemoved().MatchString(after):
					return reports.Evidence{Source: "the notes of " + rel.Version, Line: entry.Line, Text: entry.Text}, true
				}
			}
		}
	}
	return note, false
}
