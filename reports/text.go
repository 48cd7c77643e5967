package reports

import (
	"cmp"
	"fmt"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/stepname"
)

// What a terminal shows of long lists. JSON and HTML have them whole.
const (
	maxOverview = 12
	maxNotes    = 15
	maxFiles    = 12
)

// Text renders the report for a terminal, with colour if asked.
func (r Report) Text(colour bool) string {
	t := terminal{colour: colour}
	t.printf("%s: %s\n", oneLine(r.scope()), t.paint(bold, r.Verdict()))
	o := r.outline(true)
	if len(o.Causes) > 1 {
		t.overview(o.Causes)
	}
	for _, c := range o.Causes {
		t.cause(c)
	}
	t.section("not checked", o.Unknown)
	t.section("noted", o.Noted)
	if len(o.Next) > 0 {
		t.heading("next")
	}
	for _, next := range o.Next {
		t.printf("  %s %s\n", t.paint(faint, next.Label()+":"), oneLine(next.Text))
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

func (t *terminal) heading(title string) { t.printf("\n%s\n", t.paint(bold, "> "+oneLine(title))) }

func (t *terminal) status(status Status) string {
	return t.paint(statusColours[status], fmt.Sprintf("%-7s", status))
}

func (t *terminal) overview(causes []cause) {
	t.printf("\n")
	for _, c := range causes[:min(len(causes), maxOverview)] {
		extent := ""
		if c.Extent() != "" {
			extent = t.paint(faint, " ("+oneLine(c.Extent())+")")
		}
		t.printf("%3d. %s %s%s\n", c.Number, t.status(c.Status), clip(oneLine(c.Headline), maxQuote), extent)
	}
	if len(causes) > maxOverview {
		t.printf("     and %d more below\n", len(causes)-maxOverview)
	}
}

func (t *terminal) cause(c cause) {
	t.heading(fmt.Sprintf("%d. %s", c.Number, c.title()))
	notes := 0
	for _, result := range c.Results {
		if !result.isNote() {
			t.result(result)
			continue
		}
		notes++
		if notes <= maxNotes {
			t.note(result, !c.Results[0].isNote())
		}
	}
	if notes > maxNotes {
		t.printf("  and %d more; `reverify report --format html` has every entry, with a search box\n", notes-maxNotes)
	}
}

// note leads with upstream's words. One that explains another finding needs no reason and no lines of its own.
func (t *terminal) note(result Result, explains bool) {
	t.printf("  %s %s\n", t.status(result.Status), clip(oneLine(result.noteText()), 2*maxQuote))
	if !explains {
		t.detail("why:", oneLine(result.Message+inBrackets(strings.Join(labels(byFile(result.Places)), "; "))))
	}
	if result.Next != "" {
		t.detail("next:", oneLine(result.Next))
	}
}

// title names a cause without repeating the message of its first result.
func (c cause) title() string {
	lead := c.Results[0]
	if c.Headline != lead.headline() && (len(c.Results) > 1 || !lead.isNote()) {
		return c.Headline
	}
	return cmp.Or(lead.Subject, lead.Step)
}

func (t *terminal) section(title string, results []Result) {
	if len(results) > 0 {
		t.heading(title)
	}
	for _, result := range results {
		if result.isNote() {
			t.note(result, false)
		} else {
			t.result(result)
		}
	}
}

func (t *terminal) result(result Result) {
	files, where := labels(byFile(result.Places)), ""
	if len(result.Places) == 1 {
		files, where = nil, oneLine(files[0])+": "
	}
	t.printf("  %s %s%s\n", t.status(result.Status), where, oneLine(result.headline()))
	t.quotations(result)
	if len(files) > 0 {
		t.detail("in", oneLine(strings.Join(files[:min(len(files), maxFiles)], "; ")))
	}
	if len(files) > maxFiles {
		t.detail("in", plural.Count(len(files)-maxFiles, "more file")+", which --format html or json lists")
	}
	if result.Next != "" {
		t.detail("next:", oneLine(result.Next))
	}
}

func (t *terminal) quotations(result Result) {
	if result.Old != "" || result.New != "" {
		t.detail("diff:", highlight(result, 3*maxQuote,
			func(shared string) string { return shared },
			func(removed string) string { return t.paint(red, "[-"+removed+"-]") },
			func(added string) string { return t.paint(green, "{+"+added+"+}") }))
	}
	if yours := result.yours(); yours != "" {
		t.detail("yours:", clip(oneLine(yours), maxQuote))
	}
	if result.Wording != "" {
		t.detail("this build sends:", oneLine(result.Wording))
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
}

// yours is the user's own wording that a result is about, if it has any.
func (result Result) yours() string {
	if result.Override == "" && result.Step == stepname.Claims && len(result.Places) > 0 {
		return result.Places[0].Excerpt
	}
	return result.Override
}
