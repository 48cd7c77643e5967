package rank

import "math"

// index finds, for each due entry, the closest of the passages that it is shown.
// A passage costs only the entries that share a term with it, so the work grows linearly with the setup.
type index struct {
	// entriesWith has the entries of each term, and weights what sharing it is worth.
	entriesWith [][]int32
	weights     []float32
	closest     []match
	passages    int

	shared  []float32
	touched []int32
}

// match is the weight of the terms that an entry shares with a passage.
type match struct {
	weight  float32
	passage passage
}

// typicalPassage is the number of terms above which a passage's weight is thinned, as a long one shares more by chance.
const typicalPassage = 20

// newIndex leaves out the terms that are less rare than minRarity.
func newIndex(v *vocabulary, entries []*candidate, minRarity float64) *index {
	x := &index{
		entriesWith: make([][]int32, len(v.terms)), weights: make([]float32, len(v.terms)),
		closest: make([]match, len(entries)), shared: make([]float32, len(entries)),
	}
	room := 0
	for t := firstTerm; int(t) < len(v.terms); t++ {
		if v.terms[t].entries > 0 && v.rarity(t) >= minRarity {
			x.weights[t] = float32(v.weight(t))
			room += int(v.terms[t].entries)
		}
	}
	all := make([]int32, room)
	for i := range entries {
		for _, t := range entries[i].terms {
			if x.weights[t] == 0 {
				continue
			}
			if x.entriesWith[t] == nil {
				size := v.terms[t].entries
				x.entriesWith[t], all = all[:0:size], all[size:]
			}
			x.entriesWith[t] = append(x.entriesWith[t], int32(i))
		}
	}
	return x
}

func (x *index) show(p passage, terms []term) {
	x.passages++
	for _, t := range terms {
		weight := x.weights[t]
		for _, entry := range x.entriesWith[t] {
			if x.shared[entry] == 0 {
				x.touched = append(x.touched, entry)
			}
			x.shared[entry] += weight
		}
	}
	thinning := float32(1 / math.Sqrt(max(1, float64(len(terms))/typicalPassage)))
	for _, entry := range x.touched {
		if weight := x.shared[entry] * thinning; weight > x.closest[entry].weight {
			x.closest[entry] = match{weight, p}
		}
		x.shared[entry] = 0
	}
	x.touched = x.touched[:0]
}

// chance is the weight that the closest of so many passages has for an entry that none is about.
func (x *index) chance() float64 { return math.Log(float64(x.passages+1)) / 2 }
