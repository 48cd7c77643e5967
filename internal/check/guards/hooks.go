package guards

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/secret"
	"reverify/internal/setup"
	"reverify/reports"
)

var (
	nameList = lazy.Regexp(`^[\w|, -]+$`)
	// eventsWithKinds are matched on one of a few words, which the docs give.
	eventsWithKinds = []string{
		"SessionStart", "SessionEnd", "Setup", "Notification", "PreCompact", "PostCompact", "ConfigChange", "StopFailure",
		"InstructionsLoaded",
	}
)

func (j *judge) hook(hook witness.Hook) reports.Status {
	key, title := strings.TrimSpace(hook.Event+" "+hook.Type+" hook "+hook.QuotableMatcher()), "the "+hook.Event+" hook"
	if condition := "if: " + setup.QuotableRule(hook.If); hook.If != "" {
		key, title = key+" "+condition, title+" with `"+condition+"`"
	}
	l := j.numbered(line{"hooks", key, title, hook.File, cmp.Or(hook.IfLine, hook.Line)})
	withoutSecrets(hook.If, &hook.Trial, &hook.Nested)
	if hook.Verdict != witness.Fires && j.DidNotLoad(hook.File, hook.Line) {
		j.keep(l, "", "")
		return reports.Skipped
	}
	status := j.matcher(hook)
	matches := slices.ContainsFunc(hook.Parts, func(part witness.Part) bool { return part.Verdict == witness.Fires })
	hasNoCall := hook.If != "" && !hook.MatchesTools()
	if hook.Verdict == witness.Fires {
		j.compare(l, "", hook.Trial, "check that the hook should now run, then accept the run")
		j.compare(l, " below", hook.Nested, anyDepth)
		if hook.Parts[0].Text == "" && strings.Trim(hook.Matcher, ".*") != "" {
			j.At(hook.File, hook.MatcherLine, "ignored matchers", "a matcher has no effect on %s: the hook runs each time", check.What).
				Listing(hook.Event).Note()
		}
		return cmp.Or(status, reports.Pass)
	}
	j.keep(l, "", hook.Verdict)
	if status != "" && !matches || hook.Verdict == "" && !hasNoCall {
		return cmp.Or(status, reports.Skipped)
	}
	silent := func(fault string) *check.Cause {
		c := j.At(l.file, l.number, "silent "+key, "%s %s", title, fault)
		c.Subject = hook.Event
		return c.Quoting("witness", outcome(hook.Trial)).Said(secret.Line(hook.Said))
	}
	const removeIf = "remove `if`, and test in the hook's script"
	switch {
	case hasNoCall && hook.Verdict == "":
		silent("may never run, as that event has no tool call to match").
			Quoting("witness", "not tried: "+hook.Event+" cannot be raised here").Review(removeIf)
	case hasNoCall:
		silent("never runs, as that event has no tool call to match").Fail(removeIf)
	case hook.Slash == witness.FromTheRoot:
		c := silent("never runs: one leading slash is not the root of the disk")
		c.Fail(cmp.Or(mend(c, hook.If, strings.Replace(hook.If, "(/", "(//", 1), false), "begin the path with `//`"))
	case hook.If != "" && hook.Said == "":
		silent("never runs").Fail("give `if` one rule on a command or a path, such as `Bash(git *)`, for a tool that the matcher takes")
	case hook.Type != "command":
		silent("never runs, as the build runs no `" + hook.Type + "` hook there").Fail("make it a `command` hook")
	default:
		silent("never runs from this file").Fail("move the hook to a settings file, or to a plugin's hooks.json")
	}
	return reports.Fail
}

// matcher reports each part of a matcher that never matches, and returns the status if there is one.
func (j *judge) matcher(hook witness.Hook) (status reports.Status) {
	dead := func(as reports.Status, part witness.Part, fault, mended string) {
		subject, next := secret.Line(part.Text), "correct the matcher, or remove the hook"
		c := j.At(hook.File, hook.MatcherLine, "matcher:"+subject, "the matcher `%s` %s", subject, fault).On(subject).
			Quoting("witness", cmp.Or(outcome(part.Trial), "no "+hook.Event+" could be raised for `"+subject+"`"))
		if mended != "" {
			next = cmp.Or(mend(c, part.Text, mended, false), next)
		}
		if column := hook.MatcherNode.Column; c.Fix != nil && column > 0 && !strings.Contains(hook.Matcher, `\`) {
			c.Fix.Edits[0].Column = column + len(`"`) + strings.Index(hook.Matcher, part.Text)
		}
		c.Add(as, next)
		status = as
	}
	isList := nameList().MatchString(hook.Matcher)
	if !isList && len(hook.Parts) > 1 && !slices.ContainsFunc(hook.Parts, func(p witness.Part) bool { return p.Verdict != witness.Silent }) {
		hook.Parts = []witness.Part{{Text: hook.Matcher, Trial: hook.Parts[0].Trial}} // the fault may be in any part
	}
	for _, part := range hook.Parts {
		spelled := names.Spelled(part.Text, slices.Concat(j.Tools, []string{part.Meant}))
		if strings.HasSuffix(part.Meant, ":"+part.Text) { // it lacks a plugin's prefix
			spelled = part.Meant
		}
		isRespelled := part.Text != "" && spelled != "" && spelled != part.Text
		switch hasTwin := slices.ContainsFunc(hook.Parts, func(p witness.Part) bool { return p.Text == spelled }); {
		case part.Verdict == witness.Fires, isRespelled && hasTwin:
		case part.Verdict == "" && hook.Verdict == witness.Fires && len(hook.Parts) == 1:
		case isRespelled && (part.Verdict == witness.Silent || isList && hook.MatchesTools()):
			dead(reports.Fail, part, "never matches, as the name is spelled `"+spelled+"`", spelled)
		case part.Verdict == witness.Silent && strings.HasPrefix(part.Text, "mcp__"):
			fault, mended := serverFault(part, isList)
			dead(reports.Fail, part, fault, mended)
		case part.Verdict == witness.Silent:
			dead(reports.Fail, part, "never matches: it is tried on a name alone, as a list or a JavaScript regular expression", "")
		case !isList || !hook.MatchesTools() || len(hook.Parts) > 1 || part.IsOffered || strings.HasPrefix(part.Text, "mcp__"):
		case j.Doubt(part.Text) == reports.Fail:
			dead(reports.Fail, part, "never matches, as this build has no such tool", "")
		case j.Doubt(part.Text) == reports.Review:
			dead(reports.Review, part, "names no tool that this build offers or the docs list, so its hook may never run", "")
		}
	}
	if status == "" && hook.Verdict != witness.Fires && isList && slices.Contains(eventsWithKinds, hook.Event) {
		entry := j.EventEntry(hook.Event)
		isGiven := func(name string) bool { return strings.Contains(entry, "`"+strings.TrimSpace(name)+"`") }
		if entry != "" && !slices.ContainsFunc(strings.Split(strings.ReplaceAll(hook.Matcher, ",", "|"), "|"), isGiven) {
			dead(reports.Review, witness.Part{Text: hook.Matcher},
				"names no case that the docs give `"+hook.Event+"`, so its hook may never run", "")
		}
	}
	return status
}

// serverFault says why a matcher misses an MCP server's tools, and how to write it where that is certain.
func serverFault(part witness.Part, isList bool) (fault, mended string) {
	written, tool, _ := strings.Cut(strings.TrimPrefix(part.Text, "mcp__"), "__")
	server, _, _ := strings.Cut(strings.TrimPrefix(part.Meant, "mcp__"), "__")
	mended = "mcp__" + server + "__" + cmp.Or(tool, ".*")
	switch {
	case server != written && strings.HasSuffix(strings.ToLower(server), strings.ToLower(written)):
		return "never matches, as the build names that server `" + server + "`", mended
	case isList && tool == "":
		return "is compared with whole tool names, so it matches none of that server's tools", mended
	}
	return "matches none of that server's tools", ""
}
