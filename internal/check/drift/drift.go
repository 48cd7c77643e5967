// Package drift joins what a build does differently from the baseline's to the lines of the setup that rely on it.
package drift

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/plural"
	"reverify/internal/docs"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// TryAlone is the advice when an experiment fails.
const TryAlone = "run `reverify probe` to try it alone, or pass --no-probe"

const (
	editOrAccept  = "edit the lines that no longer hold, then `reverify accept`"
	seekSuccessor = "look for its successor in the release notes, then replace it, or `reverify accept` if it still works"
)

// Record is what the baseline keeps of a build: every fact, the prompts, and the descriptions of what is in use.
// Any key or flag may come into use before the next review, so it keeps the descriptions of them all.
func Record(now snapshot.Snapshot, user setup.Setup) snapshot.Record {
	j := joiner{now: now, user: user}
	return now.Record(func(topic snapshot.Topic) bool {
		return topic.Aspect == snapshot.Prompt || isOption(topic) || len(j.usesOf(topic)) > 0
	})
}

func isOption(topic snapshot.Topic) bool {
	return topic.Kind == snapshot.KeyKind || topic.Kind == snapshot.FlagKind
}

// Moves reports each fact that moved since the baseline: as a finding if a line relies on it, else as a record.
func Moves(before baseline.Probe, now snapshot.Snapshot, user setup.Setup) []reports.Result {
	j := joiner{before: before.Record, now: now, user: user}
	changes, compared := now.Since(before.Record)
	// A text about a thing that nothing uses is only kept for later.
	changes = slices.DeleteFunc(changes, func(c snapshot.Change) bool {
		return c.Aspect == snapshot.Description && len(j.usesOf(c.Topic)) == 0
	})
	results := j.aliasResults(changes)
	for _, change := range changes {
		switch change.Kind {
		case snapshot.AliasKind:
		case snapshot.BehaviourKind:
			results = append(results, j.behaviourResult(change))
		default:
			results = append(results, j.result(change))
		}
	}
	slices.SortStableFunc(results, func(a, b reports.Result) int { return a.Status.Compare(b.Status) })
	return slices.Concat(results, unobserved(now), tally(before, now, compared, len(changes)))
}

func resultOf(change snapshot.Change) reports.Result {
	result := reports.Result{ID: change.ID(), Subject: asUsed(change.Name), Message: change.String()}
	switch {
	case !change.IsText():
		result.Want, result.Got = reports.List(change.Old), reports.List(change.New)
	case change.Old != nil:
		result.Old, result.New = change.Old[0], change.New[0]
	}
	return result
}

// settled makes a change a finding if a line relies on it, and else a record.
func settled(result reports.Result) reports.Result {
	if result.Places = eachLineOnce(result.Places); len(result.Places) == 0 {
		result.Status, result.Noted = reports.Skipped, true
	} else {
		result.Status, result.UntilAccepted, result.Next = reports.Review, true, editOrAccept
	}
	return result
}

func (j joiner) result(change snapshot.Change) reports.Result {
	result := resultOf(change)
	result.Places = j.relyingOn(change)
	if change.Aspect == snapshot.ModelOrder {
		result.Subject = snapshot.SubagentModelVariable
	}
	switch result = settled(result); {
	case result.Noted:
		result.Group = j.group(change)
	case change.Aspect == snapshot.Presence && change.New != nil:
		result.Message = fmt.Sprintf("the build now has its own %s `%s`, and only one of that name can be reached",
			strings.TrimPrefix(change.Kind.Noun(), "built-in "), change.Name)
		result.Next = "rename yours, or `reverify accept` if it is meant to replace the built-in one"
	case change.IsText():
		fact, _ := changedFact(change)
		result.Message = fmt.Sprintf("the description of the %s `%s` %s", change.Kind.Noun(), change.Name, fact)
		result.Old, result.New = fact.Old, fact.New.Text
	case isOption(change.Topic):
		result.Next = seekSuccessor // what a build no longer lists can still work
	}
	return result
}

var statedDefault = lazy.Regexp(`\bdefaults to [^\s,;]*\w`)

// changedFact tells a key's or flag's new default or limit from mere rewording.
func changedFact(change snapshot.Change) (docs.Change, bool) {
	if change.Old == nil || !isOption(change.Topic) {
		return docs.Change{}, false
	}
	old, updated := change.Old[0], change.New[0]
	if fact, isChanged := docs.ChangedFact(change.Name, old, updated); isChanged && fact.IsCertain() {
		return fact, true
	}
	// A description can also state the default of a key that this one works with.
	defaults := func(text string) string { return strings.Join(statedDefault().FindAllString(text, -1), ". It ") }
	fact, _ := docs.ChangedFact(change.Name, "It "+defaults(old), "It "+defaults(updated))
	fact.Old, fact.New.Text = old, updated
	return fact, fact.Kind == docs.NewDefault
}

// group folds the moves that need nothing. One that touches a thing in use keeps a line of its own.
func (j joiner) group(change snapshot.Change) string {
	things := change.Kind.Noun() + "s"
	switch {
	case change.IsText():
		return "reworded descriptions"
	case change.Aspect == snapshot.Presence && change.New != nil:
		return "new " + things
	case change.Aspect == snapshot.Presence:
		return things + " that went, and that nothing uses"
	case change.Aspect == snapshot.ModelOrder, change.Kind != snapshot.HookEventKind && len(j.usesOf(change.Topic)) > 0:
		return ""
	}
	return things + " that changed in a way that nothing uses"
}

// unobserved gives one result for each reason.
func unobserved(now snapshot.Snapshot) []reports.Result {
	partsByReason := map[string][]string{}
	for _, part := range slices.Sorted(maps.Keys(now.Unobserved)) {
		why := now.Unobserved[part]
		partsByReason[why] = append(partsByReason[why], string(part))
	}
	var results []reports.Result
	for _, why := range slices.Sorted(maps.Keys(partsByReason)) {
		parts := partsByReason[why]
		results = append(results, reports.Result{
			ID: "unobserved." + strings.ReplaceAll(parts[0], " ", "-"), Status: reports.Unknown, Next: TryAlone,
			Message: fmt.Sprintf("the build's %s could not be observed: %s", plural.Some(parts, 8), why),
		})
	}
	return results
}

// tally counts what was compared, and names what the baseline had nothing to compare with.
func tally(before baseline.Probe, now snapshot.Snapshot, compared, moved int) []reports.Result {
	seen := snapshot.Record{Facts: now.Facts()}
	showed := "the build showed " + plural.Count(len(seen.Facts), "fact")
	switch {
	case before.Facts != nil && !now.SameMode(before.Record):
		status := reports.Unknown
		if before.Version == now.Version { // so no upgrade went unchecked
			status = reports.Skipped
		}
		return []reports.Result{{ID: "facts", Status: status, Noted: true, Message: fmt.Sprintf(
			"%s under `%s`; the baseline's are from `%s`, so none was compared", showed, now.Mode, cmp.Or(before.Mode, "api")),
			Next: "to compare, run on " + before.Version + " and accept that first; or `reverify accept` makes these the baseline"}}
	case compared == 0:
		return []reports.Result{{ID: "facts", Status: reports.Skipped,
			Message: showed + "; with no baseline for them, none was compared"}}
	}
	results := []reports.Result{{ID: "facts", Status: reports.Pass, Message: fmt.Sprintf(
		"compared %s of the build with %s, and found %s",
		plural.Count(compared, "fact"), before.Version, plural.Count(moved, "change"))}}
	if !now.SameSystem(before.Record) {
		results = append(results, reports.Result{ID: "other-system", Status: reports.Skipped, Noted: true, Message: fmt.Sprintf(
			"the baseline is from %s, so the tools, texts and hook variables on %s were not compared", before.OS, now.OS)})
	}
	had, lacking := before.Parts(), map[string]bool{}
	for part := range seen.Parts() {
		if !had[part] {
			lacking[part.Group()] = true
		}
	}
	if len(lacking) > 0 {
		results = append(results, reports.Result{ID: "not-in-baseline", Status: reports.Skipped, Noted: true, Message: fmt.Sprintf(
			"the baseline has no %s, so those were not compared", strings.Join(slices.Sorted(maps.Keys(lacking)), ", "))})
	}
	return results
}
