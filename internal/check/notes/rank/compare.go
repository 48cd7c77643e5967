package rank

import (
	"slices"
)

var systemNames = map[string]string{"windows": "Windows", "darwin": "macOS", "linux": "Linux"}

// compareConfiguration finds the areas that the setup has, and each entry's closest piece of configuration.
func (r *Ranking) compareConfiguration(mine Mine) {
	v := r.vocabulary
	terms := v.termsOf(nil, "terminal, "+systemNames[mine.OS])
	found := r.areas.note(nil, terms, configured, passage{})
	for _, c := range r.candidates {
		c.feature = r.areas.scopeOf(c.terms[:c.headTerms]).feature
	}
	x := newIndex(v, r.candidates, 0)
	for _, p := range configuration(mine.Setup) {
		how := configured
		if p.isFreeText {
			how = mentioned
		}
		terms = v.termsOf(terms[:0], p.text)
		found = r.areas.note(found[:0], terms, how, p)
		x.show(p, terms, found)
	}
	for i, c := range r.candidates {
		c.scope = r.areas.scopeOf(c.terms[:c.headTerms])
		c.isForeign = r.areas.isForeign(c.label, v.termsOf(terms[:0], c.label))
		c.config = x.closest(i)
		// The entry and the setup may have different words for one feature.
		if c.feature.isConfigured() && c.config.weight < featureWeight {
			c.config = match{featureWeight, c.feature.first}
		}
	}
}

// commonRarity is that of one entry in 30. Prose shares so common a word with the notes by chance.
const commonRarity = 3.4

// compareProse finds the closest sentence for each entry that one could bring near.
func (r *Ranking) compareProse(mine Mine) {
	hopeful := slices.DeleteFunc(slices.Clone(r.candidates), func(c *candidate) bool { return !c.canBeNear() })
	x := newIndex(r.vocabulary, hopeful, commonRarity)
	var terms []term
	var found []*area
	for _, p := range slices.Concat(descriptions(mine), prose(mine.Setup)) {
		terms = r.vocabulary.termsOf(terms[:0], p.text)
		found = r.areas.note(found[:0], terms, mentioned, p)
		x.show(p, terms, nil)
	}
	for i, c := range hopeful {
		c.prose = x.closest(i)
		c.prose.weight = max(0, c.prose.weight-x.chance())
	}
}
