package rank

import (
	"math"
	"path"
	"slices"
	"strings"

	"reverify/internal/setup"
)

// The weights. They are in the unit of rarity, and docs/release-notes.md says how they were chosen.
const (
	// featureWeight is for an entry about a feature that the setup configures.
	featureWeight = 6
	// typicalEntry is the weight of an entry's own terms, above which what it shares is thinned.
	typicalEntry = 40

	nearScore  = 9
	closeScore = 12
)

// readNames sorts an entry's names into the user's, the new and the others.
func (c *candidate) readNames(names *names, isOurs func(name string) bool) {
	hasMine := false
	for m := range mentions(c.body) {
		mine, inHead := names.find(m), m.start < len(c.head)
		isNew := names.histories[m.name].first == c.Release
		if inHead {
			c.headNames = append(c.headNames, m.name)
		}
		if inHead && isNew || c.removes(m) {
			c.bringsOrRemoves = append(c.bringsOrRemoves, m.name)
		}
		switch {
		case mine != nil:
			hasMine = hasMine || inHead
			c.consider(mine, m)
		case !isNew:
			c.isAboutOthers = c.isAboutOthers || inHead && m.inCode && !isOurs(m.name)
		case m.inCode && isOptionName(m.name) && (c.kind == addition || !inHead && c.kind != removal):
			c.newNames = append(c.newNames, m.name)
		}
		if isNew && strings.HasPrefix(m.name, "claude-") && c.label == "" && c.Nearness != Leading {
			if family := c.announcedFamily(); family != "" {
				c.Nearness, c.Subject, c.Why = Leading, family, "it announces a new model"
				c.Places = names.placesOf(family)
			}
		}
	}
	c.isAboutOthers = c.isAboutOthers && !hasMine
	if phrase := names.phraseIn(c.Text); phrase != nil && (phrase.IsWatched || c.named == nil) && c.Nearness != Leading {
		c.named = phrase
	}
}

// consider keeps the most telling of the user's names, and lets the entry lead if it takes one away.
func (c *candidate) consider(mine *named, m mention) {
	movesOption := isOption(mine.role) && isCoined(m.name) && !c.isElsewhere && c.movesDefault()
	movesModel := mine.role == setup.Model && m.start < len(c.head) && c.movesModel()
	switch {
	case c.Nearness == Leading:
	case !c.isForeign && c.removes(m) && (mine.isBinding || mine.role != setup.Model):
		c.named, c.Nearness, c.Subject = mine, Leading, mine.Name
	case !c.isForeign && (mine.isBinding && movesOption || movesModel):
		c.named, c.Nearness = mine, Leading
	case c.named == nil || mine.weight() > c.named.weight():
		c.named = mine
	}
}

// isOptionName reports whether a name has the shape of a key, variable, field or flag.
func isOptionName(name string) bool {
	isFile := slices.Contains([]string{".json", ".md", ".js", ".ts", ".yaml", ".sh", ".exe"}, path.Ext(name))
	return isCoined(name) && !isFile && !strings.Contains(name, "/") && len(name) > len("-x")
}

// judge scores the entry: what it shares with the setup, times how likely such an entry is to call for an edit.
func (c *candidate) judge(v *vocabulary) {
	own := 0.0
	for _, t := range c.terms {
		own += v.weight(t)
	}
	shared := (float64(c.config.weight) + float64(c.prose.weight)/2) / math.Sqrt(max(own/typicalEntry, 1))
	if c.feature != nil && c.feature.reliance == configured {
		shared += featureWeight
	}
	if c.named != nil {
		shared += c.named.weight()
	}
	c.score = shared * c.likelihood()
	isWatched := c.named != nil && c.named.IsWatched
	if isWatched {
		c.score += closeScore
	}
	isSpecific := c.named != nil && c.named.isSpecific() && !c.isForeign && !c.isElsewhere
	switch {
	case c.Nearness == Leading:
	case c.score >= closeScore, isSpecific && !(c.named.isClaimed && c.isFix()):
		c.Nearness = Close
	case c.score >= nearScore, isSpecific:
		c.Nearness = Near
	default:
		return
	}
	c.account(v)
}

// likelihood is 1 for a change to something that the setup may have.
func (c *candidate) likelihood() float64 {
	likelihood := 1.0
	for _, sign := range []struct {
		holds  bool
		factor float64
	}{
		{c.kind == fix, .55},
		{c.kind == fixThatChanges, .8},
		{c.isLooks && !c.isFix(), .7},
		{c.isForeign, .1},
		{c.isElsewhere, .5},
		{c.feature != nil && c.feature.reliance == lacks, .5},
		{c.isAboutOthers, .7},
		{len(c.newNames) > 0, 1.4},
	} {
		if sign.holds {
			likelihood *= sign.factor
		}
	}
	return likelihood
}
