package rank

// Scores are in the unit of rarity. docs/release-notes.md says how the numbers were chosen.
const (
	// featureWeight is for an entry about a feature that the setup configures.
	featureWeight = 6
	nearScore     = 7
	closeScore    = 14
)

// judge scores the entry: what it shares with the setup, times how likely such an entry is to call for an edit.
func (c *candidate) judge() {
	// Most prose is about the user's own work, so it can at most double what the rest shows.
	c.score = (c.firm() + min(c.firm(), c.prose.weight/2)) * c.likelihood()
	if c.feature != nil && c.feature.reliance == lacks {
		c.score /= 2
	}
	if c.named != nil && c.named.IsWatched {
		c.score += closeScore
	}
	isSpecific := c.named != nil && c.named.isSpecific() && !c.isForeign && !c.isElsewhere
	c.IsDirect = isSpecific && (!c.named.isClaimed || !c.isFix()) || c.named != nil && c.named.IsWatched
	switch {
	case c.Nearness == Leading:
	case c.score >= closeScore, c.IsDirect:
		c.Nearness = Close
	case c.score >= nearScore, isSpecific:
		c.Nearness = Near
	}
}

// firm is what the entry shares with the setup, prose aside.
func (c *candidate) firm() float64 {
	if c.named == nil {
		return c.config.weight
	}
	return c.config.weight + c.named.weight()
}

func (c *candidate) canBeNear() bool { return 2*c.firm()*c.likelihood() >= nearScore }

// likelihood is 1 for a plain change.
func (c *candidate) likelihood() float64 {
	likelihood := 1.0
	for _, sign := range []struct {
		holds  bool
		factor float64
	}{
		{c.kind == fix, 0.55},
		{c.kind == fixThatChanges, 0.65},
		{c.isLooks && !c.isFix(), 0.7},
		{c.isAboutOthers, 0.7},
		{c.isElsewhere, 0.5},
		{c.isForeign, 0.1},
		{len(c.newNames) > 0, 1.4},
		{c.feature.isConfigured() && c.needsAction(), 1.6},
	} {
		if sign.holds {
			likelihood *= sign.factor
		}
	}
	return likelihood
}
