package snapshot

import (
	"cmp"
	"slices"
	"strings"
)

// Change is one fact that differs between two builds.
type Change struct {
	Topic
	// For Presence, one of these holds the name and the other is nil.
	// A text is one item; Old is nil if only its hash was kept.
	Old, New []string
}

// Gained returns what only New has.
func (c Change) Gained() []string { return without(c.New, c.Old) }

// Lost returns what only Old has.
func (c Change) Lost() []string { return without(c.Old, c.New) }

func without(items, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(unwanted, item) })
}

// Compare returns what differs, in the order of the kinds. It leaves out what either side did not observe.
func Compare(old, updated Snapshot) []Change {
	record := old.Record(func(Topic) bool { return false })
	for topic, values := range old.topics() {
		if topic.IsText() {
			record.Texts[topic.Fact()] = values[0]
		}
	}
	changes, _ := updated.Since(record)
	return changes
}

var kindOrder = []Kind{
	AliasKind, SubagentKind, BehaviourKind, ToolKind, OptionalToolKind, CommandKind, SkillKind, AgentKind, KeyKind, FlagKind,
	HookEventKind, MatcherKind, HookVariableKind,
}

// Since compares with a record, and also returns how many facts both have. A thing that came or went is one change.
func (s Snapshot) Since(old Record) (changes []Change, compared int) {
	for topic, values := range s.topics() {
		before, known := old.lookUp(topic)
		if !known || !s.isLike(old, topic) {
			continue
		}
		compared++
		change := Change{topic, before, values}
		switch {
		case topic.Aspect == Presence:
			changes = append(changes, s.cameAndWent(old, change)...)
		case topic.IsText() && strings.HasPrefix(before[0], hashPrefix):
			if before[0] != hash(values[0]) {
				changes = append(changes, Change{Topic: topic, New: values})
			}
		case (topic.Aspect == ModelOrder || topic.Aspect == Conduct) && !slices.Equal(before, values),
			len(change.Gained())+len(change.Lost()) > 0:
			changes = append(changes, change)
		}
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(slices.Index(kindOrder, a.Kind)-slices.Index(kindOrder, b.Kind),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.Fact(), b.Fact()))
	})
	return changes, compared
}

var (
	// shellTools come and go with the machine's shells, whatever the build.
	shellTools = []string{"Bash", "PowerShell", "Monitor"}
	// SearchTools are offered where no shell stands in for them.
	SearchTools = []string{"Grep", "Glob"}
)

// usualMode is that of a record from before modes were kept.
const usualMode = "api"

// SameMode reports whether the record was observed under the snapshot's plan, provider and model variables.
func (s Snapshot) SameMode(old Record) bool {
	return cmp.Or(s.Mode, usualMode) == cmp.Or(old.Mode, usualMode)
}

// SameSystem reports whether the record was observed on the snapshot's system. The first format does not say.
func (s Snapshot) SameSystem(old Record) bool { return s.OS == old.OS || old.OS == "" }

// isLike reports whether a fact means the same in both. Any can differ from mode to mode, and the tools, the texts and
// the hooks' variables from system to system.
func (s Snapshot) isLike(old Record, topic Topic) bool {
	switch {
	case !s.SameMode(old):
		return false
	case topic.Kind == SkillKind:
		return old.Facts["commands"] == nil || s.Commands == nil // else the commands tell it
	case topic.Kind == ToolKind && old.OS == "":
		return !slices.Contains(shellTools, topic.Name)
	}
	isLocal := topic.Kind == HookVariableKind || topic.Kind == ToolKind || topic.Kind == OptionalToolKind
	return s.OS == old.OS || !isLocal && !topic.IsText()
}

func (s Snapshot) cameAndWent(old Record, list Change) []Change {
	var ignored []string
	switch list.Kind {
	case ToolKind:
		ignored = shellTools
		if s.OS != old.OS || slices.Contains(list.Old, "Bash") != slices.Contains(list.New, "Bash") {
			ignored = slices.Concat(shellTools, SearchTools)
		}
	case OptionalToolKind: // one that moves between the lists is told once
		ignored = slices.Concat(shellTools, SearchTools, old.Facts["tools"], sortedKeys(s.Tools))
	case KeyKind:
		ignored = slices.Concat(nestedIn(list.Lost()), nestedIn(list.Gained()))
	case SkillKind:
		ignored = without(s.commandNames(), s.Skills)
	}
	var changes []Change
	for _, name := range without(list.Lost(), ignored) {
		changes = append(changes, Change{Topic: Topic{Kind: list.Kind, Name: name}, Old: []string{name}})
	}
	for _, name := range without(list.Gained(), ignored) {
		changes = append(changes, Change{Topic: Topic{Kind: list.Kind, Name: name}, New: []string{name}})
	}
	return changes
}

// nestedIn returns the keys that lie below another of them.
func nestedIn(keys []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		return !slices.ContainsFunc(keys, func(parent string) bool { return strings.HasPrefix(key, parent+".") })
	})
}
