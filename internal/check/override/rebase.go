package override

import (
	"cmp"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/check"
	"reverify/internal/state/baseline"
)

// Rebased is an override with upstream's changes in it.
type Rebased struct {
	Text      string
	Conflicts int
	// ByHand has the changes that were left for the user.
	ByHand []ByHand
	// Record is to be saved with Text.
	Record baseline.Merged
}

// ByHand is a change that cannot be merged safely.
type ByHand struct {
	Line int
	// Reason says why. Wording is the new text, which is empty if upstream removed it.
	Reason, Wording string
}

// OnConflict is what a rebase does where upstream and the user changed the same words.
type OnConflict int

// A conflict is marked as git marks it, or left by hand.
const (
	MarkConflicts OnConflict = iota
	LeaveConflicts
)

// Rebase merges the changes that lead to updated. local is that text as this machine's build sends it, if known.
func (o Override) Rebase(updated extract.Text, local string, onConflict OnConflict) Rebased {
	base := o.mergeBase()
	u := o.upstream(base, updated)
	changes, contested := u.changes(o.Text), map[compare.Change]bool{}
	for _, h := range hunksOf(changes, u.old, u.updated) {
		// Half of a code example would be worse than none.
		isContested := onConflict == LeaveConflicts && slices.ContainsFunc(h.changes, collides)
		for _, change := range h.changes {
			contested[change.Change] = isContested
		}
	}
	isHeld := func(change compare.Upstream) bool { return u.isHeld(change) || contested[change.Change] }
	merged := compare.Merge(u.old, u.updated, o.Text, isHeld)
	rebased := Rebased{Text: merged.Text, Conflicts: merged.Conflicts}
	var written []compare.Change
	conflicts := slices.Clone(o.Merged.Conflicts)
	for _, change := range changes {
		switch {
		case change.Relation == compare.Present:
		case isHeld(change):
			rebased.ByHand = append(rebased.ByHand, u.byHand(change, local))
		default:
			written = append(written, change.Change)
			if change.New != "" && collides(change) {
				conflicts = append(conflicts, hashOfNew(change))
			}
		}
	}
	rebased.Record = o.mergeRecord(base, withChanges(base, updated, written))
	rebased.Record.Conflicts = check.Sorted(conflicts)
	if merged.Conflicts > 0 && u.old != o.base().String() {
		rebased.Record.Earlier = strings.Split(base.Marked(), "\n")
	}
	return rebased
}

func (u upstream) byHand(change compare.Upstream, local string) ByHand {
	left := ByHand{
		Line: change.OverrideLine, Wording: cmp.Or(u.wording(change, local), change.New),
		Reason: "part of it is set at run time or was not read",
	}
	switch {
	case change.Moved:
		left.Reason = "you moved it"
	case u.startsFromUnread(change):
		left.Reason = "the baseline had not read it"
	case !u.isHeld(change):
		left.Reason = "you changed the same passage"
	}
	return left
}

// mergeRecord describes a rebase from one merge base to the next.
func (o Override) mergeRecord(from, to extract.Text) baseline.Merged {
	standing := fingerprints(compare.Diff(from.String(), o.Text))
	before := slices.DeleteFunc(fingerprints(compare.Diff(to.String(), o.Text)), func(hash string) bool {
		return slices.Contains(standing, hash)
	})
	return baseline.Merged{
		Base: o.Accepted.ID(), Version: o.Version, Lines: strings.Split(to.Marked(), "\n"),
		Before: check.Sorted(append(before, o.Merged.Before...)),
	}
}
