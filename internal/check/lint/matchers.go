package lint

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/manual"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

var (
	listShape = lazy.Regexp(`^[\w|, -]+$`)
	// eventsWithKinds are matched on one of a few words, which the docs give. Others take names, or no matcher.
	eventsWithKinds = []string{
		"SessionStart", "SessionEnd", "Setup", "Notification", "PreCompact", "PostCompact", "ConfigChange", "StopFailure",
		"InstructionsLoaded",
	}
)

const correctMatcher = "correct the matcher, or remove the hook"

func (l *linter) matchers() {
	for _, hook := range l.user.Hooks {
		if hook.Matcher == "" || hook.Matcher == "*" || !hook.MatchesTools() && !slices.Contains(eventsWithKinds, hook.Event) {
			continue
		}
		// Builds differ on whether a hyphen, a comma or a space makes a matcher a regular expression.
		disputed := strings.Map(func(c rune) rune { return only(c, "-, ") }, hook.Matcher)
		names := strings.FieldsFunc(hook.Matcher, func(c rune) bool { return c == '|' || c == ',' })
		switch {
		case !listShape().MatchString(hook.Matcher):
			l.patternMatcher(hook)
		case disputed != "" && !l.saw(snapshot.HookFieldsPart):
			l.leaveOut("matchers with a hyphen, comma or space")
		case disputed != "" && strings.Trim(disputed, l.Build.MatcherListCharacters) != "":
			l.patternMatcher(hook)
		case hook.MatchesTools():
			l.toolListMatcher(hook, names)
		default:
			l.kindListMatcher(hook, names)
		}
	}
}

func only(c rune, set string) rune {
	if strings.ContainsRune(set, c) {
		return c
	}
	return -1
}

func (l *linter) deadMatcher(hook setup.Hook, status reports.Status, subject, message string) {
	l.report(reports.Result{
		ID: "matcher:" + subject, Subject: subject, Status: status, Message: message, Next: correctMatcher,
	}, hook.File, hook.MatcherLine)
	l.settled[setup.Use{Name: subject, Role: setup.Tool, File: hook.File, Line: hook.MatcherLine, Binding: true}] = true
}

// toolListMatcher leaves an unknown name beside a working one to the check of names.
func (l *linter) toolListMatcher(hook setup.Hook, names []string) {
	for _, name := range names {
		if name = strings.TrimSpace(name); name == "" || l.toolNow(name) != "" {
			continue
		}
		if server, isServer := strings.CutPrefix(name, "mcp__"); isServer {
			if !strings.Contains(strings.TrimSuffix(server, "__"), "__") {
				l.deadMatcher(hook, reports.Fail, name, fmt.Sprintf("the matcher `%s` is compared with whole tool names, "+
					"so it matches none of that server's tools; `%s__.*` does", name, strings.TrimRight(name, "_")))
			}
			continue
		}
		standing, spelled := l.standingOf(name, setup.Tool), l.toolSpelled(name)
		switch {
		case standing == listed, slices.Contains(names, spelled):
		case spelled != "":
			l.deadMatcher(hook, reports.Fail, name, fmt.Sprintf("the matcher `%s` never matches, as the tool is spelled `%s`", name, spelled))
		case len(names) > 1:
		case standing == absent:
			l.deadMatcher(hook, reports.Fail, name, fmt.Sprintf("the matcher `%s` never matches, as this build has no such tool", name))
		case standing == unlisted:
			l.deadMatcher(hook, reports.Review, name,
				fmt.Sprintf("the matcher `%s` names no tool that this build offers or the docs list, so its hook may never run", name))
		}
	}
}

func (l *linter) kindListMatcher(hook setup.Hook, names []string) {
	entry, isDocumented := l.Docs.Entry(hook.Event, setup.HookEvent)
	if !isDocumented {
		l.leaveOut("matchers of other events than a tool's")
		return
	}
	if !slices.ContainsFunc(names, func(name string) bool { return manual.HasWord(entry.Text(), "`"+strings.TrimSpace(name)+"`") }) {
		l.deadMatcher(hook, reports.Review, hook.Matcher,
			fmt.Sprintf("the docs give `%s` no case that the matcher `%s` names, so its hook may never run", hook.Event, hook.Matcher))
	}
}

// brokenAnywhere are the faults of a pattern that JavaScript refuses too. It allows some that Go does not, such as a lookahead.
var brokenAnywhere = []syntax.ErrorCode{
	syntax.ErrMissingBracket, syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingRepeatArgument,
	syntax.ErrTrailingBackslash,
}

func (l *linter) patternMatcher(hook setup.Hook) {
	shown := hook.QuotableMatcher()
	tree, err := syntax.Parse(hook.Matcher, syntax.Perl)
	fault, isFault := errors.AsType[*syntax.Error](err)
	switch {
	case isFault && slices.Contains(brokenAnywhere, fault.Code):
		l.deadMatcher(hook, reports.Fail, shown, fmt.Sprintf("the matcher `%s` is not a valid regular expression, so its hook never runs", shown))
	case err != nil:
	case !fitsAName(tree):
		l.deadMatcher(hook, reports.Fail, shown,
			fmt.Sprintf("the matcher `%s` is tried on a name alone and asks for characters that no name has, so its hook never runs", shown))
	case hook.MatchesTools() && l.isPermissionRule(hook.Matcher):
		l.deadMatcher(hook, reports.Fail, shown,
			fmt.Sprintf("the matcher `%s` is written as a permission rule, but is tried on the tool's name alone, so its hook never runs", shown))
	}
}

// fitsAName reports whether a pattern can match text of only letters, digits, underscores and hyphens.
func fitsAName(pattern *syntax.Regexp) bool {
	switch pattern.Op {
	case syntax.OpLiteral:
		return listShape().MatchString(string(pattern.Rune)) && !strings.ContainsAny(string(pattern.Rune), "|, ")
	case syntax.OpAlternate:
		return slices.ContainsFunc(pattern.Sub, fitsAName)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(pattern.Sub, func(part *syntax.Regexp) bool { return !fitsAName(part) })
	}
	return true
}

var ruleShape = lazy.Regexp(`^([A-Z]\w+)\([a-z.][^()]*\)$`)

// isPermissionRule tells Bash(git:*), which asks for a tool named Bashgit, from Notebook(Edit|Read) and Bash(.*).
func (l *linter) isPermissionRule(matcher string) bool {
	rule := ruleShape().FindStringSubmatch(matcher)
	if rule == nil || l.standingOf(rule[1], setup.Tool) != listed {
		return false
	}
	matches, err := regexp.MatchString(matcher, rule[1])
	return err == nil && !matches
}
