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
}

// Alias is what a model alias resolves to.
type Alias struct {
	Model  string `json:"model"`
	Effort string `json:"effort"`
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
