package reports

import (
	_ "embed"
	"html/template"
	"strings"

	"reverify/compare"
)

//go:embed report.html.tmpl
var pageTemplate string

type page struct {
	Report
	Scope    string
	Outcome  Status
	Closing  []string
	Filters  []filter
	Sections []section
}

type filter struct {
	Status Status
	Count  int
	Shown  bool
}

// HTML renders the report as one self-contained page without scripts.
func (r Report) HTML() (string, error) {
	parsed, err := template.New("report").Funcs(template.FuncMap{
		"text":     oneLine,
		"parts":    codeParts,
		"link":     webAddress,
		"headline": Result.headline,
		"source":   Evidence.label,
		"places":   Result.listings,
		"words":    func(result Result) []compare.Span { return compare.Words(oneLine(result.Old), oneLine(result.New)) },
	}).Parse(pageTemplate)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = parsed.Execute(&out, r.page())
	return out.String(), err
}

func (r Report) page() page {
	p := page{Report: r, Scope: r.scope(), Closing: r.closing(), Outcome: Skipped}
	for _, status := range []Status{Fail, Review, Unknown, Pass, Skipped} {
		if count := r.count(status); count > 0 {
			p.Filters = append(p.Filters, filter{status, count, urgency[status] <= urgency[Unknown]})
		}
	}
	if len(p.Filters) > 0 {
		p.Outcome = p.Filters[0].Status
		p.Filters[0].Shown = true
	}
	// The page has room for every finding; only a shared reason for not checking stays one entry.
	whole := Report{Results: make([]Result, len(r.Results))}
	for i, result := range r.Results {
		if result.Status != Unknown {
			result.Group, result.Noted = "", true
		}
		whole.Results[i] = result
	}
	o := whole.outline()
	if p.Sections = o.Sections; len(o.Noted) > 0 {
		p.Sections = append(p.Sections, section{Title: "needs nothing", Results: o.Noted})
	}
	return p
}

type part struct {
	Text   string
	IsCode bool
}

// codeParts cuts one of our own messages at its backticks, if they pair up.
func codeParts(message string) []part {
	message = oneLine(message)
	if strings.Count(message, "`")%2 == 1 {
		return []part{{Text: message}}
	}
	var parts []part
	for i, text := range strings.Split(message, "`") {
		parts = append(parts, part{text, i%2 == 1})
	}
	return parts
}
