package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// section is the findings for one file, or for one step where there is no file.
type section struct {
	Title   string
	IsFile  bool
	Results []Result
}

// outline is what every readable format shows, in order.
type outline struct {
	Sections []section
	Noted    []Result
}

const maxGroupedIDs = 12

var urgency = map[Status]int{Fail: 0, Review: 1, Unknown: 2, Pass: 3, Skipped: 4}

func (r Report) outline() outline {
	var o outline
	index := map[string]int{}
	for _, result := range collapse(r.Results) {
		if !result.Status.IsFinding() && result.Status != Unknown {
			if result.Noted {
				o.Noted = append(o.Noted, result)
			}
			continue
		}
		s := section{Title: result.Step}
		if result.Status == Unknown {
			s.Title = "not checked"
		} else if len(result.Places) > 0 {
			s = section{Title: result.Places[0].File, IsFile: true}
		}
		if _, known := index[s.Title]; !known {
			index[s.Title] = len(o.Sections)
			o.Sections = append(o.Sections, s)
		}
		o.Sections[index[s.Title]].Results = append(o.Sections[index[s.Title]].Results, result)
	}
	for _, s := range o.Sections {
		slices.SortStableFunc(s.Results, func(a, b Result) int {
			if !s.IsFile || a.Status != b.Status {
				return urgency[a.Status] - urgency[b.Status]
			}
			return cmp.Or(a.line(), math.MaxInt32) - cmp.Or(b.line(), math.MaxInt32)
		})
	}
	slices.SortStableFunc(o.Sections, func(a, b section) int { return a.rank() - b.rank() })
	return o
}

func (s section) rank() int {
	if s.IsFile {
		return 2 * urgency[s.Results[0].Status]
	}
	return 2*urgency[s.Results[0].Status] + 1
}

// collapse shows the results that share a Group as one, so that one cause is one line.
func collapse(results []Result) []Result {
	type key struct {
		step, group string
		status      Status
	}
	members := map[key][]string{}
	for _, result := range results {
		k := key{result.Step, result.Group, result.Status}
		members[k] = append(members[k], result.ID)
	}
	var shown []Result
	for _, result := range results {
		k := key{result.Step, result.Group, result.Status}
		ids, pending := members[k]
		switch {
		case result.Group == "" || len(ids) == 1:
			shown = append(shown, result)
		case pending:
			delete(members, k)
			shown = append(shown, Result{
				Step: result.Step, Status: result.Status, Next: result.Next, Noted: result.Noted,
				Message: fmt.Sprintf("%s (%d): %s", result.Group, len(ids), shortList(ids, maxGroupedIDs)),
			})
		}
	}
	return shown
}

func shortList(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

// headline is a result's message, led by the claim's id where the message alone would not tell which.
func (result Result) headline() string {
	if result.Step == "claims" && result.ID != "" {
		return result.ID + ": " + result.Message
	}
	return result.Message
}

func (p Place) label() string { return withLine(p.File, p.Line) }

func (e Evidence) label() string { return withLine(e.Source, e.Line) }

func withLine(name string, line int) string {
	if line == 0 {
		return name
	}
	return fmt.Sprintf("%s:%d", name, line)
}

// oneLine makes outside text safe to show: valid UTF-8, on one line, with nothing that a terminal would obey.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(text), " "))
}

// Terminal text and Markdown cut quotations short; JSON and HTML have them whole.
const (
	maxQuote    = 240
	maxEvidence = 3
)

func clip(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return strings.TrimSpace(string(runes[:limit])) + "…"
	}
	return text
}

func (result Result) shownEvidence() (shown []Evidence, more int) {
	count := min(len(result.Evidence), maxEvidence)
	return result.Evidence[:count], len(result.Evidence) - count
}

// listing is one excerpt with all the lines that it is on.
type listing struct{ Where, Excerpt string }

// otherPlaces returns the places that add something to the file and line which lead the finding.
func (result Result) otherPlaces() []listing {
	if len(result.Places) > 0 && result.Places[0].Excerpt == "" {
		result.Places = result.Places[1:]
	}
	return result.listings()
}

func (result Result) listings() []listing {
	var all []listing
	for i, place := range result.Places {
		switch {
		case len(all) > 0 && place.File == result.Places[i-1].File && place.Excerpt == result.Places[i-1].Excerpt:
			all[len(all)-1].Where += fmt.Sprintf(", %d", place.Line)
		default:
			all = append(all, listing{place.label(), place.Excerpt})
		}
	}
	return all
}

func (result Result) line() int {
	if len(result.Places) == 0 {
		return 0
	}
	return result.Places[0].Line
}
