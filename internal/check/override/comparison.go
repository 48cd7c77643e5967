package override

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/internal/base/plural"
	"reverify/internal/snapshot/bundled"
	"reverify/reports"
)

// Comparison reports each upstream change and how the override stands to it.
func (o Override) Comparison(r bundled.Reading) []reports.Result {
	if obstacle, found := o.obstacle(r); found {
		obstacle.ID = o.Skill
		return o.withSubject(obstacle)
	}
	if !o.hasBaseline() {
		return o.withSubject(o.againstBundled(r)...)
	}
	changes, variations := o.upstreamChanges(r), o.newVariations(r)
	return o.withSubject(slices.Concat(changes, variations, o.standing(r, len(changes)+len(variations)))...)
}

// obstacle returns why nothing can be compared.
func (o Override) obstacle(r bundled.Reading) (reports.Result, bool) {
	switch marker := compare.ConflictMarker(o.Text); {
	case o.TextErr != nil:
		return reports.Result{
			Status: reports.Unknown, Message: "the override was not read: " + o.TextErr.Error(),
			Places: o.at(0), Next: "check the override's file in the config",
		}, true
	case marker > 0:
		return reports.Result{
			Status: reports.Fail, Message: "the override has conflict markers, which Claude would read",
			Places: o.at(marker), Next: "keep one side of each conflict and delete the marker lines",
		}, true
	case strings.TrimSpace(o.Text) == "":
		return reports.Result{
			Status: reports.Review, Message: "the override is empty",
			Places: o.at(0), Next: "restore it, or remove it and its entry in the config",
		}, true
	case r.Err != nil:
		return reports.Result{
			Status: reports.Unknown, Message: o.File + " was not compared, as the bundled text was not read",
			Next: unreadNext,
		}, true
	}
	return reports.Result{}, false
}

func (o Override) againstBundled(r bundled.Reading) []reports.Result {
	text := r.Text.String()
	var results []reports.Result
	for i, h := range diffHunks(compare.Diff(text, o.Text), text, o.Text) {
		results = append(results, reports.Result{
			ID: fmt.Sprintf("%s:%d", o.Skill, i+1), Status: reports.Review, UntilAccepted: true, Old: h.Old, New: h.New,
			Message: "the override differs from the bundled text", Places: o.at(h.NewLine), Next: "if you mean it, " + acceptNext,
		})
	}
	if results == nil {
		message := o.File + " equals the bundled text as far as that was read"
		return []reports.Result{{ID: o.Skill, Status: reports.Pass, Noted: true, Message: message}}
	}
	return results
}

// standing counts the user's accepted differences, and lists those made since. Their own edits raise no alarm.
func (o Override) standing(r bundled.Reading, upstreamCount int) []reports.Result {
	text := r.Text.String()
	upstream := append(compare.Diff(o.base().String(), text), compare.Diff(o.mergeBase().String(), text)...)
	var edits []reports.Result
	accepted := 0
	for _, change := range compare.Diff(text, o.Text) {
		switch {
		case slices.Contains(o.Accepted.Differences, fingerprint(change)):
			accepted++
		case !slices.ContainsFunc(upstream, func(u compare.Change) bool { return newSpan(u).meets(oldSpan(change), text) }):
			edits = append(edits, reports.Result{
				ID: fmt.Sprintf("line %d", change.NewLine), Status: reports.Pass, Noted: true, Old: change.Old, New: change.New,
				Message: "you changed the override since the baseline", Group: "your edits to " + o.File + " since the baseline",
				Places: o.at(change.NewLine),
			})
		}
	}
	summary := fmt.Sprintf("%s: %s, and %s of yours accepted",
		o.File, o.tally(r, upstreamCount), plural.Count(accepted, "standing difference"))
	return append(edits, reports.Result{ID: o.Skill, Status: reports.Pass, Noted: true, Message: summary})
}

func (o Override) tally(r bundled.Reading, count int) string {
	changes := plural.Count(count, "change")
	if count == 0 {
		changes = "no change"
	}
	tally := changes + " upstream since " + cmp.Or(o.Accepted.Version, "the baseline")
	if o.IsDowngrade() {
		tally = changes + " in " + downgrade(o.Accepted.Version, o.Version)
	}
	if slices.ContainsFunc(unreadParts(r.Text), unread.isSentence) {
		tally += " in the parts that were read"
	} else if count == 0 && len(o.newPieces(r)) > 0 {
		tally += " in the default wording"
	}
	return tally
}

// Between reports how a bundled text differs between two builds, whatever overrides it.
func Between(skill string, older, newer bundled.Reading) []reports.Result {
	o := Override{Skill: skill, Accepted: recordOf(older)}
	u := o.upstream(older.Text, newer.Text)
	var results []reports.Result
	for i, h := range hunksOf(u.changes(u.old), u.old, u.updated) {
		result := reports.Result{
			ID: fmt.Sprintf("%s:%d", skill, i+1), Status: reports.Review, Old: h.Old, New: h.New,
			Message: fmt.Sprintf("upstream %s a passage of the bundled %s skill", h.verb(), skill),
		}
		if len(h.where(u.startsFromUnread)) == len(h.changes) {
			result.Message = fmt.Sprintf("the bundled %s skill differs where the older build was not read", skill)
		}
		results = append(results, result)
	}
	for _, variation := range o.newVariations(newer) {
		variation.Places, variation.Next, variation.UntilAccepted = nil, "", false
		results = append(results, variation)
	}
	return o.withSubject(results...)
}
