package probe

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Findings is what a build does with no settings.
type Findings struct {
	Version string `json:"version"`
	// Aliases includes "default", which is what a session uses when nothing names a model.
	Aliases map[string]Target `json:"aliases"`
	// SubagentModelOrder ranks call, definition, variable and session, winner first.
	SubagentModelOrder []string                       `json:"subagent_model_order"`
	Tools              map[string]map[string][]string `json:"tools"`
	Skills             []string                       `json:"skills"`
}

// Target is what an alias resolves to.
type Target struct {
	Model  string `json:"model"`
	Effort string `json:"effort"`
}

// Starts are shared: every one that needs some prompt asks for this skill.
const sharedSkill = "workflow-authoring"

func defaultStart(skill string) Experiment { return Experiment{Prompt: "/" + skill} }

// aliasStart forces another concurrency figure than defaultStart, which shows where a text states it.
func aliasStart(skill, alias string) Experiment {
	return Experiment{Prompt: "/" + skill, Args: []string{"--model", alias}, Env: map[string]string{concurrencyVariable: otherConcurrency}}
}

// Findings runs the standard experiments side by side.
func (p *Prober) Findings(ctx context.Context) (Findings, error) {
	found := Findings{Aliases: map[string]Target{}}
	var mutex sync.Mutex
	var running errgroup.Group
	resolve := func(alias string, e Experiment) (Observation, error) {
		seen, err := p.cached(ctx, e)
		mutex.Lock()
		defer mutex.Unlock()
		found.Aliases[alias] = Target{seen.Model, seen.Effort}
		return seen, err
	}
	running.Go(func() (err error) {
		found.SubagentModelOrder, err = p.subagentModelOrder(ctx)
		return err
	})
	running.Go(func() error {
		_, err := resolve(sessionAlias, contestStart(false))
		return err
	})
	plain, err := resolve("default", defaultStart(sharedSkill))
	// The Agent tool lists the aliases, so a new one is found without a change here.
	for _, alias := range plain.Tools["Agent"]["model"] {
		if alias != sessionAlias {
			running.Go(func() error {
				_, err := resolve(alias, aliasStart(sharedSkill, alias))
				return err
			})
		}
	}
	if waitErr := running.Wait(); err == nil {
		err = waitErr
	}
	found.Version, found.Tools, found.Skills = plain.Version, plain.Tools, slices.Sorted(slices.Values(plain.Skills))
	return found, err
}

// Facts names each finding, for observed claims and for the baseline.
func (f Findings) Facts() map[string][]string {
	facts := map[string][]string{
		"subagent.model-order": f.SubagentModelOrder,
		"skills":               f.Skills,
		"tools":                slices.Sorted(maps.Keys(f.Tools)),
	}
	for alias, target := range f.Aliases {
		facts["alias."+alias+".model"] = []string{target.Model}
		facts["alias."+alias+".effort"] = []string{target.Effort}
	}
	for tool, inputs := range f.Tools {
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
func (f Findings) Text() string {
	out := "version: " + f.Version + "\n"
	facts := f.Facts()
	for _, name := range slices.Sorted(maps.Keys(facts)) {
		out += fmt.Sprintf("%s: %s\n", name, strings.Join(facts[name], ", "))
	}
	return out
}

// WithSettings returns what a session sends under the given settings.
func (p *Prober) WithSettings(ctx context.Context, settings json.RawMessage) (Target, error) {
	seen, err := p.cached(ctx, Experiment{Prompt: "hello", Settings: settings})
	return Target{seen.Model, seen.Effort}, err
}
