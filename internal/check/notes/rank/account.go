package rank

import (
	"cmp"
	"slices"
	"strings"

	"reverify/reports"
)

// account says why the entry is listed, and finds the lines that are closest to it.
func (c *candidate) account(v *vocabulary) {
	closest, other := c.config, c.prose
	if other.weight > closest.weight {
		closest, other = other, closest
	}
	switch {
	case c.Why != "":
	case c.named != nil && (c.Nearness == Leading || c.named.isSpecific() || c.named.isTelling()):
		c.Name, c.Why, c.Places = c.named.Name, "it names `"+c.named.Name+"`, "+c.named.Why, c.named.Places
	default:
		c.Why, c.Places = "it is near "+closest.passage.what, []reports.Place{closest.passage.place}
		if words := c.sharedWords(v, closest.passage); words != "" {
			c.Why = "it shares " + words + " with " + closest.passage.what
		}
		if other.weight >= closest.weight/2 && other.passage.place != closest.passage.place {
			c.Places = append(c.Places, other.passage.place)
		}
	}
}

// wordsQuoted is how many shared words or pairs a message gives.
const wordsQuoted = 2

// sharedWords quotes, as the entry spells them, the most telling words that it shares with a passage.
func (c *candidate) sharedWords(v *vocabulary, p passage) string {
	theirs := v.termsOf(nil, p.text)
	var shared []occurrence
	for o := range v.scan(c.body) {
		words := c.body[o.start:o.end]
		if slices.Contains(theirs, o.term) && strings.Count(words, " ") <= 1 && !strings.ContainsAny(words, "`:\"") {
			shared = append(shared, o)
		}
	}
	slices.SortStableFunc(shared, func(a, b occurrence) int {
		return cmp.Or(cmp.Compare(v.rarity(b.term), v.rarity(a.term)), (b.end-b.start)-(a.end-a.start))
	})
	var quoted []string
	var said []term
	for _, o := range shared {
		var terms []term
		for _, part := range shared {
			if part.start >= o.start && part.end <= o.end {
				terms = append(terms, part.term)
			}
		}
		isRepeat := slices.ContainsFunc(terms, func(t term) bool { return slices.Contains(said, t) })
		if len(quoted) < wordsQuoted && !isRepeat {
			quoted, said = append(quoted, `"`+c.body[o.start:o.end]+`"`), append(said, terms...)
		}
	}
	return strings.Join(quoted, ", ")
}
