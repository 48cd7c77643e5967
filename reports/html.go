package reports

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"reverify/compare"
)

var (
	//go:embed report.html.tmpl
	pageTemplate string
	//go:embed search.js
	searchScript string
)

type page struct {
	Report
	outline
	Scope   string
	Outcome Status
	Closing []string
	// Files has every place of every finding, a file at a time.
	Files [][]placeOfCause
	// Rest has the results that the other parts only count, and OtherNotes the release notes that are not for reading.
	Rest       []Result
	OtherNotes []Note
	// Script is the search box's, and ScriptHash lets it run and no other.
	Script     template.JS
	ScriptHash string
}

type placeOfCause struct {
	Place
	Status Status
	Number int
}

// HTML renders the report as one self-contained page. Its only script is the search box.
func (r Report) HTML() (string, error) {
	parsed, err := template.New("report").Funcs(template.FuncMap{
		"text": oneLine, "lines": keepingLines, "link": webAddress, "code": codeParts, "next": nextSteps, "byNext": byNext,
		"label": Result.label, "headline": Result.headline, "asides": Result.asides, "quoted": Result.quoted,
		"source": Evidence.label, "where": Place.label, "parts": Place.parts, "advice": Fix.advice,
		"pairs": Result.pairs, "words": func(pair compare.Span) []compare.Span {
			return compare.Words(keepingLines(pair.Old), keepingLines(pair.New))
		},
	}).Parse(pageTemplate)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = parsed.Execute(&out, r.page())
	return out.String(), err
}

func (r Report) page() page {
	p := page{Report: r, outline: r.outline(false), Scope: r.scope(), Closing: r.closing()}
	p.Outcome = map[int]Status{0: Pass, 3: Unknown}[r.ExitCode()]
	if len(p.Causes) > 0 {
		p.Outcome = p.Causes[0].Status
	}
	forReading := map[string]bool{}
	for _, result := range r.Results {
		switch {
		case result.isForReading() && result.isNote():
			forReading[result.noteText()] = true
		case !result.Status.IsFinding() && result.Status != Unknown &&
			!result.Tentative && !result.isNoted() && result.Waived == "":
			p.Rest = append(p.Rest, result)
		}
	}
	p.OtherNotes = filter(r.Notes, func(note Note) bool { return !forReading[note.Release+": "+note.Text] })
	var places []placeOfCause
	for _, c := range p.Causes {
		for _, same := range groupBy(placesOf(c.Results), Place.label) {
			places = append(places, placeOfCause{same[0], c.Status, c.Number})
		}
	}
	p.Files = groupBy(places, func(place placeOfCause) string { return place.File })
	for _, file := range p.Files {
		slices.SortStableFunc(file, func(a, b placeOfCause) int { return a.Line - b.Line })
	}
	sum := sha256.Sum256([]byte(searchScript))
	p.Script, p.ScriptHash = template.JS(searchScript), base64.StdEncoding.EncodeToString(sum[:])
	return p
}

// keepingLines is oneLine for each line, so that a code example keeps its shape.
func keepingLines(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		lines = append(lines, line[:indent]+oneLine(line))
	}
	return strings.Join(lines, "\n")
}

// codeParts cuts a message at its backticks, if they pair up. Every second part is code.
func codeParts(message string) []string {
	if message = oneLine(message); strings.Count(message, "`")%2 == 1 {
		return []string{message}
	}
	return strings.Split(message, "`")
}
