package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"reverify/internal/base/lazy"
	"reverify/internal/manual"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

const replaceName = "correct the name, or remove it"

// names judges each name that the build or a script acts on, once for all its uses.
func (l *linter) names() {
	type named struct {
		name string
		role setup.Role
	}
	var order []named
	uses := map[named][]setup.Use{}
	for _, use := range l.user.Uses {
		if key := (named{use.Name, use.Role}); use.Binding && !l.settled[use] {
			if uses[key] == nil {
				order = append(order, key)
			}
			uses[key] = append(uses[key], use)
		}
	}
	judges := map[setup.Role]func(string, []setup.Use){
		setup.Tool: l.tool, setup.Key: l.key, setup.Variable: l.variable, setup.Flag: l.flag, setup.Model: l.model,
		setup.HookEvent: l.event, setup.FrontMatterKey: l.frontMatterKey,
	}
	for _, key := range order {
		if judge := judges[key.role]; judge != nil {
			judge(key.name, uses[key])
		}
	}
}

func (l *linter) unknown(status reports.Status, uses []setup.Use, format string, args ...any) {
	for _, use := range uses {
		l.report(reports.Result{
			ID: strings.ReplaceAll(string(use.Role), " ", "-") + "-name:" + use.Name, Subject: use.Name, Status: status,
			Message: fmt.Sprintf(format, args...), Next: replaceName,
		}, use.File, use.Line)
	}
}

func (l *linter) tool(name string, uses []setup.Use) {
	if strings.HasPrefix(name, "mcp__") || strings.HasSuffix(name, "*") {
		return // only its server knows
	}
	switch standing := l.standingOf(name, setup.Tool); {
	case standing == listed:
	case l.toolNow(name) != "":
		l.harmless = append(l.harmless, uses...)
	case standing == untold:
		l.leaveOut("some tool names")
	default:
		for _, use := range uses {
			if l.isHarmless(use, standing) {
				l.harmless = append(l.harmless, use)
			} else {
				l.unknown(reports.Review, []setup.Use{use}, "`%s` is not a tool that this build offers or the docs list", name)
			}
		}
	}
}

// isHarmless reports whether a tool that is no more does no harm where it stands: in a rule that only allows, or
// beside the tool that took over its work, as MultiEdit beside Edit.
func (l *linter) isHarmless(use setup.Use, standing standing) bool {
	if standing == unlisted && l.allowed[allowance{use.File, use.Line, use.Name}] {
		return true
	}
	for i := 1; i < len(use.Name); i++ {
		if use.Name[i] >= 'A' && use.Name[i] <= 'Z' && (l.toolsByFile[toolIn{use.File, use.Name[:i]}] || l.toolsByFile[toolIn{use.File, use.Name[i:]}]) {
			return true
		}
	}
	return false
}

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
	case meant != "" && (standing != listed || lastPart(meant) == lastPart(name)):
		l.unknown(reports.Review, uses, "`%s` is not in this build's settings schema, which has `%s`", name, meant)
	case standing == absent:
		l.unknown(reports.Review, uses, "`%s` is not in this build's settings schema or among its strings, so it may do nothing", name)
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

// schemaLevels returns the keys of the build's schema under each parent.
func (k Known) schemaLevels() map[string][]string {
	if k.Build == nil {
		return nil
	}
	levels := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(k.Build.Keys)) {
		parent := ""
		for part := range strings.SplitSeq(key, ".") {
			if !slices.Contains(levels[parent], part) {
				levels[parent] = append(levels[parent], part)
			}
			parent = strings.TrimPrefix(parent+"."+part, ".")
		}
	}
	return levels
}

// variable judges only what a settings file sets for the build: a name with its prefix that no script of the user's has.
func (l *linter) variable(name string, uses []setup.Use) {
	if !strings.HasPrefix(name, "CLAUDE_CODE_") || slices.ContainsFunc(uses, func(use setup.Use) bool { return l.kinds[use.File] != setup.SettingsKind }) {
		return
	}
	if l.standingOf(name, setup.Variable) == absent {
		l.unknown(reports.Review, uses, "the variable `%s` is not among this build's strings, so it may do nothing", name)
	}
}

func (l *linter) flag(name string, uses []setup.Use) {
	if l.standingOf(name, setup.Flag) == absent {
		l.unknown(reports.Review, uses, "`%s` is not a flag that this build or the docs list", name)
	}
}

func (l *linter) model(name string, uses []setup.Use) {
	// A script may send its model to the API itself.
	uses = slices.DeleteFunc(uses, func(use setup.Use) bool { return l.kinds[use.File] == setup.ScriptKind })
	if strings.HasPrefix(name, "claude-") && l.standingOf(name, setup.Model) == absent && !l.Docs.Mentions(name) {
		l.unknown(reports.Review, uses, "`%s` is not a model that this build or the docs name", name)
	}
}

func (l *linter) event(name string, uses []setup.Use) {
	if standing := l.standingOf(name, setup.HookEvent); standing == absent || standing == unlisted {
		l.unknown(reports.Review, uses, "`%s` is not a hook event that this build or the docs list, so its hooks may never run", name)
	}
}

// frontMatterKey tells a misspelt key of a skill from an author's own. The build itself judges an agent's.
func (l *linter) frontMatterKey(name string, uses []setup.Use) {
	for _, kind := range []setup.Kind{setup.AgentKind, setup.SkillKind} {
		role := map[setup.Kind]setup.Role{setup.AgentKind: manual.AgentField, setup.SkillKind: manual.SkillField}[kind]
		own := slices.DeleteFunc(slices.Clone(uses), func(use setup.Use) bool { return l.kinds[use.File] != kind })
		if _, isDocumented := l.Docs.Entry(name, role); isDocumented || len(own) == 0 || l.Docs.Unread(role) != nil {
			continue
		}
		if _, isMisspelt := l.Docs.Entry(hyphenated(name), role); isMisspelt && kind == setup.SkillKind {
			l.unknown(reports.Review, own, "`%s` is not a key of a skill's front matter in the docs, which have `%s`", name, hyphenated(name))
		} else {
			l.harmless = append(l.harmless, own...)
		}
	}
}

// hyphenated turns allowed_tools and allowedTools into allowed-tools.
func hyphenated(key string) string {
	return strings.ToLower(wordStart().ReplaceAllString(strings.ReplaceAll(key, "_", "-"), "$1-$2"))
}

var wordStart = lazy.Regexp(`([a-z])([A-Z])`)
