package override

import (
	"regexp"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
)

// upstream is the way from one bundled text to another. Words of either that were not read are never upstream's.
type upstream struct {
	old, updated             string
	oldUnread, updatedUnread []unread
	// unplaced has the pieces that the old build held, though its text does not show them.
	unplaced []string
}

func (o Override) upstream(base, updated extract.Text) upstream {
	u := upstream{
		old: base.String(), updated: updated.String(), oldUnread: unreadParts(base), updatedUnread: unreadParts(updated),
	}
	if o.Accepted.Method == "scan" {
		u.unplaced = o.Accepted.Unplaced
	}
	return u
}

// changes relates each change to an override.
func (u upstream) changes(override string) []compare.Upstream {
	changes := slices.DeleteFunc(compare.ThreeWay(u.old, u.updated, override), u.isOnlyCarried)
	for i, change := range changes {
		if change.Relation == compare.Adopt && u.startsFromUnread(change) {
			changes[i].Relation = compare.Conflict
		}
		if changes[i].Relation == compare.Conflict && hasWithOwnValue(change) {
			changes[i].Relation = compare.Present
		}
	}
	return changes
}

// isOnlyCarried reports whether all that a change adds was carried over, wherever that ended up.
func (u upstream) isOnlyCarried(change compare.Upstream) bool {
	return change.Old == "" && slices.ContainsFunc(u.updatedUnread, func(part unread) bool {
		return part.contains(newSpan(change.Change))
	})
}

// isHeld reports whether a change is left for the user to write.
func (u upstream) isHeld(change compare.Upstream) bool {
	return change.Moved || u.startsFromUnread(change) || u.endsInUnread(change)
}

// startsFromUnread reports whether a change replaces words that were only carried over. Those may be the user's own,
// and what is added beside them, or from a piece that had no place, may be what the user took out.
func (u upstream) startsFromUnread(change compare.Upstream) bool {
	if change.Old == "" {
		place := oldSpan(change.Change).padded(u.old)
		return slices.ContainsFunc(u.oldUnread, func(part unread) bool { return part.isSentence() && part.touches(place) }) ||
			slices.ContainsFunc(u.unplaced, func(piece string) bool {
				return strings.Contains(piece, change.New) ||
					isSentence(piece) && strings.Contains(change.New, strings.TrimSpace(piece))
			})
	}
	at := change.OldOffset
	for _, words := range compare.Words(change.Old, change.New) {
		place := span{at, at + len(words.Old)}
		if words.Changed() && slices.ContainsFunc(u.oldUnread, func(part unread) bool { return part.touches(place) }) {
			return true
		}
		at = place.end
	}
	return false
}

// endsInUnread reports whether merging a change could write words that were not read from the build.
// Carried words that the override has in that place already are not written.
func (u upstream) endsInUnread(change compare.Upstream) bool {
	return slices.ContainsFunc(u.updatedUnread, func(part unread) bool {
		shared := span{max(part.start, change.NewOffset), min(part.end, newSpan(change.Change).end)}
		if shared.start >= shared.end {
			return false
		}
		words := shared.of(u.updated)
		return strings.Contains(words, extract.RunTimeValue) ||
			!strings.Contains(change.Old, words) || !strings.Contains(change.Override, words)
	})
}

// hasWithOwnValue reports whether the override has the new sentence, with its own words for the run-time value.
func hasWithOwnValue(change compare.Upstream) bool {
	if !strings.Contains(change.New, extract.RunTimeValue) {
		return false
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(change.New), regexp.QuoteMeta(extract.RunTimeValue), ".{1,80}")
	matches, _ := regexp.MatchString(pattern, change.Override)
	return matches
}

// wording returns a held change's new sentences as this machine's build sends them, if they are known.
// local is the whole text as it sends it.
func (u upstream) wording(change compare.Upstream, local string) string {
	if !u.endsInUnread(change) {
		return change.New
	}
	if local == "" {
		return ""
	}
	words := change.New
	for _, value := range compare.Diff(u.updated, local) {
		if value.Old != "" {
			words = strings.Replace(words, value.Old, value.New, 1)
		}
	}
	return words
}
