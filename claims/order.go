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

var orderKind = kind{
	required: []string{"items"},
	optional: []string{"complete"},
	byDocs: func(k *Checker, c Claim) verdict {
		return k.Docs.search(c, readOrder, "no list, table or sentence could be read that ranks "+strings.Join(c.Items, ", "))
	},
}

func readOrder(c Claim, p *docpage.Page) []reading {
	var found []reading
	for _, ranking := range p.Rankings() {
		if r, ranks := compareRanking(ranking, c.Items, c.Complete); ranks && docpage.InSection(ranking.Block, c.Section) {
			found = append(found, r)
		}
	}
	if len(found) > 0 {
		return found
	}
	return readPairs(c, p)
}

// compareRanking is false when the ranking does not have each item on a rung of its own.
func compareRanking(ranking docpage.Ranking, items []string, complete bool) (reading, bool) {
	positions := make([]int, len(items))
	for i, item := range items {
		positions[i] = rungOf(ranking.Rungs, item)
		if positions[i] < 0 || slices.Contains(positions[:i], positions[i]) {
			return reading{}, false
		}
	}
	var actual []string
	for position, rung := range ranking.Rungs {
		if i := slices.Index(positions, position); i >= 0 {
			actual = append(actual, items[i])
		} else if complete {
			actual = append(actual, markdown.Plain(rung.Label))
		}
	}
	r := reading{got: reports.List(actual), passage: ranking.Passage, weight: inEntry, isProse: ranking.InProse}
	r.status, r.message = compareOrders("the docs rank", items, actual)
	if ranking.Conditional {
		r.status, r.message = reports.Review, "the docs rank "+strings.Join(actual, " > ")+" only under a condition"
	}
	return r, true
}

func compareOrders(subject string, claimed, actual []string) (reports.Status, string) {
	message := subject + " " + strings.Join(actual, " > ")
	if slices.Equal(claimed, actual) {
		return reports.Pass, message
	}
	return reports.Fail, fmt.Sprintf("%s, not %s", message, strings.Join(claimed, " > "))
}

// rungOf returns the one rung that item picks out, by its label if it can, or -1.
func rungOf(rungs []docpage.Rung, item string) int {
	for _, picks := range []func(docpage.Rung) bool{
		func(g docpage.Rung) bool { return english.Fold(g.Label) == english.Fold(item) },
		func(g docpage.Rung) bool { return english.HasPhrase(g.Label, item) },
		func(g docpage.Rung) bool { return english.HasPhrase(g.Text, item) },
		// "plugin" picks out "Plugin-provided servers", but no part of a name in code.
		func(g docpage.Rung) bool {
			return english.IsPlainWord(item) && strings.HasPrefix(strings.ToLower(g.Label), strings.ToLower(item)+"-")
		},
	} {
		if first := slices.IndexFunc(rungs, picks); first >= 0 {
			if slices.ContainsFunc(rungs[first+1:], picks) {
				return -1
			}
			return first
		}
	}
	return -1
}

// readPairs needs a precedence sentence for each neighbouring pair. Such sentences never show that there are no more.
func readPairs(c Claim, p *docpage.Page) []reading {
	var pairs []docpage.Ranking
	for _, item := range c.Items {
		for _, b := range p.BlocksWith(english.Fold(item), c.Section) {
			pairs = append(pairs, docpage.Precedences(b)...)
		}
	}
	slices.SortStableFunc(pairs, func(a, b docpage.Ranking) int { return a.Block.Line - b.Block.Line })
	var agreeing, contrary []reading
	links := 0
	for i, winner := range c.Items {
		for distance, loser := range c.Items[i+1:] {
			passes, others := comparePairs(pairs, winner, loser)
			agreeing, contrary = append(agreeing, passes...), append(contrary, others...)
			if distance == 0 && len(passes) > 0 {
				links++
			}
		}
	}
	if links < len(c.Items)-1 {
		for i := range contrary {
			if len(c.Items) > 2 { // a sentence with only two of the items may be about something else
				contrary[i].status = reports.Review
			}
		}
		return contrary
	}
	r := agreeing[0]
	r.got, r.message = reports.List(c.Items), "the docs rank "+strings.Join(c.Items, " > ")
	if c.Complete && len(c.Items) > 2 {
		r.status, r.message = reports.Review, r.message+", in sentences that do not say whether there are more"
	}
	return append([]reading{r}, contrary...)
}

// comparePairs lets a sentence with a condition count only where no other confirms the pair.
func comparePairs(pairs []docpage.Ranking, winner, loser string) (passes, others []reading) {
	for _, pair := range pairs {
		r, ranks := compareRanking(pair, []string{winner, loser}, false)
		r.weight = inProse
		if ranks && r.status == reports.Pass {
			passes = append(passes, r)
		} else if ranks {
			others = append(others, r)
		}
	}
	if len(passes) > 0 {
		others = slices.DeleteFunc(others, func(r reading) bool { return r.got.String() == passes[0].got.String() })
	}
	return passes, others
}
