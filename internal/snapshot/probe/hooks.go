package probe

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// SafeTools are those whose effects end at the stub. A call that no hook blocks really runs.
var SafeTools = []string{"Agent", "Workflow", "SendMessage", "Skill"}

// CallWithHooks makes one call under the given settings, and never from the cache.
// Without an error, the observation has an Outcome.
func (p *Prober) CallWithHooks(ctx context.Context, settings json.RawMessage, call Call, mode string) (Observation, error) {
	if !slices.Contains(SafeTools, call.Tool) {
		return Observation{}, fmt.Errorf("%s would really run if no hook blocked it", call.Tool)
	}
	e := Experiment{Prompt: "hello", Settings: settings, Calls: []Call{call}, Args: []string{"--include-hook-events"}}
	if mode != "" {
		e.Args = append(e.Args, "--permission-mode", mode)
		e.Env = map[string]string{"IS_SANDBOX": "1"} // or root is refused bypassPermissions
	}
	seen, err := p.Start(ctx, e)
	switch {
	case err != nil:
	case seen.Outcome == nil:
		err = fmt.Errorf("the build gave no result for the %s call", call.Tool)
	case len(seen.Hooks) == 0 && strings.Contains(seen.Outcome.Text, "<tool_use_error>"):
		reason := strings.NewReplacer("<tool_use_error>", "", "</tool_use_error>", "").Replace(seen.Outcome.Text)
		err = fmt.Errorf("the build refused the input before any hook ran: %s", reason)
	}
	return seen, err
}
