package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
	"reverify/internal/manual"
	"reverify/internal/setup"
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
		head, tail := toolIn{use.File, use.Name[:i]}, toolIn{use.File, use.Name[i:]}
		if unicode.IsUpper(rune(use.Name[i])) && (l.toolsByFile[head] || l.toolsByFile[tail]) {
			return true
		}
	}
	return false
}

// variable judges what a settings file sets for the build: a name of the docs or with its prefix, which no script has.
func (l *linter) variable(name string, uses []setup.Use) {
	if slices.ContainsFunc(uses, func(use setup.Use) bool { return l.kinds[use.File] != setup.SettingsKind }) {
		return
	}
	entry, isDocumented := l.Docs.Entry(name, setup.Variable)
	if l.lacksString(name) && (isDocumented || strings.HasPrefix(name, "CLAUDE_CODE_")) {
		l.unknown(reports.Review, uses, "the variable `%s` is not among this build's strings, so it may do nothing", name)
	} else if isDocumented && isRemoved(entry) {
		l.unknown(reports.Review, uses, "the docs list the variable `%s` as removed", name)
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
		l.unknown(reports.Review, uses,
			"`%s` is not a hook event that this build or the docs list, so its hooks may never run", name)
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
			l.unknown(reports.Review, own,
				"`%s` is not a key of a skill's front matter in the docs, which have `%s`", name, hyphenated(name))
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
