package probe

import (
	"context"
	"encoding/json"

	"reverify/internal/snapshot"
)

// WithSettings returns what a session sends under the given settings.
func (p *Prober) WithSettings(ctx context.Context, settings json.RawMessage) (snapshot.Alias, error) {
	seen, err := p.Cached(ctx, Experiment{Prompt: "hello", Settings: settings})
	return snapshot.Alias{Model: seen.Model, Effort: seen.Effort}, err
}
