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
	if c.Why != "" {
		return
	}
	var places []reports.Place
	switch {
	case c.named != nil && (c.Nearness == Leading || c.named.isSpecific() || c.named.weight() >= float64(closest.weight)/3):
		c.Name, c.Why = c.named.Name, "it names `"+c.named.Name+"`, "+c.named.Why
		places = c.named.Places
	case closest.weight > 0:
		c.Why = "it shares " + c.sharedWords(v, closest.passage) + " with " + closest.passage.what
		places = []reports.Place{closest.passage.place}
		if other.weight >= closest.weight/2 {
			places = append(places, other.passage.place)
		}
	}
	c.Places = places
}

// wordsQuoted is how many shared words or pairs a message gives.
const wordsQuoted = 3

// sharedWords quotes, as the entry spells them, the most telling words that it shares with a passage.
func (c *candidate) sharedWords(v *vocabulary, p passage) string {
	theirs := v.termsOf(nil, p.text, false)
	var shared []occurrence
	for o := range v.scan(c.body, false) {
		if o.term != unknown && slices.Contains(theirs, o.term) {
			shared = append(shared, o)
		}
	}
	slices.SortStableFunc(shared, func(a, b occurrence) int { return cmp.Compare(v.rarity(b.term), v.rarity(a.term)) })
	var quoted []string
	for _, o := range shared {
		words := strings.ToLower(c.body[o.start:o.end])
		if len(quoted) < wordsQuoted && !strings.Contains(strings.Join(quoted, " "), words) {
			quoted = append(quoted, `"`+words+`"`)
		}
	}
	return strings.Join(quoted, ", ")
}
