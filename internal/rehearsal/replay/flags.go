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
	toolName  = lazy.Regexp(`\b[A-Z][A-Za-z]{1,30}\b`)
)

// agentFile stands in for the file that a script gives to --agent.
const agentFile = "sample.md"

// safeFlags returns the flags of a call that can be passed on, each with one value or none, and the names of the others.
func safeFlags(call setup.Call) (safe []setup.CallFlag, left []string) {
	for _, flag := range call.Flags {
		if flag.Name == "-p" || flag.Name == "--print" {
			continue
		}
		if values, isSafe := safeValues(flag); isSafe {
			safe = append(safe, setup.CallFlag{Name: flag.Name, Values: values, Line: flag.Line})
		} else {
			left = append(left, flag.Name)
		}
	}
	return safe, left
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
		return []string{strings.Join(tools, ",")}, shell.IsKnown(first) && first != "default"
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
