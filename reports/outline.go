package reports

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/stepname"
)

// outline is what the formats that say what to do show, in order.
type outline struct {
	// Moved has the aliases that moved with no line relying on that.
	Moved                  []Result
	Causes                 []cause
	Unknown, Waived, Noted []Result
	Topics                 []Topic
}

// Topic is the results for reading on one of the user's files, or on a feature that the setup has.
type Topic struct {
	Name    string
	Results []Result
}

const (
	maxGroupedIDs = 12
	// fewFindings of one Group are each shown.
	fewFindings = 3
)

// outline folds the results of a Group into one only if asked, as a page has room for them all.
func (r Report) outline(fold bool) outline {
	o := outline{
		Moved: filter(r.Results, Result.isAliasMove), Causes: r.causes(), Topics: r.Reading(),
		Unknown: withStatus(r.Results, Unknown),
		Waived:  filter(r.Results, func(result Result) bool { return result.Waived != "" }),
		Noted:   filter(r.Results, func(result Result) bool { return result.isNoted() && !result.isAliasMove() }),
	}
	if fold {
		for i := range o.Causes {
			o.Causes[i].Results = collapse(o.Causes[i].Results)
		}
		o.Unknown, o.Noted = collapse(o.Unknown), collapse(o.Noted)
	}
	return o
}

func (result Result) isNoted() bool {
	return result.Noted && (result.Status == Pass || result.label() == "noted")
}

func (result Result) isForReading() bool { return result.Tentative && result.Status == Skipped }

func (result Result) isAliasMove() bool {
	isMove := slices.Contains([]string{".model", ".price", ".effort"}, path.Ext(result.ID))
	return result.isNoted() && result.Step == stepname.Probe && strings.HasPrefix(result.ID, "alias.") && isMove
}

// Reading returns what is near the setup and no finding. Breaking changes come first, and so do the topics with one.
func (r Report) Reading() []Topic {
	reading := filter(r.Results, Result.isForReading)
	reading = first(reading, func(result Result) bool { return result.Breaking })
	topicOf := func(result Result) string {
		if len(result.Places) > 0 {
			return result.Places[0].File
		}
		return cmp.Or(result.Group, result.Step)
	}
	return mapped(groupBy(reading, topicOf), func(results []Result) Topic { return Topic{topicOf(results[0]), results} })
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
		lead := group[0]
		if len(group) == 1 || lead.Status.IsFinding() && len(group) <= fewFindings {
			shown = append(shown, group...)
			continue
		}
		ids := distinct(mapped(group, Result.name))
		folded := Result{
			Step: lead.Step, Status: lead.Status, Next: lead.Next, Noted: lead.Noted,
			Message: fmt.Sprintf("%s (%d): %s", lead.Group, len(ids), plural.Some(ids, maxGroupedIDs)),
		}
		if lead.Status.IsFinding() {
			folded.Places, folded.Fix = placesOf(group), lead.Fix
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
