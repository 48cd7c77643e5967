package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/reports"
)

var cellKind = kind{
	required: []string{"row", "column", "value"},
	byDocs: func(k *Checker, c Claim) verdict {
		own := k.Docs.cited(c)
		read := func(c Claim, p *docpage.Page) []reading {
			if found := readCell(c, p); len(found) > 0 || p != own {
				return found
			}
			return readRenamedTable(c, p)
		}
		return k.Docs.search(c, read, fmt.Sprintf("no table has the row %q and the column %q", c.Row, c.Column))
	},
}

func readCell(c Claim, p *docpage.Page) []reading {
	var found []reading
	for _, b := range p.BlocksWith(english.Fold(c.Row), c.Section) {
		if b.Kind != markdown.Row {
			continue
		}
		column, exactColumn := pick(b.Header, c.Column)
		label, exactRow := pick(b.Cells[:min(max(column, 1), len(b.Cells))], c.Row)
		if column < 0 || label < 0 || label == column {
			continue
		}
		r := compareCell(c, b.Cells[column])
		r.passage, r.weight = docpage.Sentence{Text: b.Text, Line: b.Line}, inProse
		if exactRow && exactColumn {
			r.weight = inEntry // "Claude Platform" is not "Claude Platform on AWS" when both are there
		}
		found = append(found, r)
	}
	return found
}

// readRenamedTable finds a table that has only the row or only the column. Pages on like things have like tables, so
// another page cannot then stand in. A name's row is told by the name, and is followed wherever it went.
func readRenamedTable(c Claim, p *docpage.Page) []reading {
	for _, b := range p.Blocks() {
		if b.Kind != markdown.Row || !docpage.InSection(b, c.Section) {
			continue
		}
		_, hasRow := pick(b.Cells[:1], c.Row)
		if _, hasColumn := pick(b.Header, c.Column); hasRow || hasColumn && !english.LooksLikeName(c.Row) {
			return []reading{{
				status: reports.Review, passage: docpage.Sentence{Text: b.Text, Line: b.Line}, isSilentEntry: true,
				message: fmt.Sprintf("%s has no cell for %q and %q; its table has the columns %s",
					p.Slug, c.Row, c.Column, strings.Join(b.Header, ", ")),
			}}
		}
	}
	return nil
}

// pick returns the one cell that is label or, failing that, has its words; else -1.
func pick(cells []string, label string) (index int, exact bool) {
	index = slices.IndexFunc(cells, func(cell string) bool {
		bare, _, _ := strings.Cut(cell, " (")
		return english.Fold(cell) == english.Fold(label) || english.Fold(bare) == english.Fold(label) ||
			slices.Contains(docpage.NamesInSpan(markdown.Plain(cell)), label)
	})
	if index >= 0 {
		return index, true
	}
	hasLabel := func(cell string) bool { return english.HasPhrase(cell, label) }
	index = slices.IndexFunc(cells, hasLabel)
	if index < 0 || slices.ContainsFunc(cells[index+1:], hasLabel) {
		return -1, false
	}
	return index, false
}

// compareCell confirms the whole cell, an opening that nothing after it qualifies, or a member of a plain list.
func compareCell(c Claim, cell string) reading {
	r := reading{status: reports.Pass, got: reports.Scalar(markdown.Plain(cell))}
	r.message = fmt.Sprintf("%s for %s is %q", c.Column, c.Row, markdown.Plain(cell))
	same := func(value string) bool { return english.SameAmount(c.Value, value, "") }
	now := eachSentence(cell, english.Asserted)
	opening, rest := english.Cut(now, "; ", " (", ". ", ": ", ", ")
	if words, claimed := english.Tokenize(now), english.Tokenize(c.Value); len(claimed) > 0 && words.StartsWith(claimed) {
		opening, rest = c.Value, strings.TrimLeft(now[words[len(claimed)-1].End:], "`\"")
	}
	switch {
	case same(cell) || same(now):
	case same(opening) && !docpage.QualifiesCell(c.Value, rest):
	case english.TypeOf(c.Value) == english.Words && slices.ContainsFunc(docpage.Members(now), same):
	case english.HasPhrase(now, c.Value) || slices.ContainsFunc(docpage.ValuesIn(markdown.Plain(now)), same):
		r.status, r.message = reports.Review, r.message+", which says more than "+c.Value
	default:
		r.status, r.message = reports.Fail, r.message+", not "+c.Value
	}
	return r
}
