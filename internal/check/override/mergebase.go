package override

import (
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
)

// mergeBase returns the bundled text that the override descends from: the accepted one, with those changes that a
// rebase wrote and the override still shows. The record alone proves nothing, as the file may have been restored since.
func (o Override) mergeBase() extract.Text {
	base := o.base()
	for _, lines := range [][]string{o.Merged.Earlier, o.Merged.Lines} {
		if len(lines) > 0 {
			base = o.advance(base, extract.ParseMarked(strings.Join(lines, "\n")))
		}
	}
	return base
}

// advance returns base with those of merged's changes that the override shows.
func (o Override) advance(base, merged extract.Text) extract.Text {
	text := merged.String()
	differences := compare.Diff(text, o.Text)
	var kept []compare.Change
	for _, change := range compare.ThreeWay(base.String(), text, o.Text) {
		there := slices.DeleteFunc(slices.Clone(differences), func(d compare.Change) bool {
			return !oldSpan(d).meets(newSpan(change.Change), text)
		})
		if change.Relation == compare.Present || o.editedAfterMerge(change, there) {
			kept = append(kept, change.Change)
		}
	}
	return withChanges(base, merged, kept)
}

// editedAfterMerge reports whether the override has words in a merged change's place that were written since.
func (o Override) editedAfterMerge(change compare.Upstream, differences []compare.Change) bool {
	isAsBefore := func(d compare.Change) bool { return slices.Contains(o.Merged.Before, fingerprint(d)) }
	isGone := func(d compare.Change) bool { return d.New == "" && strings.Contains(d.Old, change.New) }
	switch {
	case change.Moved: // rebase writes nothing that is moved, so an addition was moved since
		return change.Old == ""
	case slices.Contains(o.Merged.Conflicts, hashOfNew(change)) || slices.ContainsFunc(differences, isAsBefore):
		return false
	case change.New == "":
		return change.Relation == compare.Conflict && !isRewording(change.Old, change.Override)
	case change.Old == "":
		return !slices.ContainsFunc(differences, isGone)
	}
	return collides(change) // while it would merge cleanly, the override still has the old words
}

// collides reports whether the override has changed the same words as upstream.
func collides(change compare.Upstream) bool {
	return change.Relation == compare.Conflict && compare.Merge(change.Old, change.New, change.Override, nil).Conflicts > 0
}

func hashOfNew(change compare.Upstream) string { return fingerprint(compare.Change{Old: change.New}) }

// withChanges returns before with some of the changes that lead to after, in order. Unread parts stay marked.
func withChanges(before, after extract.Text, changes []compare.Change) extract.Text {
	old, updated := before.String(), after.String()
	var out extract.Text
	at := 0
	for _, change := range changes {
		from, to := oldSpan(change).padded(old), newSpan(change).padded(updated)
		if from.start < at { // the change before this one brought the white space between them
			from.start, to.start = at, to.end-len(strings.TrimLeft(to.of(updated), " \t\n"))
		}
		out.Parts = slices.Concat(out.Parts, partsIn(before, span{at, from.start}), partsIn(after, to))
		at = from.end
	}
	out.Parts = append(out.Parts, partsIn(before, span{at, len(old)})...)
	return out
}

func partsIn(text extract.Text, s span) []extract.Part {
	var parts []extract.Part
	at := 0
	for _, part := range text.Parts {
		if start, end := max(s.start-at, 0), min(s.end-at, len(part.Text)); start < end {
			parts = append(parts, extract.Part{Text: part.Text[start:end], Unread: part.Unread})
		}
		at += len(part.Text)
	}
	return parts
}
