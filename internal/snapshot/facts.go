package snapshot

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/snapshot/behaviour"
)

// Kind is what kind of thing a fact is about.
type Kind string

// The kinds.
const (
	AliasKind        Kind = "alias"
	SubagentKind     Kind = "subagent"
	ToolKind         Kind = "tool"
	OptionalToolKind Kind = "optional-tool"
	CommandKind      Kind = "command"
	SkillKind        Kind = "skill"
	AgentKind        Kind = "agent"
	KeyKind          Kind = "key"
	FlagKind         Kind = "flag"
	HookEventKind    Kind = "hook-event"
	HookVariableKind Kind = "hook-variable"
	MatcherKind      Kind = "matcher"
	// BehaviourKind has the whole fact as its topic's Name, and Conduct as its aspect.
	BehaviourKind Kind = "behaviour"
)

// Aspect is which side of a thing a fact tells.
type Aspect string

// The aspects. Description and Prompt are texts; the others are lists of names or single values.
const (
	Presence    Aspect = ""
	Model       Aspect = "model"
	Effort      Aspect = "effort"
	Price       Aspect = "price"
	Sections    Aspect = "prompt-sections"
	ModelOrder  Aspect = "model-order"
	Inputs      Aspect = "inputs"
	Values      Aspect = "values"
	ForModel    Aspect = "for-model"
	Fields      Aspect = "fields"
	ToolName    Aspect = "tool-name"
	Description Aspect = "description"
	Prompt      Aspect = "prompt"
	Conduct     Aspect = "conduct"
)

// Topic is what one fact is about.
type Topic struct {
	Kind   Kind
	Name   string
	Aspect Aspect
	// Detail is the tool's input for Values, and the section's heading for Prompt.
	Detail string
}

// Fact is the fact's name, such as alias.opus.model. Which things of a kind there are is the kind's plural.
func (t Topic) Fact() string {
	switch {
	case t.Kind == BehaviourKind:
		return t.Name
	case t.Aspect == Presence && t.Kind == AliasKind:
		return "aliases"
	case t.Aspect == Presence:
		return string(t.Kind) + "s"
	}
	words := []string{string(t.Kind), t.Name, string(t.Aspect), t.Detail}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ".")
}

// IsText reports whether the fact is prose.
func (t Topic) IsText() bool { return t.Aspect == Description || t.Aspect == Prompt }

// partsByWord goes by the first word of a fact's name.
var partsByWord = map[string]Part{
	"alias": AliasesPart, "aliases": AliasesPart, "subagent": OrderPart, "tool": ToolsPart, "tools": ToolsPart,
	"command": CommandsPart, "commands": CommandsPart, "skills": CommandsPart, "agents": CommandsPart,
	"key": SettingsPart, "keys": SettingsPart, "hook-events": SettingsPart, "flag": FlagsPart, "flags": FlagsPart,
	"hook-event": HookFieldsPart, "matcher": HookFieldsPart, "matchers": HookFieldsPart,
	"hook-variables": HookVariablesPart, "optional-tools": OptionalToolsPart,
}

const behaviourPart = "behaviour "

// Group is the part's name, with all behaviours under one.
func (p Part) Group() string {
	if strings.HasPrefix(string(p), behaviourPart) {
		return "behaviours"
	}
	return string(p)
}

// PartOf returns the part that the named fact belongs to, if any does.
func PartOf(fact string) Part {
	if _, isBehaviour := behaviour.Named(fact); isBehaviour {
		return Part(behaviourPart + fact)
	}
	word, _, _ := strings.Cut(fact, ".")
	if word == "alias" && strings.HasSuffix(fact, ".price") {
		return PricesPart
	}
	return partsByWord[word]
}

// topics has all that the snapshot tells. What is empty tells nothing, and is left out.
func (s Snapshot) topics() map[Topic][]string {
	all := map[Topic][]string{}
	add := func(kind Kind, name string, aspect Aspect, detail string, values ...string) {
		topic := Topic{kind, name, aspect, detail}
		if len(values) > 0 && values[0] != "" && s.Saw(PartOf(topic.Fact())) {
			all[topic] = values
		}
	}
	for kind, names := range map[Kind][]string{
		AliasKind: sortedKeys(s.Aliases), ToolKind: sortedKeys(s.Tools), KeyKind: sortedKeys(s.Keys),
		FlagKind: sortedKeys(s.Flags), CommandKind: s.commandNames(), SkillKind: s.Skills, AgentKind: s.Agents,
		HookEventKind: s.HookEvents, HookVariableKind: s.HookVariables,
	} {
		add(kind, "", Presence, "", names...)
	}
	// These lists tell something even when they are empty.
	if s.Tools != nil && s.Saw(OptionalToolsPart) {
		all[Topic{Kind: OptionalToolKind}] = s.OptionalTools
	}
	if s.HookFields != nil && s.Saw(HookFieldsPart) {
		all[Topic{Kind: MatcherKind}] = sortedKeys(s.HookToolNames)
	}
	add(SubagentKind, "", ModelOrder, "", s.SubagentModelOrder...)
	for name, alias := range s.Aliases {
		add(AliasKind, name, Model, "", alias.Model)
		add(AliasKind, name, Effort, "", alias.Effort)
		add(AliasKind, name, Price, "", alias.Price)
		sections := promptSections(alias.Prompt)
		for heading, text := range sections {
			add(AliasKind, name, Prompt, heading, text)
		}
		delete(sections, "")
		add(AliasKind, name, Sections, "", sortedKeys(sections)...)
	}
	for name, inputs := range s.Tools {
		if s.Saw(ToolsPart) {
			all[Topic{ToolKind, name, Inputs, ""}] = sortedKeys(inputs) // a tool can have none
		}
		add(ToolKind, name, Description, "", s.ToolDescriptions[name])
		for input, allowed := range inputs {
			add(ToolKind, name, Values, input, allowed...)
		}
	}
	for kind, options := range map[Kind]map[string]Option{KeyKind: s.Keys, FlagKind: s.Flags} {
		for name, option := range options {
			add(kind, name, Description, "", option.Description)
			add(kind, name, Values, "", option.Values...)
		}
	}
	for name, command := range s.Commands {
		add(CommandKind, name, Description, "", command.Description)
		add(CommandKind, name, ForModel, "", fmt.Sprint(command.ForModel))
	}
	for fact, values := range s.Behaviours {
		add(BehaviourKind, fact, Conduct, "", values...)
	}
	for event, fields := range s.HookFields {
		add(HookEventKind, event, Fields, "", fields...)
	}
	for matcher, tool := range s.HookToolNames {
		add(MatcherKind, matcher, ToolName, "", tool)
	}
	return all
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// commandNames includes aliases, since a command that was renamed still answers to its old name.
func (s Snapshot) commandNames() []string {
	names := sortedKeys(s.Commands)
	for _, command := range s.Commands {
		names = append(names, command.Aliases...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// promptSections splits a prompt at its top-level headings. What precedes the first has none.
func promptSections(prompt string) map[string]string {
	sections := map[string]string{}
	heading, inCode := "", false
	for line := range strings.Lines(prompt) {
		if strings.HasPrefix(line, "```") {
			inCode = !inCode
		}
		if title, isHeading := strings.CutPrefix(line, "# "); isHeading && !inCode {
			heading, line = strings.TrimSpace(title), ""
		}
		sections[heading] += line
	}
	for heading, text := range sections {
		sections[heading] = strings.TrimSpace(text)
	}
	return sections
}

// Facts names each fact that is no text, for observed claims and for the baseline.
func (s Snapshot) Facts() map[string][]string {
	facts := map[string][]string{}
	for topic, values := range s.topics() {
		if !topic.IsText() {
			facts[topic.Fact()] = values
		}
	}
	return facts
}

// Text lists the facts one to a line.
func (s Snapshot) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "version: %s\n", s.Version)
	facts := s.Facts()
	for _, name := range sortedKeys(facts) {
		fmt.Fprintf(&out, "%s: %s\n", name, strings.Join(facts[name], ", "))
	}
	return out.String()
}
