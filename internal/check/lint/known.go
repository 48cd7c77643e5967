package lint

import (
	"maps"
	"slices"
	"strings"

	"reverify/internal/manual"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/probe"
)

// Known is what a setup is held against. Any part can be lacking.
type Known struct {
	// Build is nil if the probe did not run.
	Build *snapshot.Snapshot
	// Start runs that build against the stub, once for each experiment.
	Start func(probe.Experiment) (probe.Observation, error)
	Docs  manual.Index
	// Strings says which of the names from Sought are strings of the build's file.
	Strings map[string]bool
}

// landmarks are in every build. A table of strings without them is not one that names can be missed in.
var landmarks = []string{"Bash", "PreToolUse", "permissions"}

// Sought returns the names to look for in the build's strings.
func Sought(user setup.Setup) []string {
	names := map[string]bool{}
	for _, use := range user.Uses {
		if use.Binding {
			names[lastPart(use.Name)] = true
		}
	}
	return slices.AppendSeq(slices.Clone(landmarks), maps.Keys(names))
}

func lastPart(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

func (k Known) hasStrings() bool {
	return !slices.ContainsFunc(landmarks, func(name string) bool { return !k.Strings[name] })
}

// lacksString is never sure of a very short name, which a build's table can do without.
func (k Known) lacksString(name string) bool {
	return k.hasStrings() && len(name) > 3 && !k.Strings[name]
}

func isRemoved(entry manual.Entry) bool { return strings.HasPrefix(entry.Text(), "Removed") }

func (k Known) saw(part snapshot.Part) bool { return k.Build != nil && k.Build.Saw(part) }

// lacks names the sources that a check which was left out may have needed.
func (k Known) lacks() string {
	switch {
	case k.Build == nil:
		return "starting the build"
	case k.Docs.All() == nil:
		return "the docs"
	}
	return "a fuller list from the build or the docs"
}

// standing is what the sources say of a name.
type standing int

const (
	// untold is for a name that the sources at hand cannot judge.
	untold standing = iota
	// listed is by the build or the docs.
	listed
	// unlisted is by both, though the build's file may hold the name.
	unlisted
	// absent is listed nowhere, and no string of the build.
	absent
)

var partOf = map[setup.Role]snapshot.Part{
	setup.Tool: snapshot.ToolsPart, setup.Key: snapshot.SettingsPart, setup.HookEvent: snapshot.SettingsPart,
	setup.Flag: snapshot.FlagsPart,
}

// standingOf asks the docs as well as the build, which offers some tools only in a terminal or on another system.
func (k Known) standingOf(name string, role setup.Role) standing {
	if k.Build != nil && k.lists(name, role) {
		return listed
	}
	if entry, isDocumented := k.Docs.Entry(name, role); isDocumented && !isRemoved(entry) {
		return listed
	}
	part, canList := partOf[role]
	switch {
	case k.lacksString(lastPart(name)):
		return absent
	case canList && k.saw(part) && k.Docs.Unread(role) == nil:
		return unlisted
	}
	return untold
}

func (k Known) lists(name string, role setup.Role) (isListed bool) {
	switch role {
	case setup.Tool:
		_, isListed = k.Build.Tools[name]
		isListed = isListed || slices.Contains(k.Build.OptionalTools, name)
	case setup.Key:
		_, isListed = k.Build.Keys[name]
	case setup.Flag:
		_, isListed = k.Build.Flags[name]
	case setup.HookEvent:
		isListed = slices.Contains(k.Build.HookEvents, name)
	case setup.Model:
		for _, alias := range k.Build.Aliases {
			isListed = isListed || strings.HasPrefix(alias.Model, name)
		}
	}
	return isListed
}

// toolNow returns the name that hooks get for an old name of a tool, or nothing.
func (k Known) toolNow(name string) string {
	if k.Build == nil {
		return ""
	}
	return k.Build.HookToolNames[name]
}

// toolSpelled returns the tool that differs from a name only in case, or nothing.
func (k Known) toolSpelled(name string) string {
	spellings := []string{strings.ToUpper(name[:1]) + strings.ToLower(name[1:])}
	if k.Build != nil {
		spellings = slices.AppendSeq(spellings, maps.Keys(k.Build.Tools))
	}
	for _, spelling := range spellings {
		if spelling != name && strings.EqualFold(spelling, name) && k.standingOf(spelling, setup.Tool) == listed {
			return spelling
		}
	}
	return ""
}
