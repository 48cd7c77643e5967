package docpage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

// Ranking is a list, a table or a sentence that puts things in order, winner first.
type Ranking struct {
	Rungs []Rung
	// Conditional is set when the order holds in some cases only, and InProse when a sentence gives it.
	Conditional, InProse bool
	Passage              Sentence
	Block                markdown.Block
}

// Rung is one place in a ranking: its short label, and all that is said there.
type Rung struct{ Label, Text string }

var (
	rankHeaders = english.NewWordSet("priority precedence rank order")
	chainLinks  = []string{" > ", " → ", " -> ", ", and then ", " and then ", ", then ", " then ", ", followed by "}
)

// Rankings returns the page's ranked lists, tables and chains.
func (p *Page) Rankings() []Ranking { return p.rankings() }

func listedRankings(blocks []markdown.Block) []Ranking {
	var all []Ranking
	members := map[int][]markdown.Block{}
	for _, b := range blocks {
		if b.List != 0 {
			members[b.List] = append(members[b.List], b)
		}
	}
	for i, b := range blocks {
		if list := members[b.List]; len(list) > 1 && list[0].Line == b.Line {
			if r, ranked := rankedList(list, blocks[:i]); ranked && !isTurnedBelow(blocks[i:]) {
				all = append(all, r)
			}
		}
		if b.Kind != markdown.Code {
			all = append(all, chains(b)...)
		}
	}
	return all
}

func rankedList(list, before []markdown.Block) (Ranking, bool) {
	first := list[0]
	lead, isCurrent := leadIn(before, first)
	column := slices.IndexFunc(first.Header, func(h string) bool { return rankHeaders[strings.ToLower(firstWord(h))] })
	isNumbered := first.Ordered && rankCue().MatchString(lead) && !strings.Contains(lead, "steps")
	if !isCurrent || column < 0 && !isNumbered && !strongCue().MatchString(lead) {
		return Ranking{}, false
	}
	reversed, known := direction(lead)
	if column >= 0 {
		list = slices.Clone(list)
		slices.SortStableFunc(list, func(a, b markdown.Block) int {
			return cmp.Compare(english.QuantityIn(a.Cells[column]).Number, english.QuantityIn(b.Cells[column]).Number)
		})
	}
	// The ends may say it themselves: "1 (highest)".
	top, bottom := endLabel(list[0], column), endLabel(list[len(list)-1], column)
	switch {
	case strings.Contains(top, "highest") || strings.Contains(bottom, "lowest"):
		reversed = false
	case strings.Contains(top, "lowest") || strings.Contains(bottom, "highest"):
		reversed = true
	case !known, column >= 0 && !highestFirst().MatchString(lead): // a larger number may win or lose
		return Ranking{}, false
	}
	r := Ranking{Block: first}
	var labels []string
	for i, b := range list {
		g := rungFor(b, column)
		r.Rungs, labels = append(r.Rungs, g), append(labels, fmt.Sprintf("%d. %s", i+1, g.Label))
	}
	r.Passage = Sentence{strings.Join(labels, " "), first.Line}
	if reversed {
		slices.Reverse(r.Rungs)
	}
	return r, true
}

func endLabel(b markdown.Block, priorityColumn int) string {
	if priorityColumn >= 0 {
		return strings.ToLower(b.Cells[priorityColumn])
	}
	if remarks := english.Remarks(b.Text); len(remarks) > 0 {
		return strings.ToLower(remarks[0].Text)
	}
	return ""
}

func rungFor(b markdown.Block, priorityColumn int) Rung {
	var now []string
	for _, s := range Sentences(b) {
		now = append(now, english.Current(s.Text))
	}
	if slices.ContainsFunc(english.Remarks(b.Text), func(r english.Remark) bool { return retires(r.Text, "") }) {
		return Rung{}
	}
	g := Rung{Label: b.Label, Text: strings.Join(now, " ")}
	switch {
	case len(b.Cells) > 1 && (priorityColumn == 0 || english.TypeOf(b.Cells[0]) == english.Number):
		g.Label = b.Cells[1]
	case b.Kind == markdown.Row:
		g.Label = b.Cells[0]
	case g.Label == "" && len(now) > 0:
		g.Label, _ = english.Cut(now[0], ": ", ", ")
	}
	return g
}

// chains reads "a > b > c", "a, then b, then c" and "in this order: a, b, c".
func chains(b markdown.Block) []Ranking {
	if !mayChain(b.Text) {
		return nil
	}
	var all []Ranking
	for _, s := range Sentences(b) {
		clauses := []string{s.Text}
		if strings.Count(s.Text, " > ") > 1 {
			clauses = english.Clauses(s.Text) // a sentence can hold several such chains
		}
		for _, clause := range clauses {
			if !mayChain(clause) {
				continue
			}
			text := english.Current(clause)
			isArrowed := strings.Count(text, " > ") > 1 && rankCue().MatchString(b.Text)
			if !isArrowed && !rankCue().MatchString(text) || deniesOrder(text) || !holdsForAll(text) {
				continue
			}
			reversed, known := direction(clause)
			r := Ranking{Rungs: linksOf(text), InProse: !isArrowed, Passage: Sentence{clause, s.Line}, Block: b}
			if reversed {
				slices.Reverse(r.Rungs)
			}
			if known && len(r.Rungs) > 1 {
				all = append(all, r)
			}
		}
	}
	return all
}

func mayChain(text string) bool {
	return scan.Contains(text, "order", "highest") || scan.Contains(text, chainLinks...)
}

func linksOf(text string) []Rung {
	first, _ := english.Cut(text, chainLinks...)
	lead := ""
	if colon := strings.LastIndex(first, ": "); colon >= 0 {
		lead, text = text[:colon], text[colon+2:]
	}
	parts := english.Split(text, chainLinks...)
	if len(parts) == 1 && strongCue().MatchString(lead) {
		parts = english.Split(text, ", and finally ", " and finally ", ", and ", ", or ", ", ")
		if strings.Count(parts[0].Text, " ") > 1 && beats().MatchString(parts[0].Text) {
			return nil // "in this order: they override a, b and c"
		}
	}
	last, rest := english.Cut(parts[len(parts)-1].Text, ", ")
	if parts[len(parts)-1].Text = last; beats().MatchString(rest) && !strings.Contains(rest, "first") {
		return nil // what follows says who wins, in some other way
	}
	var rungs []Rung
	for _, part := range parts {
		rungs = append(rungs, Rung{part.Text, part.Text})
	}
	return rungs
}
