// Package lint judges a setup by what a build lists and what the docs say.
package lint

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/check"
	"reverify/internal/setup"
	"reverify/reports"
)

// linter gathers the results of one setup.
type linter struct {
	Known
	lookups
	user setup.Setup
	// keysBelow has the keys of the build's schema under each parent.
	keysBelow map[string][]string
	results   []reports.Result
	// position has each result's place in results, by id.
	position map[string]int
	// settled has the uses that a result has, so that the check of names leaves them alone.
	settled map[setup.Use]bool
	// harmless has the stale names that break nothing.
	harmless []setup.Use
	// leftOut has the checks that lacked a source.
	leftOut []string
}

// Check returns the results for a setup, worst first. overridden has the skills that are meant to hide a bundled one.
func Check(user setup.Setup, known Known, overridden []string) []reports.Result {
	l := linter{
		Known: known, lookups: lookupsOf(user), user: user, keysBelow: known.schemaLevels(),
		position: map[string]int{}, settled: map[setup.Use]bool{},
	}
	l.unreadFiles()
	l.absentScripts()
	l.matchers()
	l.toolTests()
	l.variableReads()
	l.arguments()
	l.hidden(overridden)
	l.names()
	l.quietLine()
	l.account()
	for i, result := range l.results {
		l.results[i].Places = check.Distinct(result.Places)
	}
	return WorstFirst(l.results)
}

// WorstFirst sorts results by their status.
func WorstFirst(results []reports.Result) []reports.Result {
	order := []reports.Status{reports.Fail, reports.Review, reports.Unknown, reports.Skipped, reports.Pass}
	slices.SortStableFunc(results, func(a, b reports.Result) int {
		return slices.Index(order, a.Status) - slices.Index(order, b.Status)
	})
	return results
}

// report adds a result, or a place to the result that has its id: one cause is one result.
func (l *linter) report(result reports.Result, file string, line int) {
	at, isKnown := l.position[result.ID]
	if !isKnown {
		at, l.position[result.ID] = len(l.results), len(l.results)
		result.UntilAccepted = result.Status == reports.Review
		l.results = append(l.results, result)
	}
	l.results[at].Places = append(l.results[at].Places, reports.Place{File: file, Line: line})
}

func (l *linter) leaveOut(what string) {
	if !slices.Contains(l.leftOut, what) {
		l.leftOut = append(l.leftOut, what)
	}
}

func (l *linter) unreadFiles() {
	for _, file := range l.user.Files {
		if file.Err != nil {
			l.report(reports.Result{
				ID: "unread:" + file.Err.Error(), Status: reports.Unknown,
				Message: "this was not checked, as it could not be read: " + file.Err.Error(),
				Next:    "make it readable, or name narrower folders under `setup` in the config",
			}, file.Name, 0)
		}
	}
}

// shortList quotes the first few of the distinct names.
func shortList(names []string) string {
	const most = 5
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	list := "`" + strings.Join(names[:min(len(names), most)], "`, `") + "`"
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}

// quietLine names what is stale and harmless, or is the author's own.
func (l *linter) quietLine() {
	var stale, own []string
	for _, use := range l.harmless {
		if use.Role == setup.FrontMatterKey {
			own = append(own, use.Name)
		} else {
			stale = append(stale, use.Name)
		}
	}
	var parts []string
	if stale != nil {
		parts = append(parts, "old or undocumented names ("+shortList(stale)+")")
	}
	if own != nil {
		parts = append(parts, "front matter that the docs do not define ("+shortList(own)+")")
	}
	if parts != nil {
		l.results = append(l.results, reports.Result{
			ID: harmlessID, Status: reports.Skipped, Noted: true,
			Message: "left alone: " + strings.Join(parts, ", and "),
		})
	}
}

const harmlessID = "harmless"

// account says what was read, and which checks could not be made.
func (l *linter) account() {
	if l.leftOut != nil {
		l.results = append(l.results, reports.Result{
			ID: "left-out", Status: reports.Skipped, Noted: true,
			Message: "not checked without " + l.lacks() + ": " + strings.Join(l.leftOut, ", "),
		})
	}
	read := 0
	for _, file := range l.user.Files {
		if file.Err == nil {
			read++
		}
	}
	result := reports.Result{ID: "files", Status: reports.Pass}
	result.Message = "read " + plural.Count(read, "file") + " of the setup"
	if read == 0 {
		result.Status, result.Message = reports.Skipped, "the setup folders hold no settings, agents, skills or hooks"
	}
	l.results = append(l.results, result)
}
