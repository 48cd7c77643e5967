package rank

import (
	"path"
	"slices"
	"strings"

	"reverify/internal/setup"
)

// naming is what an entry's names tell.
type naming struct {
	// named is the most telling of the user's names in it, or nil.
	named *named
	// isAboutOthers is set if its head has names, and none is the user's.
	isAboutOthers bool
	// headNames has the names in its head, and bringsOrRemoves those of them that come or go with it.
	headNames, bringsOrRemoves []string
	// model is the id of the model that its verb acts on, if there is one.
	model string
	// newNames has the keys, variables, fields and flags that no earlier release names.
	newNames []string
}

// readNames sorts an entry's names into the user's, the new and the others.
func (r *Ranking) readNames(c *candidate, names *names) {
	hasMine := false
	for m := range mentions(c.body) {
		mine, inHead := names.find(m), m.start < len(c.head)
		isNew := names.histories[m.name].first == c.Release
		if inHead {
			c.headNames = append(c.headNames, m.name)
		}
		if strings.HasPrefix(m.name, "claude-") && c.model == "" && c.actsOn(m) {
			c.model = m.name
		}
		if inHead && isNew || c.removes(m) {
			c.bringsOrRemoves = append(c.bringsOrRemoves, m.name)
		}
		switch {
		case mine != nil:
			hasMine = hasMine || inHead
			c.consider(mine, m)
		case !m.inCode:
		case !isNew:
			c.isAboutOthers = c.isAboutOthers || inHead && !r.isOfConfiguredFeature(m.name)
		case !isOptionName(m.name) || c.kind == removal:
		case inHead && c.kind == addition, !inHead && c.offers(m):
			c.newNames = append(c.newNames, m.name)
		}
	}
	c.isAboutOthers = c.isAboutOthers && !hasMine
	phrase := names.phraseIn(c.Text)
	if phrase != nil && (phrase.IsWatched || c.named == nil) && c.Nearness != Leading {
		c.named = phrase
	}
}

// isOfConfiguredFeature holds for a name such as /effort in a setup that sets an effort.
func (r *Ranking) isOfConfiguredFeature(name string) bool {
	return r.areas.scopeOf(r.vocabulary.termsOf(nil, name)).feature.isConfigured()
}

// consider keeps the most telling of the user's names, and lets the entry lead if it takes one away or moves it.
func (c *candidate) consider(mine *named, m mention) {
	isModel := mine.role == setup.Model
	isRemoved := c.removes(m) && (mine.isBinding || !isModel)
	inHead := m.start < len(c.head)
	applies := !c.isElsewhere && (inHead || c.feature == nil || c.feature.isConfigured())
	movesOption := mine.isBinding && isOption(mine.role) && isCoined(m.name) && applies && c.movesDefault()
	movesModel := isModel && inHead && c.movesModel()
	leads := !c.isForeign && (isRemoved || movesOption || movesModel)
	if c.Nearness == Leading || !leads && c.named != nil && mine.weight() <= c.named.weight() {
		return
	}
	c.named, c.Subject = mine, ""
	if leads {
		c.Nearness = Leading
	}
	if isRemoved || movesOption && c.offers(m) || mine.isSpecific() && !isModel && c.actsOn(m) {
		c.Subject = mine.Name
	}
}

// announce lets the entry lead if it is the first on a new model. Its subject is the alias that the model may take.
func (c *candidate) announce(names *names, announced map[string]bool) {
	if c.label != "" || len(c.bringsOrRemoves) == 0 || !strings.HasPrefix(c.bringsOrRemoves[0], "claude-") {
		return
	}
	family := c.announcedFamily()
	if family == "" || announced[c.bringsOrRemoves[0]] {
		return
	}
	announced[c.bringsOrRemoves[0]] = true
	c.Nearness, c.Subject, c.Why = Leading, family, "it announces a new model"
	if alias := names.lookUp(family); alias != nil {
		c.Places = alias.Places
	}
}

// isOptionName reports whether a name has the shape of a key, variable, field or flag.
func isOptionName(name string) bool {
	isFile := slices.Contains([]string{".json", ".md", ".js", ".ts", ".yaml", ".sh", ".exe"}, path.Ext(name))
	return isCoined(name) && !isFile && !strings.Contains(name, "/") && name[0] != '.' && len(name) > len("-x")
}
