package probe

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"reverify/internal/snapshot"

	"golang.org/x/sync/errgroup"
)

// Starts are shared: every one that needs some prompt asks for this skill.
const sharedSkill = "workflow-authoring"

func defaultStart(skill string) Experiment { return Experiment{Prompt: "/" + skill} }

// aliasStart forces another concurrency figure than defaultStart, which shows where a text states it.
func aliasStart(skill, alias string) Experiment {
	return Experiment{Prompt: "/" + skill, Args: []string{"--model", alias}, Env: map[string]string{concurrencyVariable: otherConcurrency}}
}

// Snapshot runs the standard experiments side by side.
func (p *Prober) Snapshot(ctx context.Context) (snapshot.Snapshot, error) {
	found := snapshot.Snapshot{Aliases: map[string]snapshot.Alias{}}
	var mutex sync.Mutex
	var running errgroup.Group
	resolve := func(alias string, e Experiment) (Observation, error) {
		seen, err := p.cached(ctx, e)
		mutex.Lock()
		defer mutex.Unlock()
		found.Aliases[alias] = snapshot.Alias{Model: seen.Model, Effort: seen.Effort}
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

// WithSettings returns what a session sends under the given settings.
func (p *Prober) WithSettings(ctx context.Context, settings json.RawMessage) (snapshot.Alias, error) {
	seen, err := p.cached(ctx, Experiment{Prompt: "hello", Settings: settings})
	return snapshot.Alias{Model: seen.Model, Effort: seen.Effort}, err
}
