package manual

import (
	"slices"
	"strings"

	"reverify/internal/setup"
)

// The docs tell these roles apart, as each has its own table.
const (
	AgentField setup.Role = "agent field"
	SkillField setup.Role = "skill field"
	// HookKey is a settings key that registers a hook, such as hooks.timeout.
	HookKey setup.Role = "hook key"
)

// Name is one name in one role, with the lines that use it, the binding ones first.
type Name struct {
	Name string
	Role setup.Role
	Uses []setup.Use
	// IsParent is set for a key that only holds what the user sets.
	IsParent bool
}

// ID is unique among a setup's names.
func (n Name) ID() string { return string(n.Role) + " " + n.Name }

// String returns the name as a sentence has it.
func (n Name) String() string {
	if n.Role == setup.Command {
		return "the command /" + n.Name
	}
	return "the " + n.ID()
}

func narrowed(name string, role setup.Role) setup.Role {
	if role == setup.Key && strings.HasPrefix(name, "hooks.") {
		return HookKey
	}
	return role
}

// Names returns the names of a setup that the docs may have an entry for. Those that bind come first.
func Names(s setup.Setup) []Name {
	type identity struct {
		name string
		role setup.Role
	}
	var names []Name
	positions := map[identity]int{}
	add := func(use setup.Use, role setup.Role) {
		at, isSeen := positions[identity{use.Name, role}]
		if nested, isShortened := positions[identity{"." + use.Name, role}]; !isSeen && isShortened && !use.Binding {
			at, isSeen = nested, true
		}
		if !isSeen {
			at, names = len(names), append(names, Name{Name: use.Name, Role: role})
			positions[identity{use.Name, role}] = at
			if last := lastPart(use.Name); last != use.Name && last != strings.ToLower(last) {
				positions[identity{"." + last, role}] = at // prose leaves a key's parents out
			}
		}
		names[at].Uses = append(names[at].Uses, use)
	}
	fieldRoles := fieldRolesOf(s)
	for _, isBinding := range []bool{true, false} {
		for _, use := range s.Uses {
			role := narrowed(use.Name, use.Role)
			if role == setup.FrontMatterKey {
				role = fieldRoles[use.File]
			}
			if use.Binding == isBinding && homes[role] != nil {
				add(use, role)
			}
		}
	}
	parents := []string{"env", "hooks"}
	for _, n := range names {
		if dot := strings.LastIndexByte(n.Name, '.'); dot > 0 && n.Uses[0].Binding {
			parents = append(parents, n.Name[:dot])
		}
	}
	for i, n := range names {
		names[i].IsParent = n.Role == setup.Key && slices.Contains(parents, n.Name)
	}
	return names
}

func fieldRolesOf(s setup.Setup) map[string]setup.Role {
	roles := map[string]setup.Role{}
	for _, agent := range s.Agents {
		roles[agent.File] = AgentField
	}
	for _, skill := range s.Skills {
		roles[skill.File] = SkillField
	}
	return roles
}
