package rank

import (
	"slices"
	"strings"

	"reverify/reports"
)

// Scores are in the unit of rarity.
const (
	featureWeight = 6
	nearScore     = 7
	closeScore    = 14
)

// judge scores the entry, and leaves it Far unless there is a name, a line or a feature to show for the score.
func (c *candidate) judge() {
	if c.score += c.shared; c.named != nil {
		c.score += c.named.weight()
	}
	c.score *= c.likelihood()
	isSpecific := c.named != nil && c.named.isSpecific() && !c.isForeign && !c.isElsewhere
	switch {
	case c.Nearness >= Leading:
	case c.score >= closeScore, isSpecific && !c.isFix():
		c.Nearness = Close
	case c.score >= nearScore, isSpecific:
		c.Nearness = Near
	}
	if c.Nearness != Far && c.Why == "" && !c.account() {
		c.Nearness = Far
	}
}

// likelihood is 1 for a plain change.
func (c *candidate) likelihood() float64 {
	likelihood := 1.0
	for _, sign := range []struct {
		holds  bool
		factor float64
	}{
		{c.IsBreaking, 1.4},
		{len(c.newNames) > 0, 1.4},
		{c.isAboutOthers, 0.7},
		{c.kind == fixThatChanges, 0.65},
		{c.kind == fix, 0.55},
		{c.feature != nil && !c.feature.isConfigured(), 0.5},
		{c.isElsewhere, 0.5},
		{c.isForeign, 0.1},
	} {
		if sign.holds {
			likelihood *= sign.factor
		}
	}
	return likelihood
}

// account says why the entry is listed, and reports whether there is a reason. A line is really related only if the
// entry has its name, or says in plain words a pair of its words.
func (c *candidate) account() bool {
	if c.named != nil && (c.Nearness >= Leading || c.named.isSpecific() || c.named.isTelling()) {
		c.Name, c.Why, c.Places = c.named.Name, "it names `"+c.named.Name+"`, "+c.named.Why, c.named.Places
		return true
	}
	switch pair := c.sharedPair(); {
	case pair != "":
		c.Why, c.Places = `it shares "`+pair+`" with `+c.closest.what, []reports.Place{c.closest.place}
	case c.feature.isConfigured():
		c.Why, c.Feature = "it is about "+c.feature.name+", which you configure", c.feature.name
	case c.Nearness == Close || c.IsBreaking:
		c.Why, c.Feature = "it has words in common with your configuration", "other things"
	}
	return c.Why != ""
}

// sharedPair leaves out a pair that is only a fragment of a longer name, or has a filler between its words.
func (c *candidate) sharedPair() string {
	theirs := termsOf(c.closest.text)
	for t, words := range spelledTerms(c.body) {
		if slices.Contains(theirs, t) && strings.Count(words, " ") == 1 && !strings.ContainsAny(words, "`:\"<") {
			return words
		}
	}
	return ""
}
