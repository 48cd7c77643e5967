package rank

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/changelog"
	"reverify/reports"
)

// afterRemoved follows a name that is itself what was removed, and not its label, its link or a subcommand of it.
var afterRemoved = lazy.Regexp("^`?(?:$|[,;:]| \\(| and | (?:slash )?(?:tool|command|setting|flag)s?\\b(?:$|[^']))")

// Removals quotes, by name, the note that removed it up to a version, unless a later note has the name again.
// A command has its slash.
func Removals(log changelog.Log, version string) map[string]reports.Evidence {
	removed := map[string]reports.Evidence{}
	for _, rel := range slices.Backward(log) {
		if release.Compare(rel.Version, version) > 0 {
			continue
		}
		for _, entry := range rel.Entries {
			w := readWording(entry.Text)
			for m := range mentions(w.body) {
				after := w.body[min(m.start+len(m.name), len(w.body)):]
				if w.label == "" && strings.HasPrefix(w.body, "Removed") && w.removes(m) && afterRemoved().MatchString(after) {
					removed[m.name] = reports.Evidence{Source: "the notes of " + rel.Version, Line: entry.Line, Text: entry.Text}
				} else if w.kind != removal {
					delete(removed, m.name)
				}
			}
		}
	}
	return removed
}
