package rank

import "slices"

var systemNames = map[string]string{"windows": "Windows", "darwin": "macOS", "linux": "Linux"}

// compareConfiguration finds the areas that the setup has, and each entry's closest piece of configuration.
// A passage costs only the entries that share a term with it, so the work grows linearly with the setup.
func (r *Ranking) compareConfiguration(mine Mine) {
	areas, passages := newAreas(), configuration(mine.Setup)
	areas.configure("terminal, " + systemNames[mine.OS])
	for _, p := range passages {
		if !p.isFreeText {
			r.Configured++
			areas.configure(p.text)
		}
	}
	byTerm := make(map[term][]int, len(r.having))
	for i, c := range r.candidates {
		c.scope = areas.scopeOf(c.terms[:c.headTerms], c.label)
		if c.feature.isConfigured() {
			c.shared = featureWeight // the entry and the setup may have different words for one feature
		}
		for _, t := range c.terms {
			byTerm[t] = append(byTerm[t], i)
		}
	}
	sums := make([]float64, len(r.candidates))
	for _, p := range passages {
		terms := termsOf(p.text)
		for _, t := range terms {
			weight := r.weight(t)
			for _, i := range byTerm[t] {
				sums[i] += weight
			}
		}
		features := areas.in(terms)
		for i, sum := range sums {
			if sum == 0 {
				continue
			}
			c := r.candidates[i]
			if c.feature.isConfigured() && slices.Contains(features, c.feature) {
				sum += featureWeight
			}
			if sum > c.shared {
				c.shared, c.closest = sum, p
			}
		}
		clear(sums)
	}
}
