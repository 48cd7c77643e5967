package snapshot

import (
	"cmp"
	"fmt"
	"strings"

	"reverify/internal/snapshot/behaviour"
)

var nouns = map[Kind]string{
	AliasKind: "alias", ToolKind: "tool", CommandKind: "command", SkillKind: "bundled skill", AgentKind: "built-in agent",
	KeyKind: "settings key", FlagKind: "flag", HookEventKind: "hook event", HookVariableKind: "hook variable",
	MatcherKind: "matcher", OptionalToolKind: "optional tool",
}

// Noun is the kind in words.
func (k Kind) Noun() string { return nouns[k] }

// whereLost says no more than was seen: a thing can leave a list and still work.
var whereLost = map[Kind]string{
	ToolKind: "is no longer offered to a session on the default model", OptionalToolKind: "is no longer offered",
	MatcherKind: "no longer fires for the tool that once had this name",
	KeyKind:     "is no longer in the build's schema",
	FlagKind:    "is no longer in the build's help", HookVariableKind: "is no longer set",
	CommandKind: "is no longer among the build's commands",
}

// ID tells a change from every other: it is the fact's name, or such as tool.Read for a thing that came or went.
func (c Change) ID() string {
	if c.Aspect == Presence {
		return string(c.Kind) + "." + c.Name
	}
	return c.Fact()
}

// String says what changed, in one sentence without its final stop.
func (c Change) String() string {
	thing := fmt.Sprintf("the %s `%s`", c.Kind.Noun(), c.Name)
	switch c.Aspect {
	case Presence:
		if c.New != nil && c.Kind == HookVariableKind {
			return "the build now sets `" + c.Name + "` for hooks"
		}
		if c.New != nil {
			return thing + " is new"
		}
		return thing + " " + cmp.Or(whereLost[c.Kind], "is gone")
	case Model, Effort, Price:
		return fmt.Sprintf("`%s` now has the %s %s; it had %s", c.Name, c.Aspect, c.New[0], c.Old[0])
	case ModelOrder:
		return fmt.Sprintf("a subagent's model is now chosen by %s; it was %s",
			strings.Join(c.New, " > "), strings.Join(c.Old, " > "))
	case Conduct:
		entry, _ := behaviour.Named(c.Name)
		if entry.IsSet {
			return entry.About + " " + c.gainedAndLost("field", "`")
		}
		if when := map[string]string{"true": "now", "false": "no longer"}[c.New[0]]; when != "" {
			return fmt.Sprintf(entry.About, when)
		}
		return fmt.Sprintf(entry.About+" (before: %s)", strings.Join(c.New, " > "), strings.Join(c.Old, " > "))
	case ForModel:
		if c.New[0] == "true" {
			return "the model may now call " + thing
		}
		return "the model may no longer call " + thing
	case ToolName:
		return fmt.Sprintf("hooks on `%s` now get the tool name `%s`; it was `%s`", c.Name, c.New[0], c.Old[0])
	case Description:
		return "the description of " + thing + " was reworded"
	case Prompt:
		if c.Detail == "" {
			return fmt.Sprintf("the opening of the system prompt of `%s` was reworded", c.Name)
		}
		return fmt.Sprintf("the section \"%s\" in the system prompt of `%s` was reworded", c.Detail, c.Name)
	case Sections:
		return fmt.Sprintf("the system prompt of `%s` %s", c.Name, c.gainedAndLost("section", `"`))
	case Inputs:
		return thing + " " + c.gainedAndLost("input", "`")
	case Fields:
		return thing + " " + c.gainedAndLost("field", "`")
	}
	if c.Detail != "" {
		thing = fmt.Sprintf("the input `%s` of %s", c.Detail, thing)
	}
	return thing + " " + c.gainedAndLost("value", "`")
}

func (c Change) gainedAndLost(noun, mark string) string {
	var clauses []string
	add := func(verb string, items []string) {
		if len(items) == 0 {
			return
		}
		what := noun
		if len(items) > 1 {
			what += "s"
		}
		clauses = append(clauses, verb+" the "+what+" "+mark+strings.Join(items, mark+", "+mark)+mark)
	}
	add("gained", c.Gained())
	add("lost", c.Lost())
	return strings.Join(clauses, " and ")
}
