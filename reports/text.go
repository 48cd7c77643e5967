package reports

import (
	"fmt"
	"strings"
)

// Text renders the report for a terminal, with colour if asked.
func (r Report) Text(colour bool) string {
	t := terminal{colour: colour}
	t.printf("%s: %s\n", oneLine(r.scope()), t.paint(bold, r.Verdict()))
	o := r.outline()
	for _, s := range o.Sections {
		t.printf("\n%s\n", t.paint(bold, "> "+oneLine(s.Title)))
		for _, result := range s.Results {
			t.finding(result)
		}
	}
	if len(o.Noted) > 0 {
		t.printf("\n%s\n", t.paint(bold, "> noted"))
	}
	for _, result := range o.Noted {
		t.finding(result)
	}
	t.printf("\n")
	for _, line := range r.closing() {
		t.printf("%s\n", oneLine(line))
	}
	return t.out.String()
}

const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
	purple = "35"
)

var statusColours = map[Status]string{Fail: red, Review: yellow, Unknown: purple, Pass: green, Skipped: faint}

type terminal struct {
	out    strings.Builder
	colour bool
}

// printf also defuses "##[", which a CI log obeys anywhere in a line. Every line
// starts with words of ours, so "::" never leads one.
func (t *terminal) printf(format string, args ...any) {
	t.out.WriteString(strings.ReplaceAll(fmt.Sprintf(format, args...), "##[", "## ["))
}

func (t *terminal) paint(code, text string) string {
	if !t.colour {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (t *terminal) detail(label, text string) {
	t.printf("          %s %s\n", t.paint(faint, label), text)
}

func (t *terminal) finding(result Result) {
	where := ""
	if result.line() > 0 {
		where = fmt.Sprintf("line %d: ", result.line())
	}
	t.printf("  %s %s%s\n", t.paint(statusColours[result.Status], fmt.Sprintf("%-7s", result.Status)), where, oneLine(result.headline()))
	if result.Old != "" || result.New != "" {
		t.detail("diff:", highlight(result,
			func(shared string) string { return shared },
			func(removed string) string { return t.paint(red, "[-"+removed+"-]") },
			func(added string) string { return t.paint(green, "{+"+added+"+}") }))
	}
	if result.Override != "" {
		t.detail("yours:", clip(oneLine(result.Override), maxQuote))
	}
	evidence, more := result.shownEvidence()
	for _, e := range evidence {
		if e.Text == result.New {
			t.detail("from", oneLine(e.label()))
		} else {
			t.detail("| "+oneLine(e.label())+":", clip(oneLine(e.Text), maxQuote))
		}
	}
	if more > 0 {
		t.detail("|", fmt.Sprintf("and %d more, in --format html or json", more))
	}
	for _, place := range result.otherPlaces() {
		t.detail("in", oneLine(place.Where+" "+place.Excerpt))
	}
	if result.Next != "" {
		t.detail("next:", oneLine(result.Next))
	}
}
