package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)


// HookOutcome is what the hooks did with a call.
type HookOutcome string

// The outcomes.
const (
	Denied   HookOutcome = "denied"
	Allowed  HookOutcome = "allowed"
	Crashed  HookOutcome = "crashed"
	NeverRan HookOutcome = "never ran"
)

// HookResult is the outcome of one call.
type HookResult struct {
	Outcome HookOutcome
	// Detail is the hook's reason or error.
	Detail string
	// Blocked says whether the call was stopped, which a crash may or may not do.
	Blocked bool
}

// An interpreter that cannot find its script can exit 2, which the build takes for a denial.
var missingScript = lazy.Regexp(`(?i)(?:can't|cannot) open\b.*(?:No such file|Errno 2)|sh: \d+: (?:Can't open|Syntax error)|: syntax error near`)

// HookCase makes one call under the given settings. It is never cached, as a hook's script may have changed.
func (p *Prober) HookCase(ctx context.Context, settings json.RawMessage, call Call, permissionMode string) (HookResult, error) {
	if !slices.Contains(SafeTools, call.Tool) {
		return HookResult{}, fmt.Errorf("%s would really run if no hook blocked it", call.Tool)
	}
	e := Experiment{Prompt: "hello", Settings: settings, Calls: []Call{call}, Args: []string{"--include-hook-events"}}
	if permissionMode != "" {
		e.Args = append(e.Args, "--permission-mode", permissionMode)
		e.Env = map[string]string{"IS_SANDBOX": "1"} // or root is refused bypassPermissions
	}
	seen, err := p.Start(ctx, e)
	if err != nil {
		return HookResult{}, err
	}
	if seen.Outcome == nil {
		return HookResult{}, fmt.Errorf("the build gave no result for the %s call", call.Tool)
	}
	if len(seen.Hooks) == 0 && strings.Contains(seen.Outcome.Text, "<tool_use_error>") {
		reason := strings.NewReplacer("<tool_use_error>", "", "</tool_use_error>", "").Replace(seen.Outcome.Text)
		return HookResult{}, fmt.Errorf("the build refused the input before any hook ran: %s", reason)
	}
	return judgeHooks(seen), nil
}

func judgeHooks(seen Observation) HookResult {
	result := HookResult{Outcome: NeverRan}
	for _, run := range seen.Hooks {
		outcome, detail := run.decision()
		if outcome == Denied && !seen.Outcome.IsError {
			outcome, detail = Allowed, "the hook objected, but the build let the call run: "+detail
		}
		// A crash is reported even if another hook decided.
		if rank := []HookOutcome{NeverRan, Allowed, Denied, Crashed}; slices.Index(rank, outcome) > slices.Index(rank, result.Outcome) {
			result.Outcome, result.Detail = outcome, strings.TrimSpace(detail)
		}
	}
	result.Blocked = result.Outcome == Denied || result.Outcome == Crashed && strings.Contains(seen.Outcome.Text, "hook error")
	return result
}

func (run HookRun) decision() (HookOutcome, string) {
	var output struct {
		Decision, Reason   string
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	isJSON := json.Unmarshal([]byte(run.Stdout), &output) == nil
	decision := cmp.Or(output.HookSpecificOutput.PermissionDecision, output.Decision)
	reason := cmp.Or(output.HookSpecificOutput.PermissionDecisionReason, output.Reason, run.Stderr)
	switch {
	case run.ExitCode == 2 && !missingScript().MatchString(run.Stderr):
		return Denied, reason
	case run.ExitCode != 0:
		return Crashed, fmt.Sprintf("exit code %d: %s", run.ExitCode, cmp.Or(strings.TrimSpace(run.Stderr), run.Stdout))
	case run.Outcome != "success" || !isJSON && strings.HasPrefix(strings.TrimSpace(run.Stdout), "{"):
		return Crashed, cmp.Or(run.Stderr, "it timed out, or its output is not valid JSON: "+run.Stdout)
	case decision == "deny" || decision == "block":
		return Denied, reason
	case decision == "ask": // with nobody to ask, the build refuses
		return Denied, "it asks the user: " + reason
	}
	return Allowed, reason
}
