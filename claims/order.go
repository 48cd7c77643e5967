package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/reports"
)

func judgeOrder(c Claim, p *page) []finding {
	var found []finding
	for _, r := range p.rankings() {
		if f, ranks := r.against(c.Items, c.Complete); ranks && inSection(r.block, c.Section) {
			found = append(found, f)
		}
	}
	if len(found) > 0 {
		return found
	}
	return judgePairs(c, p)
}

// against is false when the ranking does not have each item on a rung of its own.
func (r ranking) against(items []string, complete bool) (finding, bool) {
	positions := make([]int, len(items))
	for i, item := range items {
		if positions[i] = r.rungOf(item); positions[i] < 0 || slices.Contains(positions[:i], positions[i]) {
			return finding{}, false
		}
	}
	var actual []string
	for position, rung := range r.rungs {
		if i := slices.Index(positions, position); i >= 0 {
			actual = append(actual, items[i])
		} else if complete {
			actual = append(actual, markdown.Plain(rung.label))
		}
	}
	f := finding{got: reports.List(actual), passage: r.passage, weight: inEntry}
	f.status, f.message = compareOrders("the docs rank", items, actual)
	return f, true
}

func compareOrders(subject string, claimed, actual []string) (reports.Status, string) {
	message := subject + " " + strings.Join(actual, " > ")
	if slices.Equal(claimed, actual) {
		return reports.Pass, message
	}
	return reports.Fail, fmt.Sprintf("%s, not %s", message, strings.Join(claimed, " > "))
}

// rungOf returns the one rung that item picks out, by its label if it can, or -1.
func (r ranking) rungOf(item string) int {
	for _, picks := range []func(rung) bool{
		func(g rung) bool { return fold(g.label) == fold(item) },
		func(g rung) bool { return hasPhrase(g.label, item) },
		func(g rung) bool { return hasPhrase(g.text, item) },
	} {
		if first := slices.IndexFunc(r.rungs, picks); first >= 0 {
			if slices.ContainsFunc(r.rungs[first+1:], picks) {
				return -1
			}
			return first
		}
	}
	return -1
}

// judgePairs needs a precedence sentence for each neighbouring pair. Such sentences never show that an order is complete.
func judgePairs(c Claim, p *page) []finding {
	var pairs []ranking
	for i, b := range p.blocks() {
		if inSection(b, c.Section) && slices.ContainsFunc(c.Items, func(item string) bool { return strings.Contains(p.folded().block(i), fold(item)) }) {
			pairs = append(pairs, precedencePairs(b)...)
		}
	}
	var agreeing, contrary []finding
	confirmed := 0
	for i, winner := range c.Items {
		for j, loser := range c.Items[i+1:] {
			before := len(agreeing)
			for _, pair := range pairs {
				f, ranks := pair.against([]string{winner, loser}, false)
				if f.weight = inProse; ranks && f.status == reports.Pass {
					agreeing = append(agreeing, f)
				} else if ranks {
					contrary = append(contrary, f)
				}
			}
			if j == 0 && len(agreeing) > before {
				confirmed++
			}
		}
	}
	if confirmed < len(c.Items)-1 {
		for i := range contrary {
			if len(c.Items) > 2 { // a sentence with only two of the items may be about something else
				contrary[i].status = reports.Review
			}
		}
		return contrary
	}
	agreeing[0].got, agreeing[0].message = reports.List(c.Items), "the docs rank "+strings.Join(c.Items, " > ")
	if c.Complete && len(c.Items) > 2 {
		agreeing[0].status, agreeing[0].message = reports.Review, agreeing[0].message+", in sentences that do not say whether there are more"
	}
	return append(agreeing[:1], contrary...)
}
