package setup

import (
	"slices"
	"strings"

	"reverify/internal/names"
)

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
	// FrontMatterKey is a top-level key of an agent's, skill's or command's front matter.
	FrontMatterKey Role = "front matter key"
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

// UsesOf returns the uses of a name in any of the roles, or in any role if none is given, binding ones first.
// A model's id matches with or without its date, and a nested key and its last part match each other.
func (s Setup) UsesOf(name string, roles ...Role) []Use {
	index := s.index
	if index == nil {
		index = indexOf(s.Uses)
	}
	var binding, mentions []Use
	for _, at := range index[indexKey(name)] {
		switch use := s.Uses[at]; {
		case !use.answersTo(name), roles != nil && !slices.Contains(roles, use.Role):
		case use.Binding:
			binding = append(binding, use)
		default:
			mentions = append(mentions, use)
		}
	}
	return append(binding, mentions...)
}

func indexOf(uses []Use) map[string][]int {
	index := map[string][]int{}
	for at, use := range uses {
		key := indexKey(use.Name)
		index[key] = append(index[key], at)
	}
	return index
}

// indexKey is the same for all names that may match each other.
func indexKey(name string) string {
	if strings.HasPrefix(name, "claude-") {
		return names.Undated(name)
	}
	return names.LastPart(name)
}

// answersTo reports whether a use with the name's indexKey is a use of that name.
func (u Use) answersTo(name string) bool {
	switch {
	case u.Name == name:
		return true
	case u.Role == Model:
		return u.Name == names.Undated(name) || names.Undated(u.Name) == name
	case u.Role != Key:
		return false
	case u.Binding:
		return nameInBuild(u.Name) == name
	}
	// Prose leaves a key's parents out, which is only telling if the rest is no everyday word.
	return u.Name == names.LastPart(name) && u.Name != strings.ToLower(u.Name)
}

// nameInBuild is the string that a build holds for a key, or nothing where users choose the keys themselves.
func nameInBuild(key string) string {
	parent, rest, nested := strings.Cut(key, ".")
	switch {
	case !nested:
		return key
	case (parent == "permissions" || parent == "sandbox") && !strings.Contains(rest, "."):
		return rest
	}
	return ""
}

// Names returns each variable, key and hook event that a settings file sets, once, as the build's strings have it.
func (s Setup) Names() []string {
	others := map[string]bool{}
	for _, file := range s.Files {
		others[file.Name] = file.Kind != SettingsKind
	}
	var set []string
	seen := map[string]bool{"": true, "env": true, "hooks": true}
	for _, use := range s.Uses {
		if !use.Binding || others[use.File] || use.Role != Variable && use.Role != Key && use.Role != HookEvent {
			continue
		}
		if name := nameInBuild(use.Name); !seen[name] {
			seen[name] = true
			set = append(set, name)
		}
	}
	return set
}

// place is a line being read.
type place struct {
	file string
	line int
}

func (at place) binding(name string, role Role) Use {
	return Use{Name: name, Role: role, File: at.file, Line: at.line, Binding: true}
}

// add notes a use. The start of many variables' names is none.
func (r *reader) add(at place, name string, role Role, binding bool) {
	if name != "" && (role != Variable || !strings.HasSuffix(name, "_") && name != "CLAUDE_CODE") {
		r.Uses = append(r.Uses, Use{Name: name, Role: role, File: at.file, Line: at.line, Binding: binding})
	}
}

// dropRepeats leaves each of the uses from first on once for its line.
func (r *reader) dropRepeats(first int) {
	seen := map[Use]bool{}
	r.Uses = r.Uses[:first+len(slices.DeleteFunc(r.Uses[first:], func(use Use) bool {
		isRepeat := seen[use]
		seen[use] = true
		return isRepeat
	}))]
}
