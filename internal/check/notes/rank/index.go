package rank

import (
	"math"
	"slices"
)

// index finds, for each of some entries, the closest of the passages that it is shown.
// A passage costs only the entries that share a term with it, so the work grows linearly with the setup.
type index struct {
	byTerm   []posting
	tallies  []tally
	passages []passage
	// touched has the entries that share a term with the passage being shown.
	touched []int32
}

// posting is the entries that have a term, and what sharing it is worth.
type posting struct {
	entries []int32
	weight  float32
}

// tally is one entry's account: what it shares with the passage being shown, and the most with any.
type tally struct {
	shared, most, thinning float32
	closest                int32
	feature                *area
}

// match is the weight of what an entry shares with a passage.
type match struct {
	weight  float64
	passage passage
}

// The usual numbers of terms. A longer text shares more with any other by chance, so what it shares counts for less.
const (
	typicalPassage = 20
	typicalEntry   = 30
)

func thinning(terms []term, typical float64) float32 {
	return float32(1 / math.Sqrt(max(1, float64(len(terms))/typical)))
}

// newIndex leaves out the terms that are less rare than minRarity.
func newIndex(v *vocabulary, entries []*candidate, minRarity float64) *index {
	x := &index{byTerm: make([]posting, len(v.terms)), tallies: make([]tally, len(entries))}
	for i, c := range entries {
		x.tallies[i] = tally{thinning: thinning(c.terms, typicalEntry), feature: c.feature}
		for _, t := range c.terms {
			x.byTerm[t].entries = append(x.byTerm[t].entries, int32(i))
		}
	}
	for t, p := range x.byTerm {
		if p.entries != nil && v.rarity(term(t)) > minRarity {
			x.byTerm[t].weight = float32(v.weight(term(t)))
		} else {
			x.byTerm[t].entries = nil
		}
	}
	return x
}

// show compares a passage with every entry. An entry that is about one of the features is closer by featureWeight.
func (x *index) show(p passage, terms []term, features []*area) {
	for _, t := range terms {
		posted := x.byTerm[t]
		for _, entry := range posted.entries {
			if x.tallies[entry].shared == 0 {
				x.touched = append(x.touched, entry)
			}
			x.tallies[entry].shared += posted.weight
		}
	}
	thinned := thinning(terms, typicalPassage)
	for _, entry := range x.touched {
		account := &x.tallies[entry]
		weight := account.shared * thinned * account.thinning
		if slices.Contains(features, account.feature) {
			weight += featureWeight
		}
		if weight > account.most {
			account.most, account.closest = weight, int32(len(x.passages))
		}
		account.shared = 0
	}
	x.touched, x.passages = x.touched[:0], append(x.passages, p)
}

// closest returns the zero match for an entry that shares nothing with any passage.
func (x *index) closest(entry int) match {
	account := x.tallies[entry]
	if account.most == 0 {
		return match{}
	}
	return match{float64(account.most), x.passages[account.closest]}
}

// chance is the weight that the closest of so many passages has for an entry that none is about.
func (x *index) chance() float64 { return math.Log(float64(len(x.passages)+1)) / 2 }
