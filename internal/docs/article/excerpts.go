// Package article reads what people write about Claude Code, in Chinese or English: where an excerpt stands, and
// which statements could be checked. It knows neither claims nor the docs.
package article

import (
	"slices"
	"strings"
	"unicode"

	"reverify/internal/docs/english"
)

// Index is a text without spacing and markup, so that an excerpt is found however it is wrapped.
type Index struct {
	text       string
	lineStarts []int
}

func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("`*\\\"'‘’“”", r) {
			return -1
		}
		return r
	}, text)
}

// NewIndex indexes an article.
func NewIndex(text string) Index {
	var out strings.Builder
	var a Index
	for line := range strings.Lines(text) {
		a.lineStarts = append(a.lineStarts, out.Len())
		out.WriteString(bare(line))
	}
	a.text = out.String()
	return a
}

const maxPlaces = 20

// Lines returns each line on which the excerpt starts. "20" is not found in "200".
func (a Index) Lines(excerpt string) []int {
	want := bare(excerpt)
	var lines []int
	for from := 0; want != "" && len(lines) < maxPlaces; {
		i := strings.Index(a.text[from:], want)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(want)
		_, endsLine := slices.BinarySearch(a.lineStarts, end)
		if endsLine || !english.IsDigitAt(a.text, end-1) || !english.IsDigitAt(a.text, end) {
			line, _ := slices.BinarySearch(a.lineStarts, start+1)
			lines = append(lines, line)
		}
		from = end
	}
	return slices.Compact(lines)
}
