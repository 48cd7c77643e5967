package docpage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/claims/internal/english"
	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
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
	rankCue = lazy.Regexp(`(?i)\b(?:order|precedence|overrides?|priority|priorities|hierarchy|highest|lowest|` +
		`first (?:match|of|one|that|available|source)|wins|evaluated|resolv(?:es|ed)|checks?)\b`)
	strongCue = lazy.Regexp(`(?i)\b(?:order of (?:precedence|priority)|(?:precedence|priority) order|in this order|` +
		`highest to lowest|lowest to highest|highest (?:\w+ )?first)\b`)
	lowestFirst = lazy.Regexp(`(?i)\b(?:(?:lowest|weakest)(?: \w+)? (?:to (?:highest|strongest)|first)|` +
		`(?:increasing|ascending) (?:order of )?(?:precedence|priority)|later \w*\s?(?:overrid|win|take)|` +
		`last (?:\w+ ){0,2}wins|(?:least|broadest)\b.{0,20} to most)`)
	highestFirst = lazy.Regexp(`(?i)\b(?:highest|strongest|most)\b.{0,20}\b(?:to (?:lowest|weakest|least)|first)\b`)

	rankHeaders = english.NewWordSet("priority precedence rank order")
	// turningWords may turn an order round. Outside a known form, they leave its direction unread.
	turningWords = english.NewWordSet(`last lowest weakest least ascending increasing reverse reversed bottom previous
		preceding subsequent alphabetical alphabetically arbitrary random`)
	chainLinks = []string{" > ", " → ", " -> ", ", and then ", " and then ", ", then ", " then ", ", followed by "}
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
			if r, ranked := rankedList(list, blocks[:i]); ranked {
				all = append(all, r)
			}
		}
		if b.Kind != markdown.Code {
			all = append(all, chains(b)...)
		}
	}
	return all
}

// leadIn returns the heading and the paragraph that introduce a list or a table. It is not current if they date it.
func leadIn(before []markdown.Block, first markdown.Block) (lead string, isCurrent bool) {
	if first.Kind == markdown.Row && len(before) > 0 {
		before = before[:len(before)-1] // the header
	}
	if len(before) == 0 {
		return "", true
	}
	var now []string
	if len(first.Section) > 0 {
		now = append(now, first.Section[len(first.Section)-1]+".")
	}
	isCurrent = true
	for _, s := range sentence.Split(before[len(before)-1].Text) {
		current := english.Current(s)
		now = append(now, current)
		isCurrent = !strings.HasSuffix(s, ":") || current != "" && !deniesOrder(s)
	}
	return strings.Join(now, " "), isCurrent
}

// deniesOrder is true of "in no particular order" and "no longer in this order".
func deniesOrder(text string) bool {
	return strings.Contains(text, "any order") || slices.ContainsFunc(english.Cues(text, refusals), func(c english.Cue) bool {
		denied, _ := english.Cut(text[c.End:], ", ", "; ")
		return rankCue().MatchString(denied) && !rankCue().MatchString(text[:c.Start])
	})
}

// direction reads which end of an order wins, and is not known if the words may turn it round in some other way.
func direction(lead string) (reversed, known bool) {
	if lowestFirst().MatchString(lead) {
		return true, true
	}
	turns := slices.ContainsFunc(english.Grammar(lead), func(t english.Token) bool { return turningWords[t.Text] })
	return false, !turns || highestFirst().MatchString(lead)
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
			x, _ := english.LeadingQuantity(english.Tokenize(a.Cells[column]))
			y, _ := english.LeadingQuantity(english.Tokenize(b.Cells[column]))
			return cmp.Compare(x.Number, y.Number)
		})
	}
	// The ends may say it themselves: "1 (highest)".
	top, bottom := endLabel(list[0], column), endLabel(list[len(list)-1], column)
	switch {
	case strings.Contains(top, "highest") || strings.Contains(bottom, "lowest"):
		reversed = false
	case strings.Contains(top, "lowest") || strings.Contains(bottom, "highest"):
		reversed = true
	case !known:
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
			if !isArrowed && !rankCue().MatchString(text) || deniesOrder(text) {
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
	has := func(link string) bool { return strings.Contains(text, link) }
	return has("order") || has("highest") || slices.ContainsFunc(chainLinks, has)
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
	last := &parts[len(parts)-1]
	last.Text, _ = english.Cut(last.Text, ", ")
	var rungs []Rung
	for _, part := range parts {
		rungs = append(rungs, Rung{part.Text, part.Text})
	}
	return rungs
}
