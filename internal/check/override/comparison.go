package override

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/base/plural"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// Comparison reports each upstream change and how the override stands to it.
func (o Override) Comparison(r Reading) []reports.Result {
	place := []reports.Place{{File: o.File}}
	if o.TextErr != nil {
		return []reports.Result{{ID: o.Skill, Status: reports.Unknown, Message: "the override was not read: " + o.TextErr.Error(),
			Places: place, Next: "check the override's file in the config"}}
	}
	if place[0].Line = compare.ConflictMarker(o.Text); place[0].Line > 0 {
		return []reports.Result{{ID: o.Skill, Status: reports.Fail, Message: "the override has conflict markers, which Claude would read",
			Places: place, Next: "keep one side of each conflict and delete the marker lines"}}
	}
	switch {
	case strings.TrimSpace(o.Text) == "":
		return []reports.Result{{ID: o.Skill, Status: reports.Review, Message: "the override is empty",
			Places: place, Next: "restore it, or remove it and its entry in the config"}}
	case r.Err != nil:
		return []reports.Result{{ID: o.Skill, Status: reports.Unknown, Message: o.File + " was not compared, as the bundled text was not read",
			Next: "see the result of the extract step"}}
	case !o.hasBaseline():
		return o.againstBundled(r)
	}
	changes := compare.ThreeWay(o.base().String(), r.Text.String(), o.Text)
	// Words that were only carried over are no change of upstream's, wherever they ended up.
	changes = slices.DeleteFunc(changes, func(change compare.Upstream) bool {
		return change.Old == "" && slices.ContainsFunc(unreadParts(r.Text), func(u unread) bool {
			return u.start <= change.NewOffset && change.NewOffset+len(change.New) <= u.end
		})
	})
	var results []reports.Result
	samePieces := r.probed && !o.piecesChanged(r)
	for i, change := range changes {
		result := o.upstreamChange(change, r)
		result.ID = fmt.Sprintf("%s:%d", o.Skill, i+1)
		if samePieces && slices.ContainsFunc(unreadParts(o.base()), func(u unread) bool { return u.isSentence() && u.touches(change.OldOffset, change.Old) }) {
			result.Status, result.Noted, result.UntilAccepted, result.Next = reports.Pass, true, false, ""
			result.Message = "the probe has now read a sentence that the baseline only carried over"
		}
		results = append(results, result)
	}
	return append(results, o.standing(r, changes)...)
}

func (o Override) upstreamChange(change compare.Upstream, r Reading) reports.Result {
	if hasWithOwnValue(change) {
		change.Relation = compare.Present
	}
	result := reports.Result{
		Status: reports.Review, UntilAccepted: true, Old: change.Old, New: change.New, Relation: string(change.Relation),
		Places: []reports.Place{{File: o.File, Line: change.OverrideLine}}, Next: "`reverify rebase --write`",
	}
	what := "upstream reworded this"
	if change.Old == "" {
		what = "upstream added this"
	} else if change.New == "" {
		what = "upstream removed this"
	}
	switch {
	case change.Relation == compare.Present:
		result.Status, result.UntilAccepted, result.Next, result.Message = reports.Pass, false, "", what+", and the override already has the change"
		return result
	case change.Relation == compare.Adopt && change.Old == "":
		result.Message = what + "; adopt it"
	case change.Relation == compare.Adopt:
		result.Message = what + ", and the override mirrors the old words; adopt it"
	case change.Override == "":
		result.Message, result.Next = what+", and the override leaves it out; conflict", "`reverify rebase --write`, or "+acceptNext+" to leave it out"
	default:
		result.Message, result.Override = what+", and the override has its own words there; conflict", change.Override
		result.Next = "`reverify rebase --write` to merge, or " + acceptNext + " to keep yours"
	}
	if isHeld(change, r.Text) {
		result.Next = "edit it by hand, as part of it is set at run time or was not read"
	}
	return result
}

// hasWithOwnValue reports whether the override has the new sentence, with its own words for the run-time value.
func hasWithOwnValue(change compare.Upstream) bool {
	if change.Relation == compare.Adopt || !strings.Contains(change.New, extract.RunTimeValue) {
		return false
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(change.New), regexp.QuoteMeta(extract.RunTimeValue), ".{1,80}")
	matches, _ := regexp.MatchString(pattern, change.Override)
	return matches
}

func (o Override) againstBundled(r Reading) []reports.Result {
	var results []reports.Result
	for i, change := range compare.Diff(r.Text.String(), o.Text) {
		results = append(results, reports.Result{
			ID: fmt.Sprintf("%s:%d", o.Skill, i+1), Status: reports.Review, UntilAccepted: true, Old: change.Old, New: change.New,
			Message: "the override differs from the bundled text", Places: []reports.Place{{File: o.File, Line: change.NewLine}},
			Next: "if you mean it, " + acceptNext,
		})
	}
	if results == nil {
		return []reports.Result{{ID: o.Skill, Status: reports.Pass, Noted: true, Message: o.File + " equals the bundled text as far as that was read"}}
	}
	return results
}

// standing counts the user's accepted differences, and lists those made since. Their own edits raise no alarm.
func (o Override) standing(r Reading, upstream []compare.Upstream) []reports.Result {
	var edits []reports.Result
	accepted := 0
	for _, change := range compare.Diff(r.Text.String(), o.Text) {
		switch {
		case slices.Contains(o.Accepted.Differences, fingerprint(change)):
			accepted++
		case !slices.ContainsFunc(upstream, func(u compare.Upstream) bool {
			return u.NewOffset <= change.OldOffset+len(change.Old)+2 && change.OldOffset <= u.NewOffset+len(u.New)+2
		}):
			edits = append(edits, reports.Result{
				ID: fmt.Sprintf("line %d", change.NewLine), Status: reports.Pass, Noted: true, Old: change.Old, New: change.New,
				Message: "you changed " + o.File + " since the baseline", Group: "your edits to " + o.File + " since the baseline",
				Places: []reports.Place{{File: o.File, Line: change.NewLine}},
			})
		}
	}
	summary := fmt.Sprintf("%s: %s upstream since %s", o.File, plural.Count(len(upstream), "change"), o.Accepted.Version)
	if len(upstream) == 0 {
		summary = fmt.Sprintf("%s: no change upstream since %s", o.File, o.Accepted.Version)
	}
	if slices.ContainsFunc(unreadParts(r.Text), unread.isSentence) {
		summary += " in the parts that were read"
	}
	summary += fmt.Sprintf(", and %s of yours accepted", plural.Count(accepted, "standing difference"))
	return append(edits, reports.Result{ID: o.Skill, Status: reports.Pass, Noted: true, Message: summary})
}

// Record returns what accepting this reading stores.
func (o Override) Record(r Reading) baseline.Text {
	record := baseline.Text{Version: r.Version, Method: r.method(), Lines: strings.Split(r.Text.Marked(), "\n"), Unplaced: r.scan.Unplaced}
	if r.scanErr != nil {
		record.Unplaced = o.Accepted.Unplaced
	}
	for _, change := range append(compare.Diff(r.Text.String(), o.Text), r.scanChanges()...) {
		record.Differences = append(record.Differences, fingerprint(change))
	}
	return record
}
