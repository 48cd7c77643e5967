// Package snapshot is the build's side: what one build holds and does, as plain data.
package snapshot

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Snapshot is what a build does with no settings.
type Snapshot struct {
	Version string `json:"version"`
	// Aliases includes "default", which is what a session uses when nothing names a model.
	Aliases map[string]Alias `json:"aliases"`
	// SubagentModelOrder ranks call, definition, variable and session, winner first.
	SubagentModelOrder []string                       `json:"subagent_model_order"`
	Tools              map[string]map[string][]string `json:"tools"`
	Skills             []string                       `json:"skills"`
	// ToolDescriptions has each tool's description.
	ToolDescriptions map[string]string `json:"tool_descriptions,omitempty"`
	// Keys is the settings schema, by dotted key.
	Keys map[string]Option `json:"keys,omitempty"`
	// Flags has what --help lists, by the long name with its dashes.
	Flags map[string]Option `json:"flags,omitempty"`
	// Commands has the built-in commands and bundled skills, without the slash.
	Commands map[string]Command `json:"commands,omitempty"`
	// Agents has the built-in agents.
	Agents     []string `json:"agents,omitempty"`
	HookEvents []string `json:"hook_events,omitempty"`
	// HookFields has the fields of a hook's input, for the events that the probe can raise.
	HookFields map[string][]string `json:"hook_fields,omitempty"`
	// HookVariables has the variables that the build sets for a hook.
	HookVariables []string `json:"hook_variables,omitempty"`
	// HookToolNames maps an old tool name, which still fires as a matcher, to the name that hooks then get.
	HookToolNames map[string]string `json:"hook_tool_names,omitempty"`
}

// Alias is what a model alias resolves to.
type Alias struct {
	Model  string `json:"model"`
	Effort string `json:"effort"`
	// Price is per million tokens in and out, such as $4/$20.
	Price string `json:"price,omitempty"`
	// Prompt is the system prompt of a session on it.
	Prompt string `json:"prompt,omitempty"`
}

// Option is a settings key or a flag.
type Option struct {
	Description string `json:"description,omitempty"`
	// Values is set if only those are allowed.
	Values []string `json:"values,omitempty"`
}

// Command is a built-in command or a bundled skill.
type Command struct {
	Description string   `json:"description,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	// ForModel is set if the model may call it.
	ForModel bool `json:"for_model,omitempty"`
}

// Facts names each fact, for observed claims and for the baseline.
func (s Snapshot) Facts() map[string][]string {
	facts := map[string][]string{
		"subagent.model-order": s.SubagentModelOrder,
		"skills":               s.Skills,
		"tools":                slices.Sorted(maps.Keys(s.Tools)),
	}
	for alias, target := range s.Aliases {
		facts["alias."+alias+".model"] = []string{target.Model}
		facts["alias."+alias+".effort"] = []string{target.Effort}
	}
	for tool, inputs := range s.Tools {
		facts["tool."+tool+".inputs"] = slices.Sorted(maps.Keys(inputs))
		for input, allowed := range inputs {
			if len(allowed) > 0 {
				facts["tool."+tool+".values."+input] = allowed
			}
		}
	}
	return facts
}

// Text lists the facts one to a line.
func (s Snapshot) Text() string {
	out := "version: " + s.Version + "\n"
	facts := s.Facts()
	for _, name := range slices.Sorted(maps.Keys(facts)) {
		out += fmt.Sprintf("%s: %s\n", name, strings.Join(facts[name], ", "))
	}
	return out
}
