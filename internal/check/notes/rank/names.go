package rank

import (
	"math"
	"slices"
	"strings"

	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/reports"
)

// Interest is a name or a few words that the config asks about.
type Interest struct {
	Name string
	// Why completes "it names `Name`, ".
	Why    string
	Places []reports.Place
	// IsWatched makes a finding of every entry with the words, and IsOverridden of every one but a fix.
	// Both match in any case, and in the plural.
	IsWatched, IsOverridden bool
}

// named is a name of the user's that an entry has.
type named struct {
	Interest
	// role is empty for a name that the config gave.
	role                 setup.Role
	isBinding, isClaimed bool
	// mentions counts its mentions in the whole changelog.
	mentions int
}

// specificMentions is how often the changelog may have a name for each of those entries to be worth reading.
const specificMentions = 10

// isSpecific holds for a name that the user set or registered, and that the notes seldom speak of.
func (n *named) isSpecific() bool {
	return n.isBinding && n.mentions <= specificMentions && !n.isEveryday() && n.role != setup.Tool
}

// isTelling holds for a name that says why an entry is listed better than shared words do.
func (n *named) isTelling() bool {
	return !n.isEveryday() && n.weight() >= 1 && (n.isBinding || n.role != setup.Model)
}

// isEveryday holds for a key such as model or env, which means different things in different places.
func (n *named) isEveryday() bool {
	return (n.role == setup.Key || n.role == setup.FrontMatterKey || n.role == setup.HookField) && !isCoined(n.Name)
}

func (n *named) weight() float64 {
	weight := max(0, maxRarity-math.Log(float64(max(n.mentions, 1))))
	if !n.isBinding || n.isEveryday() {
		return weight / 2
	}
	return weight
}

// ownNames looks up an entry's names among the user's.
type ownNames struct {
	setup      setup.Setup
	histories  map[string]history
	registered map[string]Interest
	// nested has the keys that are set under another, by their last part, which is all that the notes may give.
	nested map[string][]setup.Use
	// phrases has the interests that are looked for as words.
	phrases []Interest
	found   map[string]*named
}

func newOwnNames(mine Mine, histories map[string]history) *ownNames {
	n := &ownNames{
		setup: mine.Setup, histories: histories,
		registered: map[string]Interest{}, nested: map[string][]setup.Use{}, found: map[string]*named{},
	}
	for _, use := range mine.Setup.Uses {
		if last := names.LastPart(use.Name); use.Binding && use.Role == setup.Key && last != use.Name && isCoined(last) {
			n.nested[last] = append(n.nested[last], use)
		}
	}
	for _, interest := range slices.Backward(mine.Interests) {
		if interest.IsWatched || interest.IsOverridden || strings.Contains(interest.Name, " ") {
			n.phrases = slices.Insert(n.phrases, 0, interest)
		} else {
			n.registered[interest.Name] = interest
		}
	}
	return n
}

// find returns nil for a name that is not the user's.
func (n *ownNames) find(m mention) *named {
	found, known := n.found[m.name]
	if !known {
		found = n.lookUp(m.name)
		n.found[m.name] = found
	}
	// Outside code, a word such as GitHub has the shape of a name in the notes and in prose alike.
	if found != nil && !found.isBinding && !m.inCode && found.role != setup.Model && found.role != setup.Command {
		return nil
	}
	return found
}

// maxPlaces is how many lines are given for a name.
const maxPlaces = 4

func firstPlaces(uses []setup.Use) []reports.Place {
	return check.Marked(uses[:min(len(uses), maxPlaces)], names.LastPart(uses[0].Name))
}

func (n *ownNames) lookUp(name string) *named {
	command, isCommand := strings.CutPrefix(name, "/")
	uses := slices.DeleteFunc(n.setup.UsesOf(command), func(use setup.Use) bool {
		return isCommand != (use.Role == setup.Command)
	})
	uses = slices.Concat(n.nested[name], uses)
	found := &named{mentions: n.histories[name].mentions}
	interest, isRegistered := n.registered[name]
	switch {
	case len(uses) > 0 && uses[0].Binding:
		found.Interest, found.isBinding = Interest{Name: uses[0].Name, Why: "which you use"}, true
	case isRegistered:
		found.Interest, found.isBinding, found.isClaimed = interest, true, true
	case len(uses) > 0:
		found.Interest = Interest{Name: uses[0].Name, Why: "which you mention"}
	default:
		return n.asAlias(name)
	}
	if len(uses) > 0 {
		found.role, found.Places = uses[0].Role, firstPlaces(uses)
	}
	return found
}

// asAlias takes the newest model of a family for that family's alias, if the setup has it.
func (n *ownNames) asAlias(name string) *named {
	model, isModel := names.ParseModel(name)
	uses := n.setup.UsesOf(model.Family, setup.Model)
	if !isModel || len(uses) == 0 || !uses[0].Binding {
		return nil
	}
	for other := range n.histories {
		if newer, _ := names.ParseModel(other); newer.Family == model.Family && newer.Compare(model.Model) > 0 {
			return nil
		}
	}
	interest := Interest{Name: uses[0].Name, Why: "which you use", Places: firstPlaces(uses)}
	return &named{Interest: interest, role: setup.Model, mentions: math.MaxInt} // too common to weigh
}

// phraseIn returns the first of the config's phrases that a text has as whole words, or nil.
func (n *ownNames) phraseIn(text string) *named {
	for _, interest := range n.phrases {
		lower, words := strings.ToLower(text), strings.ToLower(strings.TrimSpace(interest.Name))
		if words != "" && (names.Has(lower, words) || names.Has(lower, words+"s") || names.Has(lower, words+"es")) {
			return &named{Interest: interest, isBinding: true}
		}
	}
	return nil
}

// quotedIn returns a rule or a field of front matter that a text gives with its value, as in "allow rules such as
// `Bash(sed *)`" or "`context: fork`", or nil.
func quotedIn(text string, s setup.Setup) *named {
	var found []setup.Use
	for _, r := range s.Rules {
		if strings.Contains(r.Quotable, "(") && strings.Contains(text, "`"+r.Quotable+"`") && names.Has(text, r.List) {
			found = append(found, setup.Use{Name: r.Quotable, File: r.File, Line: r.Line})
		}
	}
	for _, d := range slices.Concat(s.Agents, s.Skills) {
		for _, f := range d.Fields {
			if len(f.Values) == 1 && strings.Contains(text, "`"+f.Key+": "+f.Values[0]+"`") {
				found = append(found, setup.Use{Name: f.Key + ": " + f.Values[0], File: d.File, Line: f.Line})
			}
		}
	}
	if found == nil {
		return nil
	}
	return &named{Interest: Interest{Name: found[0].Name, Why: "which you use", Places: firstPlaces(found)}, isBinding: true}
}
