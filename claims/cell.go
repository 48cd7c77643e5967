package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/reports"
)

func judgeCell(c Claim, p *page) []finding {
	var found []finding
	for _, i := range p.folded().blocksWith(fold(c.Row)) {
		b := p.blocks()[i]
		if b.Kind != markdown.Row || !inSection(b, c.Section) {
			continue
		}
		column, exactColumn := pick(b.Header, c.Column)
		label, exactRow := pick(b.Cells[:min(max(column, 1), len(b.Cells))], c.Row)
		if column < 0 || label < 0 || label == column {
			continue
		}
		f := compareCell(c, b.Cells[column])
		if f.passage, f.weight = (sentence{b.Text, b.Line}), inProse; exactRow && exactColumn {
			f.weight = inEntry // "Claude Platform" is not "Claude Platform on AWS" when both are there
		}
		found = append(found, f)
	}
	return found
}

// pick returns the one cell that is label or, failing that, has its words; else -1.
func pick(cells []string, label string) (index int, exact bool) {
	isLabel := func(cell string) bool {
		bare, _, _ := strings.Cut(cell, " (")
		return fold(cell) == fold(label) || fold(bare) == fold(label) || slices.Contains(namesInSpan(markdown.Plain(cell)), label)
	}
	if index = slices.IndexFunc(cells, isLabel); index >= 0 {
		return index, true
	}
	hasLabel := func(cell string) bool { return hasPhrase(cell, label) }
	if index = slices.IndexFunc(cells, hasLabel); index >= 0 && !slices.ContainsFunc(cells[index+1:], hasLabel) {
		return index, false
	}
	return -1, false
}

func compareCell(c Claim, cell string) finding {
	var current []string
	for _, s := range splitSentences(cell) {
		current = append(current, asserted(s))
	}
	now := strings.TrimSpace(strings.Join(current, " "))
	f := finding{status: reports.Pass, got: reports.Scalar(markdown.Plain(cell))}
	f.message = fmt.Sprintf("%s for %s is %q", c.Column, c.Row, markdown.Plain(cell))
	first := now
	if end := strings.IndexAny(now, ";("); end > 0 {
		first = now[:end]
	}
	first, _, _ = strings.Cut(first, ". ")
	lead, _, _ := strings.Cut(first, ", ")
	same := func(part string) bool { return sameValue(c.Value, part) }
	numbers := valuesIn(markdown.Plain(now))
	switch {
	case same(now) || same(first) || same(lead) || slices.ContainsFunc(strings.Split(first, ", "), same) && !strings.Contains(first, " not "):
	case typeOf(c.Value) == numberType && len(numbers) == 1 && same(numbers[0]):
	case hasPhrase(now, c.Value):
		// The words are there, but what surrounds them can reverse them or make them a longer value.
		rest := tokenize(now)[min(len(tokenize(c.Value)), len(tokenize(now))):]
		if !tokenize(now).startsWith(tokenize(c.Value)) || len(rest) > 0 && isDigitAt(rest[0].text, 0) {
			f.status, f.message = reports.Review, f.message+", which says more than "+c.Value
		}
	default:
		f.status, f.message = reports.Fail, f.message+", not "+c.Value
	}
	return f
}
