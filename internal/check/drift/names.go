package drift

import (
	"fmt"

	"reverify/internal/check"
	"reverify/internal/setup"
	"reverify/reports"
)

// Vanished reports the names in use that were among the strings of the baseline's build, and are not in this one.
func Vanished(user setup.Setup, before, now map[string]bool) []reports.Result {
	var results []reports.Result
	for _, name := range user.Names() {
		present, sought := now[name]
		if !sought || present || !before[name] {
			continue
		}
		results = append(results, reports.Result{
			ID: name, Subject: name, Status: reports.Review, UntilAccepted: true, Places: check.Places(user.UsesOf(name)),
			Message: fmt.Sprintf("`%s` was among the strings of the baseline build and is not in this one, "+
				"so it may do nothing now", name),
			Next: "look for its successor in the changelog, then replace or remove it",
		})
	}
	return results
}
