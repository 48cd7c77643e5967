package override

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/internal/base/release"
	"reverify/internal/snapshot/bundled"
	"reverify/reports"
)

const (
	keepNext      = acceptNext + " keeps your words as they are"
	rebaseNext    = "`reverify rebase --write` merges the changes, and " + keepNext
	byHandNext    = "`reverify rebase` leaves part of this for you to write, and " + keepNext
	downgradeNext = "check the newer build, or follow this one with `reverify rebase --write --downgrade`"
)

// upstreamChanges gives a result for each hunk, in the order of the text. What a rebase merged stays among them, and
// a hunk that it merged in part stays one.
func (o Override) upstreamChanges(r bundled.Reading) []reports.Result {
	sinceAccept, sinceRebase := o.upstream(o.base(), r.Text), o.upstream(o.mergeBase(), r.Text)
	due := sinceRebase.changes(o.Text)
	var results []reports.Result
	add := func(result reports.Result) {
		result.ID = fmt.Sprintf("%s:%d", o.Skill, len(results)+1)
		results = append(results, result)
	}
	takeDue := func(while func(span) bool) (taken []compare.Upstream) {
		for ; len(due) > 0 && while(newSpan(due[0].Change)); due = due[1:] {
			taken = append(taken, due[0])
		}
		return taken
	}
	addDue := func(changes []compare.Upstream) {
		for _, h := range hunksOf(changes, sinceRebase.old, sinceRebase.updated) {
			add(o.dueResult(h, sinceRebase, r.Local))
		}
	}
	for _, h := range hunksOf(sinceAccept.changes(o.Text), sinceAccept.old, sinceAccept.updated) {
		place := h.newSpan()
		addDue(takeDue(func(s span) bool { return s.end < place.start }))
		if left := takeDue(place.touches); slices.ContainsFunc(left, isOpen) {
			add(o.dueResult(joined(left, sinceRebase.old, sinceRebase.updated), sinceRebase, r.Local))
		} else {
			add(o.doneResult(h, sinceAccept))
		}
	}
	addDue(due)
	return results
}

func isOpen(change compare.Upstream) bool { return change.Relation != compare.Present }

// doneResult is for a hunk that the override has, perhaps in words that the user has edited since.
func (o Override) doneResult(h hunk, u upstream) reports.Result {
	_, line := h.yours(h.changes[0], o.Text)
	result := reports.Result{
		Status: reports.Pass, Relation: string(compare.Present), Done: "merged", Old: h.Old, New: h.New,
		Message: o.event(h, u) + ", and the override has the change", Places: o.at(line),
	}
	if edited := h.where(isOpen); len(edited) > 0 {
		result.Done, result.Override = "edited", ownWords(edited)
		result.Message += " in its own words"
	}
	return result
}

func (o Override) dueResult(h hunk, u upstream, local string) reports.Result {
	open := h.where(isOpen)
	if len(open) == 0 {
		return o.doneResult(h, u)
	}
	conflicts := h.where(func(c compare.Upstream) bool { return c.Relation == compare.Conflict })
	yours, _ := h.yours(h.changes[0], o.Text)
	if slices.Equal(strings.Fields(yours), strings.Fields(h.Old)) {
		yours = ""
	}
	_, line := h.yours(open[0], o.Text)
	result := reports.Result{
		Status: reports.Review, UntilAccepted: true, Relation: string(compare.Adopt), Old: h.Old, New: h.New,
		Message: o.event(h, u) + ", and the override " + stance(h, conflicts, yours),
		Places:  o.at(line), Override: yours, Next: rebaseNext,
	}
	if len(conflicts) > 0 {
		result.Relation, result.Override = string(compare.Conflict), cmp.Or(yours, ownWords(conflicts))
	}
	var wordings []string
	for _, change := range open {
		if u.isHeld(change) {
			result.Next, wordings = byHandNext, append(wordings, u.wording(change, local))
		}
	}
	result.Wording = strings.TrimSpace(strings.Join(wordings, " "))
	if o.IsDowngrade() {
		result.Next = downgradeNext
	}
	return result
}

// event says what happened to the bundled text in a hunk.
func (o Override) event(h hunk, u upstream) string {
	cause := "upstream"
	switch {
	case o.IsDowngrade():
		cause = downgrade(o.Accepted.Version, o.Version)
	case len(h.where(u.startsFromUnread)) == len(h.changes):
		return "a passage that the baseline had not read is now read"
	case release.Before(o.Version, o.Merged.Version) && u.old != o.base().String():
		cause = downgrade("the merged "+o.Merged.Version, o.Version)
	}
	return cause + " " + h.verb() + " a passage"
}

func downgrade(from, to string) string { return "the downgrade from " + from + " to " + to }

// stance says what the override has in a hunk's place.
func stance(h hunk, conflicts []compare.Upstream, yours string) string {
	switch {
	case slices.ContainsFunc(conflicts, func(c compare.Upstream) bool { return c.Moved }):
		return "has it in another place"
	case ownWords(conflicts) != "":
		return "has its own words there"
	case len(conflicts) > 0 && yours != "":
		return "leaves part of it out"
	case len(conflicts) > 0:
		return "leaves it out"
	case h.verb() == "added":
		return "lacks it"
	case yours != "":
		return "has its own words beside the changed ones"
	case h.verb() == "removed":
		return "still has it"
	}
	return "has the former words"
}

func ownWords(changes []compare.Upstream) string {
	var words []string
	for _, change := range changes {
		if change.Override != "" {
			words = append(words, change.Override)
		}
	}
	return strings.Join(slices.Compact(words), "\n")
}
