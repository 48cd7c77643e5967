package override

import (
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
)

// Rebase merges the changes between two marked texts into an override.
func Rebase(base, updated, override string) compare.Merged {
	text := extract.ParseMarked(updated)
	merged := compare.Merge(extract.ParseMarked(base).String(), text.String(), override,
		func(change compare.Upstream) bool { return isHeld(change, text) })
	merged.Held = slices.DeleteFunc(merged.Held, hasWithOwnValue)
	return merged
}

// isHeld reports whether merging a change could write words that were not read from the build.
// Carried words that the override has in that place already are not written.
func isHeld(change compare.Upstream, updated extract.Text) bool {
	return change.New != "" && slices.ContainsFunc(unreadParts(updated), func(u unread) bool {
		start, end := max(u.start, change.NewOffset), min(u.end, change.NewOffset+len(change.New))
		if start >= end {
			return false
		}
		words := u.text[start-u.start : end-u.start]
		return strings.Contains(words, extract.RunTimeValue) || !strings.Contains(change.Old, words) || !strings.Contains(change.Override, words)
	})
}
