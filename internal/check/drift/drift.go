// Package drift reports what a build does differently from the baseline's.
package drift

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// machineTools come and go with the machine's shells, whatever the build.
var machineTools = []string{"Bash", "PowerShell", "Monitor"}

// Moves reports the facts that moved since the baseline.
func Moves(before, now baseline.Probe) []reports.Result {
	var results []reports.Result
	compared := 0
	for _, name := range slices.Sorted(maps.Keys(mergedKeys(before.Facts, now.Facts))) {
		old, updated, comparable := comparableFact(name, before, now)
		if !comparable {
			continue
		}
		if compared++; slices.Equal(old, updated) {
			continue
		}
		result := reports.Result{ID: name, Subject: name, Status: reports.Review, UntilAccepted: true, Want: reports.List(old), Got: reports.List(updated),
			Message: describeMove(name, old, updated), Next: "check what of yours relies on it, then `reverify accept`"}
		if result.Message != "" {
			results = append(results, result)
		}
	}
	summary := fmt.Sprintf("the build showed %s; with no baseline for them, none was compared", plural.Count(len(now.Facts), "fact"))
	if before.Facts != nil {
		summary = fmt.Sprintf("%d of %s seen in the build are as in %s", compared-len(results), plural.Count(compared, "fact"), before.Version)
	}
	return append(results, reports.Result{ID: "facts", Status: reports.Pass, Noted: before.Facts == nil, Message: summary})
}

func mergedKeys(a, b map[string][]string) map[string][]string {
	all := map[string][]string{}
	maps.Copy(all, a)
	maps.Copy(all, b)
	return all
}

// comparableFact leaves out what differs between machines, and what a broader fact already tells.
func comparableFact(name string, before, now baseline.Probe) (old, updated []string, comparable bool) {
	old, updated = before.Facts[name], now.Facts[name]
	if before.Facts == nil {
		return nil, nil, false
	}
	if name == "tools" || name == "skills" {
		isLocal := func(tool string) bool { return slices.Contains(machineTools, tool) }
		return slices.DeleteFunc(slices.Clone(old), isLocal), slices.DeleteFunc(slices.Clone(updated), isLocal), before.OS == now.OS
	}
	parts := strings.Split(name, ".")
	switch {
	case parts[0] == "tool" && len(parts) > 2:
		inputs := "tool." + parts[1] + ".inputs"
		inBoth := slices.Contains(before.Facts["tools"], parts[1]) && slices.Contains(now.Facts["tools"], parts[1])
		if input := parts[len(parts)-1]; name != inputs {
			inBoth = inBoth && slices.Contains(before.Facts[inputs], input) && slices.Contains(now.Facts[inputs], input)
		}
		return old, updated, inBoth && (before.OS == now.OS || !slices.Contains(machineTools, parts[1]))
	case parts[0] == "alias" && strings.HasSuffix(name, ".effort"):
		return old, updated, old != nil && updated != nil
	}
	return old, updated, true
}

func describeMove(name string, old, updated []string) string {
	switch {
	case name == "subagent.model-order":
		return fmt.Sprintf("a subagent's model is now chosen by %s; it was %s", strings.Join(updated, " > "), strings.Join(old, " > "))
	case strings.HasPrefix(name, "alias.") && len(old) == 1 && len(updated) == 1:
		alias, what, _ := strings.Cut(strings.TrimPrefix(name, "alias."), ".")
		return fmt.Sprintf("`%s` now has the %s %s; it had %s", alias, what, updated[0], old[0])
	}
	var parts []string
	if gained := missingFrom(old, updated); gained != "" {
		parts = append(parts, "gained "+gained)
	}
	if lost := missingFrom(updated, old); lost != "" {
		parts = append(parts, "lost "+lost)
	}
	if parts == nil {
		return "" // only the order of a set changed
	}
	return fmt.Sprintf("`%s` %s", name, strings.Join(parts, " and "))
}

func missingFrom(set, items []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(set, item) }), ", ")
}
