package replay

import (
	"encoding/json"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/secret"
	"reverify/internal/setup"
	"reverify/internal/shell"
)

// Only the flags that are named here are passed on, as others run commands, start servers or write files.
var (
	switches  = []string{"--verbose", "--include-partial-messages", "--no-session-persistence", "--disable-slash-commands"}
	wordFlags = []string{
		"--output-format", "--model", "--fallback-model", "--effort", "--max-turns", "--max-budget-usd",
		"--permission-mode", "--agent",
	}
	toolFlags = []string{"--allowedTools", "--allowed-tools", "--disallowedTools", "--disallowed-tools", "--tools"}
	// textFlags take a prompt, which is replaced.
	textFlags = []string{"--system-prompt", "--append-system-prompt"}

	plainWord = lazy.Regexp(`^[A-Za-z0-9][\w.\[\]-]{0,40}$`)
	ruleBody  = lazy.Regexp(`(?s)\(.*?\)(?:,|\s|$)|\(.*`)
	sentence  = lazy.Regexp(`^[^(,]* [a-z]+\b`)
	toolName  = lazy.Regexp(`\b[A-Z][A-Za-z]{1,30}\b`)
)

// These stand in for a script's prompt, and for the file that it gives to --agent.
const (
	prompt    = "say hello"
	agentFile = "sample.md"
)

// New prepares the replay of a call.
func New(call setup.Call) Replay {
	r := Replay{Call: call}
	for _, flag := range call.Flags {
		if values, isSafe := safeValues(flag); isSafe {
			r.Passed = append(r.Passed, setup.CallFlag{Name: flag.Name, Values: values, Line: flag.Line})
		} else if flag.Name != "-p" && flag.Name != "--print" {
			r.Left = append(r.Left, flag.Name)
		}
	}
	return r
}

func safeValues(flag setup.CallFlag) (values []string, isSafe bool) {
	if slices.Contains(switches, flag.Name) || len(flag.Values) == 0 {
		return nil, slices.Contains(switches, flag.Name)
	}
	switch first := flag.Values[0]; {
	case slices.Contains(textFlags, flag.Name):
		return []string{"Be brief."}, true
	case slices.Contains(toolFlags, flag.Name):
		// A rule with brackets covers only some calls, and none of those is made.
		tools := toolName().FindAllString(ruleBody().ReplaceAllString(first, "_ "), -1)
		values = []string{strings.Join(tools, ",")}
		if last := len(flag.Values) - 1; last > 0 && sentence().MatchString(flag.Values[last]) {
			values = append(values, prompt) // where the script has its own
		}
		return values, shell.IsKnown(first) && first != "default"
	case flag.Name == "--agent" && strings.HasSuffix(first, ".md"):
		return []string{"./" + agentFile}, true
	case flag.Name == "--json-schema":
		own := strings.ReplaceAll(first, "://json-schema.org/", "")
		return flag.Values[:1], json.Valid([]byte(first)) && shell.IsKnown(first) && secret.Line(own) == own
	default:
		// The build refuses bypassPermissions to root, and auto asks a model: neither says anything of the script.
		return flag.Values[:1], slices.Contains(wordFlags, flag.Name) && plainWord().MatchString(first) &&
			secret.Line(first) == first && first != "bypassPermissions" && first != "auto"
	}
}
