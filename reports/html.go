package reports

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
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
	Files   []pageFile
	// Rest has the results that the other parts only count.
	Rest []Result
	// Script is the search box's, and ScriptHash lets it run and no other.
	Script     template.JS
	ScriptHash string
}

// pageFile is a file with what each cause has in it.
type pageFile struct {
	Name   string
	Causes []causeInFile
}

type causeInFile struct {
	cause
	file, Lines string
}

// HTML renders the report as one self-contained page. Its only script is the search box of the release notes.
func (r Report) HTML() (string, error) {
	parsed, err := template.New("report").Funcs(template.FuncMap{
		"text":     oneLine,
		"lines":    keepingLines,
		"parts":    codeParts,
		"link":     webAddress,
		"headline": Result.headline,
		"yours":    Result.yours,
		"source":   Evidence.label,
		"files":    byFile,
		"words": func(result Result) []compare.Span {
			return compare.Words(keepingLines(result.Old), keepingLines(result.New))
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
	p := page{Report: r, outline: r.outline(false), Scope: r.scope(), Closing: r.closing(), Outcome: Skipped}
	for _, result := range r.Results {
		if urgency[result.Status] < urgency[p.Outcome] {
			p.Outcome = result.Status
		}
	}
	p.Noted = filter(r.Results, Result.isNoted)
	p.Rest = filter(r.Results, func(result Result) bool { return urgency[result.Status] >= urgency[Pass] && !result.Noted })
	var inFiles []causeInFile
	for _, c := range p.Causes {
		for _, file := range c.files() {
			inFiles = append(inFiles, causeInFile{c, file.File, file.inWords(maxGroupedIDs)})
		}
	}
	for _, causes := range groupBy(inFiles, func(c causeInFile) string { return c.file }) {
		p.Files = append(p.Files, pageFile{causes[0].file, causes})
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
