package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

func (l *linter) key(name string, uses []setup.Use) {
	parent := strings.TrimSuffix(strings.TrimSuffix(name, lastPart(name)), ".")
	if !l.saw(snapshot.SettingsPart) {
		if parent == "" && l.standingOf(name, setup.Key) == absent {
			l.unknown(reports.Review, uses, "the key `%s` is not among this build's strings, so it may do nothing", name)
		}
		l.leaveOut("the settings schema")
		return
	}
	siblings := l.keysBelow[parent]
	if slices.Contains(siblings, lastPart(name)) || siblings == nil || slices.Contains(siblings, "*") {
		return
	}
	meant, standing := l.meantKey(name, parent), l.standingOf(name, setup.Key)
	switch {
	case strings.EqualFold(meant, name):
		l.unknown(reports.Fail, uses, "this build does not read `%s`, as the key is spelled `%s`", name, meant)
	case name == "mcpServers":
		l.unknown(reports.Review, uses,
			"`%s` is not in this build's settings schema; servers are defined in `.mcp.json`", name)
	case meant != "" && (standing != listed || lastPart(meant) == lastPart(name)):
		l.unknown(reports.Review, uses, "`%s` is not in this build's settings schema, which has `%s`", name, meant)
	case standing == absent:
		l.unknown(reports.Review, uses,
			"`%s` is not in this build's settings schema or among its strings, so it may do nothing", name)
	case standing != listed:
		l.harmless = append(l.harmless, uses...) // a key can leave the schema and still work
	}
}

// meantKey returns the key of the schema that a name misspells, or that it puts at the wrong level.
func (l *linter) meantKey(name, parent string) string {
	own := strings.ToLower(lastPart(name))
	for _, sibling := range l.keysBelow[parent] {
		if levenshtein.ComputeDistance(own, strings.ToLower(sibling)) <= min(len(own)/6, 2) {
			return strings.TrimPrefix(parent+"."+sibling, ".")
		}
	}
	for _, other := range []string{"", "permissions", "sandbox"} {
		if slices.Contains(l.keysBelow[other], lastPart(name)) && (parent == "" || other == "" && parent == "permissions") {
			return strings.TrimPrefix(other+"."+lastPart(name), ".")
		}
	}
	return ""
}

// asUsed leaves events and models out of a key, as a setup.Use does.
var asUsed = strings.NewReplacer("hooks.*.hooks.", "hooks.", "hooks.*.", "hooks.", "modelSettings.*.", "modelSettings.")

// schemaLevels returns the keys of the build's schema under each parent.
func (k Known) schemaLevels() map[string][]string {
	if k.Build == nil {
		return nil
	}
	levels := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(k.Build.Keys)) {
		parent := ""
		for part := range strings.SplitSeq(asUsed.Replace(key), ".") {
			if !slices.Contains(levels[parent], part) {
				levels[parent] = append(levels[parent], part)
			}
			parent = strings.TrimPrefix(parent+"."+part, ".")
		}
	}
	return levels
}
