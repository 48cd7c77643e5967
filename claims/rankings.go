package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

// ranking is a list, a table or a sentence that puts things in order, winner first.
type ranking struct {
	rungs   []rung
	passage sentence
	block   markdown.Block
}

type rung struct{ label, text string }

var (
	rankCue     = lazy.Regexp(`(?i)\b(?:order|precedence|overrides?|priority|priorities|hierarchy|highest|lowest|first (?:match|of|one|that|available|source)|wins|evaluated|resolv(?:es|ed)|checks?)\b`)
	strongCue   = lazy.Regexp(`(?i)\b(?:order of (?:precedence|priority)|(?:precedence|priority) order|in this order|highest to lowest|lowest to highest|highest (?:\w+ )?first)\b`)
	lowestFirst = lazy.Regexp(`(?i)\b(?:lowest(?: \w+)? (?:to highest|first)|(?:increasing|ascending) (?:order of )?(?:precedence|priority)|later \w*\s?(?:overrid|win|take)|last (?:\w+ ){0,2}wins|(?:least|broadest)\b.{0,20} to most)`)
	priorityCol = lazy.Regexp(`(?i)^(?:priority|precedence|rank|order)\b`)
	chainLink   = lazy.Regexp(` (?:>|→|->) |,? (?:and )?then |, followed by `)
	listComma   = lazy.Regexp(`,? and finally |, (?:and |or )?`)
)

func listedRankings(blocks []markdown.Block) []ranking {
	var all []ranking
	members := map[int][]markdown.Block{}
	for _, b := range blocks {
		members[b.List] = append(members[b.List], b)
	}
	for i, b := range blocks {
		if list := members[b.List]; b.List != 0 && list[0].Line == b.Line && len(list) > 1 {
			if r, ranked := rankedList(list, leadIn(blocks[:i], b)); ranked {
				all = append(all, r)
			}
		}
		if b.Kind != markdown.Code && (strings.Contains(b.Text, ">") || strings.Contains(b.Text, "→") || strings.Contains(b.Text, "then ") || strings.Contains(b.Text, "order")) {
			all = append(all, chains(b)...)
		}
	}
	return all
}

// leadIn returns the paragraph and the heading that introduce a list or a table.
func leadIn(before []markdown.Block, first markdown.Block) string {
	if first.Kind == markdown.Row && len(before) > 0 {
		before = before[:len(before)-1] // the header
	}
	if len(before) == 0 {
		return ""
	}
	var now []string
	for _, s := range splitSentences(before[len(before)-1].Text) {
		now = append(now, present(s))
	}
	if len(now) > 0 && now[len(now)-1] == "" && strings.HasSuffix(before[len(before)-1].Text, ":") {
		return "" // "Before v2.1.9, the order was:"
	}
	heading := ""
	if len(first.Section) > 0 {
		heading = first.Section[len(first.Section)-1]
	}
	return heading + ". " + strings.Join(now, " ")
}

func rankedList(list []markdown.Block, lead string) (ranking, bool) {
	first := list[0]
	column := slices.IndexFunc(first.Header, priorityCol().MatchString)
	isRanked := column >= 0 || strongCue().MatchString(lead) || first.Ordered && rankCue().MatchString(lead) && !strings.Contains(lead, "steps")
	if !isRanked {
		return ranking{}, false
	}
	reversed := lowestFirst().MatchString(lead)
	if column >= 0 {
		list = slices.Clone(list)
		slices.SortStableFunc(list, func(a, b markdown.Block) int {
			x, _ := leadingQuantity(tokenize(a.Cells[column]))
			y, _ := leadingQuantity(tokenize(b.Cells[column]))
			return int(x.number - y.number)
		})
		top, bottom := strings.ToLower(list[0].Cells[column]), strings.ToLower(list[len(list)-1].Cells[column])
		reversed = strings.Contains(top, "lowest") || strings.Contains(bottom, "highest") || reversed && !strings.Contains(top, "highest")
	}
	r := ranking{block: first}
	var labels []string
	for i, b := range list {
		g := rungFor(b, column)
		r.rungs, labels = append(r.rungs, g), append(labels, fmt.Sprintf("%d. %s", i+1, g.label))
	}
	if r.passage = (sentence{strings.Join(labels, " "), first.Line}); reversed {
		slices.Reverse(r.rungs)
	}
	return r, true
}

func rungFor(b markdown.Block, priorityColumn int) rung {
	var now []string
	for _, s := range sentencesOf(b) {
		now = append(now, present(s.text))
	}
	g := rung{label: b.Label, text: strings.Join(now, " ")}
	switch {
	case b.Kind == markdown.Row && len(b.Cells) > 1 && (priorityColumn == 0 || typeOf(b.Cells[0]) == numberType):
		g.label = b.Cells[1]
	case b.Kind == markdown.Row:
		g.label = b.Cells[0]
	case g.label == "" && len(now) > 0:
		g.label, _, _ = strings.Cut(now[0], ": ")
		g.label, _, _ = strings.Cut(g.label, ", ")
	}
	return g
}

// chains reads "a > b > c", "a, then b, then c" and "in this order: a, b, c".
func chains(b markdown.Block) []ranking {
	var all []ranking
	for _, s := range clausesOf(b) {
		text := present(s.text)
		isChain := strings.Count(text, " > ") > 1 && rankCue().MatchString(b.Text)
		if !isChain && !rankCue().MatchString(text) {
			continue
		}
		end := len(text)
		if link := chainLink().FindStringIndex(text); link != nil {
			end = link[0]
		}
		if colon := strings.LastIndex(text[:end], ": "); colon >= 0 {
			text = text[colon+2:]
		}
		parts := chainLink().Split(text, -1)
		if len(parts) == 1 && len(text) < len(s.text) && strongCue().MatchString(strings.TrimSuffix(s.text, text)) {
			if parts = listComma().Split(text, -1); strings.Count(parts[0], " ") > 1 && beats().MatchString(parts[0]) {
				continue // "in this order: they override a, b and c"
			}
		}
		if len(parts) < 2 {
			continue
		}
		r := ranking{passage: s, block: b}
		parts[len(parts)-1], _, _ = strings.Cut(parts[len(parts)-1], ", ")
		for _, part := range parts {
			r.rungs = append(r.rungs, rung{part, part})
		}
		if lowestFirst().MatchString(s.text) {
			slices.Reverse(r.rungs)
		}
		all = append(all, r)
	}
	return all
}

// clausesOf cuts a sentence that holds several chains at its semicolons.
func clausesOf(b markdown.Block) []sentence {
	var all []sentence
	for _, s := range sentencesOf(b) {
		if strings.Count(s.text, " > ") < 2 {
			all = append(all, s)
			continue
		}
		for clause := range strings.SplitSeq(s.text, "; ") {
			all = append(all, sentence{clause, s.line})
		}
	}
	return all
}
