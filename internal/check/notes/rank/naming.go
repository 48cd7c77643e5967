package rank

import (
	"path"
	"slices"
	"strings"

	"reverify/internal/names"
	"reverify/internal/setup"
)

// naming is what an entry's names tell.
type naming struct {
	// named is the most telling of the user's names in it, or nil.
	named *named
	// isAboutOthers is set if its head has names, and none is the user's.
	isAboutOthers bool
	// bringsOrRemoves has the names in its head that come or go with it.
	bringsOrRemoves []string
	// newNames has the keys, variables, fields and flags that no earlier release names.
	newNames []string
}

// readNames sorts an entry's names into the user's, the new and the others.
func (c *candidate) readNames(own *ownNames) {
	hasMine := false
	for m := range mentions(c.body) {
		mine, inHead := own.find(m), m.start < len(c.head)
		isNew := own.histories[m.name].first == c.Release
		if inHead && isNew || c.removes(m) {
			c.bringsOrRemoves = append(c.bringsOrRemoves, m.name)
		}
		if model, isModel := names.ParseModel(m.name); isModel && isNew && c.announces(m) {
			c.Nearness, c.Subject, c.Why, c.Feature = Leading, model.Family, "it announces a new model", "models"
			c.score = 2 * closeScore
		}
		switch {
		case mine != nil:
			hasMine = hasMine || inHead
			c.consider(mine, m)
		case !m.inCode:
		case !isNew:
			c.isAboutOthers = c.isAboutOthers || inHead
		case !isOptionName(m.name) || c.kind == removal:
		case inHead && c.kind == addition, !inHead && c.offers(m):
			c.newNames = append(c.newNames, m.name)
		}
	}
	c.isAboutOthers = c.isAboutOthers && !hasMine
	if c.IsBreaking && !c.isForeign && !c.isElsewhere && c.Nearness != Finding {
		if line := quotedIn(c.head, own.setup); line != nil {
			c.named, c.Nearness, c.Subject, c.Why, c.Feature = line, Finding, line.Name, "", ""
		}
	}
	switch phrase := own.phraseIn(c.Text); {
	case phrase == nil || c.Nearness == Finding:
	case phrase.IsWatched, phrase.IsOverridden && !c.isFix():
		c.named, c.Nearness, c.Why, c.Feature = phrase, Finding, "", ""
	case c.named == nil:
		c.named = phrase
	}
}

// consider keeps the name of the user's that the entry does most to, or else the most telling.
func (c *candidate) consider(mine *named, m mention) {
	effect := c.effectOn(mine, m)
	if effect < c.Nearness || effect == c.Nearness && c.named != nil && mine.weight() <= c.named.weight() {
		return
	}
	c.named, c.Nearness = mine, effect
	if effect >= Leading {
		c.Subject, c.Why, c.Feature = mine.Name, "", ""
	}
}

// effectOn is Finding if the entry changes, removes or breaks a name that the setup sets. It is Leading if the name
// is only mentioned or stands for the model by its alias, and Far if the entry does none of that to it.
func (c *candidate) effectOn(mine *named, m mention) Nearness {
	inHead, isModel := m.start < len(c.head), mine.role == setup.Model
	// A switch that is offered for another feature, as in "Code Mode no longer waits; set `X`", keeps its meaning.
	isItsOption := isOption(mine.role) && (inHead || c.offers(m) && (c.feature == nil || c.feature.isConfigured()))
	switch {
	case c.isFix() || c.isForeign || mine.isEveryday():
		return Far
	case c.removes(m) && (mine.isBinding || !isModel):
	case isModel && inHead && c.movesModel() && c.Why == "": // a new model has a price too
	case isModel || c.isElsewhere || c.kind != change:
		return Far
	case mine.role == setup.Tool && (!strings.Contains(c.head, "(breaking") || mine.mentions > specificMentions):
		return Far // most releases tune a tool, and what breaks of one like Bash is a small part of it
	case c.IsBreaking && (c.actsOn(m) || isItsOption), c.changes(m) && mine.isSpecific() && !mine.isClaimed:
	default:
		return Far
	}
	if mine.isBinding && !mine.isClaimed {
		return Finding
	}
	return Leading
}

// isOptionName reports whether a name has the shape of a key, variable, field or flag.
func isOptionName(name string) bool {
	isFile := slices.Contains([]string{".json", ".md", ".js", ".ts", ".yaml", ".sh", ".exe"}, path.Ext(name))
	return isCoined(name) && !isFile && !strings.Contains(name, "/") && name[0] != '.' && len(name) > len("-x")
}

func isOption(role setup.Role) bool {
	return role == setup.Key || role == setup.Variable || role == setup.Flag
}
