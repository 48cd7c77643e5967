package sections

import (
	"strings"

	"reverify/internal/docs"
	"reverify/internal/names"
	"reverify/internal/setup"
)

// Name is one name in one role, with the lines that use it, the binding ones first.
type Name struct {
	Name string
	Role docs.Role
	Uses []setup.Use
}

// ID is unique among a setup's names.
func (n Name) ID() string { return string(n.Role) + " " + n.Name }

// String returns the name as a sentence has it.
func (n Name) String() string {
	if n.Role == docs.Command {
		return "the command /" + n.Name
	}
	return "the " + n.ID()
}

// Names returns the names of a setup that the docs may have an entry for. Those that bind come first.
func Names(s setup.Setup) []Name {
	fieldRoles := map[string]docs.Role{}
	for _, agent := range s.Agents {
		fieldRoles[agent.File] = docs.AgentField
	}
	for _, skill := range s.Skills {
		fieldRoles[skill.File] = docs.SkillField
	}
	var all []Name
	positions := map[string]int{} // by id
	for _, isBinding := range []bool{true, false} {
		for _, use := range s.Uses {
			role := docs.Role(use.Role)
			if use.Role == setup.FrontMatterKey {
				role = fieldRoles[use.File]
			}
			role, isListed := role.For(use.Name)
			if use.Binding != isBinding || !isListed {
				continue
			}
			n := Name{Name: use.Name, Role: role}
			at, isSeen := positions[n.ID()]
			if !isSeen || isBinding && all[at].Name != n.Name {
				at, all = len(all), append(all, n)
				positions[n.ID()] = at
			}
			all[at].Uses = append(all[at].Uses, use)
			n.Name = names.LastPart(n.Name) // prose leaves a key's parents out
			if _, isTaken := positions[n.ID()]; !isTaken && n.Name != strings.ToLower(n.Name) {
				positions[n.ID()] = at
			}
		}
	}
	return all
}
