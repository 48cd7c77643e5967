package lint

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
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

func (l *linter) matchers() {
	for _, hook := range l.user.Hooks {
		isJudged := hook.MatchesTools() || slices.Contains(eventsWithKinds, hook.Event)
		if hook.Matcher == "" || hook.Matcher == "*" || !isJudged {
			continue
		}
		// Builds differ on whether a hyphen, a comma or a space makes a matcher a regular expression.
		isDisputed := strings.ContainsAny(hook.Matcher, "-, ")
		names := strings.FieldsFunc(hook.Matcher, func(c rune) bool { return c == '|' || c == ',' })
		switch {
		case !listShape().MatchString(hook.Matcher):
			l.patternMatcher(hook)
		case isDisputed && !l.saw(snapshot.HookFieldsPart):
			l.leaveOut("matchers with a hyphen, comma or space")
		case isDisputed && !l.takesForAList(hook.Matcher):
			l.patternMatcher(hook)
		case hook.MatchesTools():
			l.toolListMatcher(hook, names)
		default:
			l.kindListMatcher(hook, names)
		}
	}
}

func (l *linter) takesForAList(matcher string) bool {
	return !strings.ContainsFunc(matcher, func(c rune) bool {
		return strings.ContainsRune("-, ", c) && !strings.ContainsRune(l.Build.MatcherListCharacters, c)
	})
}

// deadMatcher reports a matcher, or one name in it. The fault is worded to follow "the matcher `X`".
func (l *linter) deadMatcher(hook setup.Hook, status reports.Status, subject, fault string) {
	l.report(reports.Result{
		ID: "matcher:" + subject, Subject: subject, Status: status, Message: "the matcher `" + subject + "` " + fault,
		Next: "correct the matcher, or remove the hook",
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
				l.deadMatcher(hook, reports.Fail, name, "is compared with whole tool names, "+
					"so it matches none of that server's tools; `"+strings.TrimRight(name, "_")+"__.*` does")
			}
			continue
		}
		standing, spelled := l.standingOf(name, setup.Tool), l.toolSpelled(name)
		switch {
		case standing == listed, slices.Contains(names, spelled):
		case spelled != "":
			l.deadMatcher(hook, reports.Fail, name, "never matches, as the tool is spelled `"+spelled+"`")
		case len(names) > 1:
		case standing == absent:
			l.deadMatcher(hook, reports.Fail, name, "never matches, as this build has no such tool")
		case standing == unlisted:
			l.deadMatcher(hook, reports.Review, name,
				"names no tool that this build offers or the docs list, so its hook may never run")
		}
	}
}

func (l *linter) kindListMatcher(hook setup.Hook, names []string) {
	entry, isDocumented := l.Docs.Entry(hook.Event, setup.HookEvent)
	if !isDocumented {
		l.leaveOut("matchers of other events than a tool's")
		return
	}
	isGiven := func(name string) bool { return strings.Contains(entry.Text(), "`"+strings.TrimSpace(name)+"`") }
	if !slices.ContainsFunc(names, isGiven) {
		l.deadMatcher(hook, reports.Review, hook.Matcher,
			"names no case that the docs give `"+hook.Event+"`, so its hook may never run")
	}
}

// brokenAnywhere are the faults of a pattern that JavaScript refuses too, which a lookahead is not.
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
		l.deadMatcher(hook, reports.Fail, shown, "is not a valid regular expression, so its hook never runs")
	case err != nil:
	case !fitsAName(tree):
		l.deadMatcher(hook, reports.Fail, shown,
			"is tried on a name alone and asks for characters that no name has, so its hook never runs")
	case hook.MatchesTools() && l.isPermissionRule(hook.Matcher):
		l.deadMatcher(hook, reports.Fail, shown,
			"is written as a permission rule, but is tried on the tool's name alone, so its hook never runs")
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

var ruleShape = lazy.Regexp(`^([A-Z]\w+)(?:\([a-z.][^()]*\)|:.*)$`)

// isPermissionRule tells Bash(git:*), which asks for a tool named Bashgit, from Notebook(Edit|Read) and Bash(.*).
func (l *linter) isPermissionRule(matcher string) bool {
	for alternative := range strings.SplitSeq(matcher, "|") {
		rule := ruleShape().FindStringSubmatch(alternative)
		if rule == nil || l.standingOf(rule[1], setup.Tool) != listed {
			return false
		}
		if matches, err := regexp.MatchString(matcher, rule[1]); matches || err != nil {
			return false
		}
	}
	return true
}
