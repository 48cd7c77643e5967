package sections

import (
	"cmp"
	"slices"

	"reverify/internal/manual"
	"reverify/internal/setup"
)

// Name is one name in one role, with the lines that use it, the binding ones first.
type Name struct {
	Name string
	Role setup.Role
	Uses []setup.Use
}

// NamesOf returns the names that a setup uses, with the keys of its front matter. Those that bind come first.
func NamesOf(s setup.Setup) []Name {
	uses := slices.Concat(s.Uses, fieldUses(s.Agents, manual.AgentField), fieldUses(s.Skills, manual.SkillField))
	slices.SortStableFunc(uses, func(a, b setup.Use) int { return cmp.Compare(looseness(a), looseness(b)) })
	var names []Name
	positions := map[string]int{}
	for _, use := range uses {
		n := Name{Name: use.Name, Role: use.Role}
		at, isSeen := positions[n.key()]
		if !isSeen {
			at, names = len(names), append(names, n)
			positions[n.key()] = at
		}
		names[at].Uses = append(names[at].Uses, use)
	}
	return names
}

func looseness(use setup.Use) int {
	if use.Binding {
		return 0
	}
	return 1
}

func fieldUses(definitions []setup.Definition, role setup.Role) []setup.Use {
	var uses []setup.Use
	for _, d := range definitions {
		for _, field := range d.Fields {
			uses = append(uses, setup.Use{Name: field.Key, Role: role, File: d.File, Line: field.Line, Binding: true})
		}
	}
	return uses
}

func (n Name) key() string { return string(n.Role) + " " + n.Name }

func (n Name) isBinding() bool { return n.Uses[0].Binding }

// spelled returns the name as a message has it. A plain word needs its role.
func (n Name) spelled() string {
	if n.Role == setup.Command {
		return "the command /" + n.Name
	}
	return "the " + string(n.Role) + " " + n.Name
}
