package drift

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/check"
	"reverify/internal/setup"
	"reverify/reports"
)

// Watched returns the names to look for among a build's strings: what settings files set, and Claude's own
// variables wherever they stand. Any other variable is most likely the user's, and in the build by chance.
func Watched(user setup.Setup) []string {
	names := user.Names()
	for _, use := range user.Uses {
		isClaudes := strings.HasPrefix(use.Name, "CLAUDE_") || strings.HasPrefix(use.Name, "ANTHROPIC_")
		if use.Role == setup.Variable && isClaudes {
			names = append(names, use.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Vanished reports the names in use that were among the strings of the baseline's build, and are not in this one.
func Vanished(user setup.Setup, before, now map[string]bool) []reports.Result {
	var results []reports.Result
	for _, name := range Watched(user) {
		present, sought := now[name]
		if !sought || present || !before[name] {
			continue
		}
		uses := user.UsesOf(name, setup.Variable, setup.Key, setup.HookEvent)
		results = append(results, reports.Result{
			ID: name, Subject: uses[0].Name, Status: reports.Review, UntilAccepted: true, Places: check.Places(uses),
			Message: fmt.Sprintf("`%s` has left the build's strings, so it may do nothing now", name),
			Next:    seekSuccessor,
		})
	}
	return results
}
