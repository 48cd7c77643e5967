package setup

import "slices"

// Role is what kind of thing a name is.
type Role string

// The roles.
const (
	Tool      Role = "tool"
	Model     Role = "model" // an alias, or an id; "Opus 5.5" is claude-opus-5-5
	Key       Role = "key"   // of a settings file, dotted when nested
	Variable  Role = "variable"
	Flag      Role = "flag"    // with its dashes
	Command   Role = "command" // a slash command or a skill, without the slash
	Agent     Role = "agent"
	HookEvent Role = "hook event"
	HookField Role = "hook field"
)

// Use is one line of the user's that relies on a name.
type Use struct {
	Name string
	Role Role
	// File is relative to the config, with forward slashes.
	File string
	Line int
	// Binding is set where the build or a script acts on the name, and unset where prose only mentions it.
	Binding bool
}

// UsesOf returns the uses of a name in any of the roles, or in any role if none is given.
func (s Setup) UsesOf(name string, roles ...Role) []Use {
	var uses []Use
	for _, use := range s.Uses {
		if use.Name == name && (roles == nil || slices.Contains(roles, use.Role)) {
			uses = append(uses, use)
		}
	}
	return uses
}

// Names returns each variable, key and hook event once, in the order of first use.
func (s Setup) Names() []string {
	var names []string
	for _, use := range s.Uses {
		if use.Role != Model && !slices.Contains(names, use.Name) {
			names = append(names, use.Name)
		}
	}
	return names
}
