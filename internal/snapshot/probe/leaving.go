package probe

import (
	"context"
	"encoding/json"

	"reverify/internal/snapshot"
)

const sharedSkill = "workflow-authoring"

func defaultStart(skill string) Experiment { return Experiment{Prompt: "/" + skill} }

// aliasStart forces another concurrency figure than defaultStart, which shows where a text states it.
func aliasStart(skill, alias string) Experiment {
	return Experiment{Prompt: "/" + skill, Args: []string{"--model", alias}, Env: map[string]string{concurrencyVariable: otherConcurrency}}
}

// WithSettings returns what a session sends under the given settings.
func (p *Prober) WithSettings(ctx context.Context, settings json.RawMessage) (snapshot.Alias, error) {
	seen, err := p.Cached(ctx, Experiment{Prompt: "hello", Settings: settings})
	return snapshot.Alias{Model: seen.Model, Effort: seen.Effort}, err
}
