package reports

import (
	"cmp"
	"fmt"
	"slices"

	"reverify/internal/stepname"
)

// outline is what the formats that say what to do show, in order.
type outline struct {
	Causes  []cause
	Unknown []Result
	Noted   []Result
	// Next has the advice that several results share. It is taken off those, so that it is said once.
	Next []advice
}

type advice struct {
	Text string
	// Causes has the numbers of those that it is for.
	Causes []int
}

const (
	maxGroupedIDs = 12
	// fewFindings of one Group are each shown.
	fewFindings = 3
)

// outline folds the findings of a Group into one only if asked, as a page has room for them all.
func (r Report) outline(foldFindings bool) outline {
	o := outline{
		Causes:  r.causes(),
		Unknown: collapse(filter(r.Results, func(result Result) bool { return result.Status == Unknown })),
		Noted:   collapse(filter(r.Results, Result.isNoted)),
	}
	if foldFindings {
		for i := range o.Causes {
			o.Causes[i].Results = collapse(o.Causes[i].Results)
		}
	}
	o.shareAdvice()
	return o
}

func (result Result) isNoted() bool {
	return result.Noted && (result.Status == Pass || result.Status == Skipped)
}

func (o *outline) shareAdvice() {
	type use struct {
		result *Result
		cause  int
	}
	var uses []use
	for _, c := range append(slices.Clone(o.Causes), cause{Results: o.Unknown}) {
		for i := range c.Results {
			if c.Results[i].isNote() && !c.Results[0].isNote() {
				c.Results[i].Next = "" // it only explains another finding
			}
			uses = append(uses, use{&c.Results[i], c.Number})
		}
	}
	for _, same := range groupBy(uses, func(u use) string { return u.result.Next }) {
		shared := advice{Text: same[0].result.Next}
		if len(same) == 1 || shared.Text == "" {
			continue
		}
		for _, u := range same {
			u.result.Next, shared.Causes = "", append(shared.Causes, u.cause)
		}
		shared.Causes = distinct(shared.Causes)
		o.Next = append(o.Next, shared)
	}
}

// Label says what the advice is for, such as "for 1, 3".
func (a advice) Label() string {
	if len(a.Causes) == 0 {
		return "for what was not checked"
	}
	return "for " + fileLines{Lines: a.Causes}.numbers(maxGroupedIDs)
}

// byGroup puts the results of a step and status that share a Group together, and leaves each other one alone.
func byGroup(results []Result) [][]Result {
	type key struct {
		step, group string
		status      Status
		alone       int
	}
	seen := 0
	return groupBy(results, func(result Result) key {
		seen++
		if result.Group == "" {
			return key{alone: seen}
		}
		return key{result.Step, result.Group, result.Status, 0}
	})
}

// collapse shows the results that share a Group as one line.
func collapse(results []Result) []Result {
	var shown []Result
	for _, group := range byGroup(results) {
		first := group[0]
		if len(group) == 1 || first.Status.IsFinding() && len(group) <= fewFindings {
			shown = append(shown, group...)
			continue
		}
		var ids []string
		for _, result := range group {
			ids = append(ids, result.name())
		}
		ids = distinct(ids)
		folded := Result{
			Step: first.Step, Status: first.Status, Next: first.Next, Noted: first.Noted,
			Message: fmt.Sprintf("%s (%d): %s", first.Group, len(ids), shortList(ids, maxGroupedIDs)),
		}
		if first.Status.IsFinding() {
			folded.Places = placesOf(group)
		}
		shown = append(shown, folded)
	}
	return shown
}

// name is what the user knows a result by: a claim's own id, else its subject.
func (result Result) name() string {
	if result.Step == stepname.Claims {
		return result.ID
	}
	return cmp.Or(result.Subject, result.ID)
}
