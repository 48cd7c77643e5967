package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/stepname"
)

// cause is the findings that one thing upstream or in the setup gave rise to, whichever steps made them.
type cause struct {
	Number   int
	Status   Status
	Headline string
	Results  []Result
}

func (result Result) isNote() bool {
	return result.Step == stepname.Changelog && result.Release != "" && len(result.Evidence) == 1
}

func (result Result) noteText() string { return result.Release + ": " + result.Evidence[0].Text }

func (result Result) isUpstreamEdit() bool {
	return result.Step == stepname.Compare && result.Relation != ""
}

// distance ranks a result by how directly it states its cause: a change seen in the build, then what that
// breaks, then what was written about it.
func (result Result) distance() int {
	switch {
	case result.Step == stepname.Probe && result.UntilAccepted:
		return 0
	case result.Status == Fail && result.Step == stepname.Setup:
		return 1
	case result.Status == Fail:
		return 2
	case result.Step == stepname.Changelog:
		return 6
	case result.Step == stepname.Docs || result.Step == stepname.Claims || result.Step == stepname.Extract:
		return 5
	case result.Step == stepname.Compare:
		return 3
	}
	return 4
}

// bySubject puts the results with one subject together, the one that states the cause first.
func bySubject(results []Result) [][]Result {
	type key struct{ subject, step, id, message string }
	groups := groupBy(results, func(result Result) key {
		if result.Subject != "" {
			return key{subject: result.Subject}
		}
		return key{"", result.Step, result.ID, result.Message}
	})
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b Result) int { return a.distance() - b.distance() })
	}
	return groups
}

// bundle is a kind of finding of which a report can have many, each to be read and none proven to matter.
type bundle struct {
	noun, headline string
}

func bundleOf(results []Result) bundle {
	lead := results[0]
	switch {
	case slices.ContainsFunc(results, func(r Result) bool { return r.Status != Review || r.Step != lead.Step }):
	case lead.isNote():
		return bundle{"release note", "%s on what you set or watch"}
	case lead.Step == stepname.Docs:
		return bundle{"passage", "the docs changed %s that you rely on"}
	case lead.Step == stepname.Claims:
		return bundle{"claim", "%s could not be confirmed"}
	case lead.Step == stepname.Versions:
		return bundle{"version line", "%s name another version"}
	}
	return bundle{}
}

// causes returns the report's findings by cause, worst first.
func (r Report) causes() []cause {
	var all []cause
	findings := filter(r.Results, func(result Result) bool { return result.Status.IsFinding() })
	for _, alike := range groupBy(bySubject(findings), bundleOf) {
		if kind := bundleOf(alike[0]); kind.noun != "" && len(alike) > 1 {
			results := slices.Concat(alike...)
			headline := fmt.Sprintf(kind.headline, plural.Count(len(results), kind.noun))
			all = append(all, cause{Status: Review, Headline: headline, Results: results})
			continue
		}
		for _, results := range alike {
			worst := slices.MinFunc(results, func(a, b Result) int { return a.Status.Compare(b.Status) })
			all = append(all, cause{Status: worst.Status, Headline: headlineOf(results), Results: results})
		}
	}
	slices.SortStableFunc(all, func(a, b cause) int {
		return cmp.Or(a.Status.Compare(b.Status), a.rank()-b.rank())
	})
	for i := range all {
		all[i].Number = i + 1
		if results := all[i].Results; results[0].Keywords != nil { // upstream's words say it best
			all[i].Results = first(results, Result.isNote)
		}
	}
	return all
}

func (c cause) rank() int {
	if c.Results[0].Step == stepname.Versions { // they are updated last
		return math.MaxInt32
	}
	return c.Results[0].distance()
}

func headlineOf(results []Result) string {
	lead := results[0]
	edits := filter(results, Result.isUpstreamEdit)
	alike := filter(results, func(r Result) bool { return r.Message == lead.Message })
	switch {
	case lead.Status == Review && len(edits) > 0:
		return fmt.Sprintf("the bundled `%s` text changed in %s", lead.Subject, plural.Count(len(edits), "place"))
	case lead.Step == stepname.Compare && len(alike) > 1:
		return fmt.Sprintf("%s in %s", lead.Message, plural.Count(len(alike), "place"))
	}
	return lead.headline()
}

// title names a cause without repeating the headline of one of its results.
func (c cause) title() string {
	if !slices.ContainsFunc(c.Results, func(result Result) bool { return result.headline() == c.Headline }) {
		return c.Headline
	}
	return cmp.Or(c.Results[0].Subject, c.Results[0].Step)
}

// Extent says in a few words how much of the setup a cause reaches, and whether it has a fix.
func (c cause) Extent() string {
	var said []string
	files, lines := byFile(placesOf(c.Results)), 0
	for _, file := range files {
		lines += max(len(file.Lines), 1)
	}
	switch {
	case len(files) == 1 && lines <= 3:
		said = labels(files)
	case len(files) == 1:
		said = []string{plural.Count(lines, "line") + " in " + files[0].File}
	case len(files) > 1:
		said = []string{plural.Count(lines, "line") + " in " + plural.Count(len(files), "file")}
	}
	if slices.ContainsFunc(c.Results, func(result Result) bool { return result.Fix != nil }) {
		said = append(said, "has a fix")
	}
	return strings.Join(said, "; ")
}
