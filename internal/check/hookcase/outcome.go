package hookcase

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/snapshot/probe"
	"reverify/internal/snapshot/trial"
)

// outcome is what the hooks did with a call. Of several hooks' outcomes the greatest counts,
// so a crash is reported even if another hook decided.
type outcome int

const (
	neverRan outcome = iota
	allowed
	denied
	crashed
)

func (o outcome) String() string { return []string{"never ran", "allowed", "denied", "crashed"}[o] }

// An interpreter that cannot find its script can exit 2, which the build takes for a denial.
var missingScript = lazy.Regexp(
	`(?i)(?:can't|cannot) open\b.*(?:No such file|Errno 2)|sh: \d+: (?:Can't open|Syntax error)|: syntax error near`)

// outcomeOf also returns the hook's reason or error.
func outcomeOf(call trial.HookCall) (greatest outcome, detail string) {
	for _, run := range call.Runs {
		own, reason := decision(run, call.Result)
		if own == denied && !call.Result.IsError {
			own, reason = allowed, "the hook objected, but the build let the call run: "+reason
		}
		if own > greatest {
			greatest, detail = own, strings.TrimSpace(reason)
		}
	}
	return greatest, detail
}

func decision(run probe.HookRun, result probe.ToolResult) (outcome, string) {
	var output struct {
		Decision, Reason   string
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	isJSON := json.Unmarshal([]byte(run.Stdout), &output) == nil
	verdict := cmp.Or(output.HookSpecificOutput.PermissionDecision, output.Decision)
	reason := cmp.Or(output.HookSpecificOutput.PermissionDecisionReason, output.Reason, run.Stderr)
	objects := slices.Contains([]string{"deny", "block", "ask"}, verdict)
	if verdict == "ask" { // with nobody to ask, the build refuses
		reason = "it asks the user: " + reason
	}
	switch {
	case run.ExitCode == 2 && !missingScript().MatchString(run.Stderr):
		return denied, reason
	case objects && result.IsError && (run.ExitCode != 0 || run.Outcome == "success"):
		return denied, reason
	case run.ExitCode != 0:
		return crashed, fmt.Sprintf("exit code %d: %s", run.ExitCode, cmp.Or(strings.TrimSpace(run.Stderr), run.Stdout))
	case run.Outcome != "success" || !isJSON && strings.HasPrefix(strings.TrimSpace(run.Stdout), "{"):
		return crashed, cmp.Or(run.Stderr, "it timed out, or its output is not valid JSON: "+run.Stdout)
	case objects:
		return denied, reason
	}
	return allowed, reason
}
