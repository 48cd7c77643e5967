package reports

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
)

// What a terminal and Markdown show of long lists and quotations. JSON and HTML have them whole.
const (
	maxOverview = 12
	maxNotes    = 15
	maxExcerpts = 20
	maxFiles    = 12
	maxEvidence = 3
	maxQuote    = 240
	// Of the reading, the first topics show their first results.
	maxTopics, maxOfTopic = 6, 3
)

// Text renders the report for a terminal, with colour if asked.
func (r Report) Text(colour bool) string {
	if colour {
		return r.render(colourStyle())
	}
	return r.render(plainStyle())
}

func (r Report) render(s style) string {
	w, o := &writer{style: s}, r.outline(true)
	w.line(w.title, r.Headline())
	w.line(wrap{}, w.text(r.scope()+": "+r.Verdict()))
	for _, moved := range o.Moved {
		w.line(w.item, w.status(Skipped, moved.label())+" "+w.text(moved.Message))
	}
	if len(o.Causes) > 1 {
		w.overview(o.Causes)
	}
	for _, c := range o.Causes {
		w.section(fmt.Sprintf("%d. %s", c.Number, c.title()), c.Results)
	}
	w.section("Not checked", byNext(o.Unknown)...)
	w.section("Waived", o.Waived)
	w.section("Noted", byNext(o.Noted)...)
	w.reading(o.Topics)
	w.line(w.heading, "This run")
	for _, line := range r.closing() {
		w.line(w.item, w.text(line))
	}
	return w.out.String()
}

func (w *writer) overview(causes []cause) {
	w.line(wrap{}, "")
	for _, c := range causes[:min(len(causes), maxOverview)] {
		line := fmt.Sprintf("%*d. %s ", w.numberWidth, c.Number, w.status(c.Status, string(c.Status)))
		line += w.clipped(c.Headline, maxQuote)
		if extent := c.Extent(); extent != "" {
			line += w.faint.around(" (" + w.text(extent) + ")")
		}
		w.line(wrap{}, line)
	}
	if len(causes) > maxOverview {
		w.line(wrap{}, fmt.Sprintf("     and %d more below", len(causes)-maxOverview))
	}
}

func (w *writer) section(title string, parts ...[]Result) {
	if len(slices.Concat(parts...)) > 0 {
		w.line(w.heading, w.text(title))
	}
	for _, results := range parts {
		w.results(results)
	}
}

// results ends with their next steps.
func (w *writer) results(results []Result) {
	isExplained, notes := slices.ContainsFunc(results, func(result Result) bool { return !result.isNote() }), 0
	w.quotedPlaces = map[Place]bool{}
	for _, result := range results {
		if result.isNote() {
			notes++
		}
		switch {
		case result.isNote() && isExplained: // it needs no reason and no lines of its own
			w.line(w.item, w.status(Skipped, "note")+" "+w.clipped(result.noteText(), 2*maxQuote))
		case !result.isNote() || notes <= maxNotes:
			w.result(result)
		}
	}
	if notes > maxNotes {
		w.line(w.item, fmt.Sprintf("and %d more; `reverify report --format html` has them all", notes-maxNotes))
	}
	for _, next := range nextSteps(results) {
		w.line(w.item, w.strong.around(fmt.Sprintf("%-*s", w.statusWidth, "next:"))+" "+w.text(next))
	}
}

func (w *writer) result(result Result) {
	w.line(w.item, w.status(result.Status, result.label())+" "+w.text(result.headline()))
	w.diffs(result, maxEvidence, 3*maxQuote)
	for _, a := range result.asides() {
		w.labelled(a.Label+":", w.clipped(a.Text, 3*maxQuote))
	}
	evidence := result.quoted()
	for _, e := range evidence[:min(len(evidence), maxEvidence)] {
		source := w.text(e.label())
		if address := webAddress(e.URL); address != "" && w.hasLinks {
			source = "[" + source + "](<" + address + ">)"
		}
		w.labelled("from", strings.TrimSuffix(source+": "+w.clipped(e.Text, maxQuote), ": "))
	}
	if len(evidence) > maxEvidence {
		w.labelled("from", fmt.Sprintf("%d more, in --format html or json", len(evidence)-maxEvidence))
	}
	w.places(result.Places)
	if result.Status == Fail {
		w.labelled("id:", w.text(result.ID))
	}
	if result.Fix != nil {
		w.labelled("has a fix:", w.text(result.Fix.advice()))
	}
}

func (w *writer) places(places []Place) {
	var rest []Place
	for i, place := range distinct(places) {
		if place.Excerpt == "" || i >= maxExcerpts || w.quotedPlaces[place] {
			rest = append(rest, place)
		} else {
			w.quotedPlaces[place] = true
			w.labelled("in", w.text(place.label())+": "+w.excerpt(place))
		}
	}
	if files := capped(labels(byFile(rest)), maxFiles, "more files, which --format html lists"); len(files) > 0 {
		w.labelled("in", w.text(strings.Join(files, "; ")))
	}
}

func (w *writer) diffs(result Result, most, limit int) {
	pairs := result.pairs()
	for _, pair := range pairs[:min(len(pairs), most)] {
		w.labelled("diff:", w.highlight(pair.Old, pair.New, limit))
	}
	if len(pairs) > most {
		w.labelled("diff:", "and "+plural.Count(len(pairs)-most, "more sentence"))
	}
}

func (w *writer) reading(topics []Topic) {
	if len(topics) == 0 {
		return
	}
	w.line(w.heading, "For reading: near your setup, with nothing known to be wrong")
	var others []string
	for i, topic := range topics {
		name := fmt.Sprintf("%s (%d)", topic.Name, len(topic.Results))
		if i >= maxTopics {
			others = append(others, name)
			continue
		}
		w.line(w.item, w.faint.around("on ")+w.text(name))
		for _, result := range topic.Results[:min(len(topic.Results), maxOfTopic)] {
			w.labelled(result.label()+":", w.clipped(result.headline(), maxQuote))
			w.diffs(result, 1, maxQuote)
		}
	}
	if len(others) > 0 {
		w.line(w.item, w.faint.around("on ")+w.text(plural.Some(others, maxFiles)))
	}
	w.line(w.item, "`reverify report --format html` has all of it, with the lines and a search box")
}
