package hookcase

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/session"
)

// outcome is what the hooks did with a call. Of several hooks' outcomes the greatest counts,
// so a crash is reported even if another hook decided.
type outcome int

const (
	neverRan outcome = iota
	allowed
	// ignored is an objection that the build did not obey, so the call is allowed.
	ignored
	asked
	denied
	crashed
)

func (o outcome) String() string {
	return []string{"never ran", "allowed", "allowed", "asked", "denied", "crashed"}[o]
}

var (
	// An interpreter that cannot find its script can exit 2, which the build takes for a denial.
	missingScript = lazy.Regexp(
		`(?i)(?:can't|cannot) open\b.*(?:No such file|Errno 2)|sh: \d+: (?:Can't open|Syntax error)|: syntax error near`)
	objection = lazy.Regexp(`(?i)(?:decision|behavior)"\s*:\s*"(?:deny|block|ask)"`)
)

// outcomeOf also returns the hook's reason or error.
func outcomeOf(event string, run witness.CaseRun) (greatest outcome, detail string) {
	for _, hook := range run.Hooks {
		own, reason := decision(hook)
		switch {
		case (own == asked || own == denied) && !obeyed(event, own, reason, run):
			own = ignored
			if hook.ExitCode != 0 && hook.ExitCode != 2 {
				own, reason = crashed, fmt.Sprintf("exit code %d: %s", hook.ExitCode, reason)
			}
		case own == allowed && objection().MatchString(hook.Stdout):
			own, reason = ignored, hook.Stdout
		}
		if own > greatest {
			greatest, detail = own, strings.TrimSpace(reason)
		}
	}
	return greatest, detail
}

// obeyed reports whether the build did what a hook's objection asks at that event.
func obeyed(event string, answer outcome, reason string, run witness.CaseRun) bool {
	switch {
	case event == "PreToolUse" && answer == denied:
		return run.Result.IsError && run.Result.Asked == nil
	case event == "PreToolUse":
		return run.Result.IsError || run.Result.Asked != nil
	case event == "UserPromptSubmit":
		return len(run.Sent) == 0
	}
	return reason != "" && wasSent(run, strings.TrimSpace(reason))
}

func wasSent(run witness.CaseRun, words string) bool {
	return slices.ContainsFunc(run.Sent, func(sent string) bool { return strings.Contains(sent, words) })
}

func decision(run session.HookRun) (outcome, string) {
	var output struct {
		Decision, Reason, StopReason string
		Continue                     *bool
		HookSpecificOutput           struct{ PermissionDecision, PermissionDecisionReason string }
	}
	isJSON := json.Unmarshal([]byte(run.Stdout), &output) == nil
	verdict := cmp.Or(output.HookSpecificOutput.PermissionDecision, output.Decision)
	reason := cmp.Or(output.HookSpecificOutput.PermissionDecisionReason, output.Reason, output.StopReason, run.Stderr)
	isValid := run.ExitCode != 0 || run.Outcome == "success"
	switch {
	case run.ExitCode == 2 && !missingScript().MatchString(run.Stderr):
		return denied, reason
	case isValid && (verdict == "deny" || verdict == "block" || output.Continue != nil && !*output.Continue):
		return denied, reason
	case isValid && verdict == "ask":
		return asked, reason
	case run.ExitCode != 0:
		return crashed, fmt.Sprintf("exit code %d: %s", run.ExitCode, cmp.Or(strings.TrimSpace(run.Stderr), run.Stdout))
	case !isValid || !isJSON && strings.HasPrefix(strings.TrimSpace(run.Stdout), "{"):
		return crashed, cmp.Or(run.Stderr, "it timed out, or its output is not valid JSON: "+run.Stdout)
	}
	return allowed, reason
}
