package guards

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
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
	l := j.lineOf("hooks", key, title, reports.Place{File: hook.File, Line: cmp.Or(hook.IfLine, hook.Line)})
	withoutSecrets(hook.If, &hook.Trial, &hook.Nested)
	if hook.Verdict != witness.Fires && j.DidNotLoad(hook.File, hook.Line) {
		j.keep(l, "", witness.Trial{})
		return reports.Skipped
	}
	status := j.matcher(hook)
	matches := slices.ContainsFunc(hook.Parts, func(part witness.Part) bool { return part.Verdict == witness.Fires })
	hasNoCall := hook.If != "" && !hook.MatchesTools()
	if hook.Verdict == witness.Fires {
		j.compare(l, "", hook.Trial, "check that the hook should now run, then accept the run")
		j.compare(l, " below", hook.Nested, anyDepth)
		return cmp.Or(status, reports.Pass)
	}
	j.keep(l, "", hook.Trial)
	if status != "" && !matches || hook.Verdict == "" && !hasNoCall {
		return cmp.Or(status, reports.Skipped)
	}
	r := reports.Result{
		ID: "silent " + key, Status: reports.Fail, Subject: hook.Event, Message: l.title + " never runs",
		Evidence: evidence(hook.Trial, hook.Said), Places: []reports.Place{l.place},
	}
	switch {
	case hasNoCall:
		r.Message, r.Next = r.Message+", as that event has no tool call to match", "remove `if`, and test in the hook's script"
		if hook.Verdict == "" {
			r.Status, r.Message = reports.Review, l.title+" may never run, as that event has no tool call to match"
			r.Evidence = []reports.Evidence{{Source: "witness", Text: "not tried: " + hook.Event + " cannot be raised here"}}
		}
	case hook.Slash == witness.FromTheRoot:
		r.Message += ": one leading slash is not the root of the disk"
		r.Next = "begin the path with `//`"
		mend(&r, hook.If, strings.Replace(hook.If, "(/", "(//", 1))
	case hook.If != "" && hook.Said == "":
		r.Next = "give `if` one rule on a command or a path, such as `Bash(git *)`, for a tool that the matcher takes"
	case hook.Type != "command":
		r.Message, r.Next = r.Message+", as the build runs no `"+hook.Type+"` hook there", "make it a `command` hook"
	default:
		r.Message, r.Next = r.Message+" from this file", "move the hook to a settings file, or to a plugin's hooks.json"
	}
	return j.report(r)
}

// matcher reports each part of a matcher that never matches, and returns the status if there is one.
func (j *judge) matcher(hook witness.Hook) (status reports.Status) {
	dead := func(as reports.Status, part witness.Part, fault, mended string) {
		subject := secret.Line(part.Text)
		r := reports.Result{
			ID: "matcher:" + subject, Subject: subject, Status: as, Message: "the matcher `" + subject + "` " + fault,
			Places: []reports.Place{{File: hook.File, Line: hook.MatcherLine, Words: subject}}, Evidence: evidence(part.Trial),
			Next: "correct the matcher, or remove the hook",
		}
		if r.Evidence == nil {
			r.Evidence = []reports.Evidence{{Source: "witness", Text: "no " + hook.Event + " could be raised for `" + subject + "`"}}
		}
		if mended != "" {
			mend(&r, part.Text, mended)
		}
		if column := hook.MatcherNode.Column; r.Fix != nil && column > 0 && !strings.Contains(hook.Matcher, `\`) {
			r.Fix.Edits[0].Column = column + len(`"`) + strings.Index(hook.Matcher, part.Text)
		}
		status = j.report(r)
	}
	isList := nameList().MatchString(hook.Matcher)
	if !isList && len(hook.Parts) > 1 && !slices.ContainsFunc(hook.Parts, func(p witness.Part) bool { return p.Verdict != witness.Silent }) {
		hook.Parts = []witness.Part{{Text: hook.Matcher, Trial: hook.Parts[0].Trial}} // the fault may be in any part
	}
	for _, part := range hook.Parts {
		spelled := j.spelling(part)
		isRespelled := spelled != "" && spelled != part.Text
		switch hasTwin := slices.ContainsFunc(hook.Parts, func(p witness.Part) bool { return p.Text == spelled }); {
		case part.Verdict == witness.Fires || hook.Verdict == witness.Fires && len(hook.Parts) == 1 || isRespelled && hasTwin:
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

// spelling returns the name that a part of a matcher is, but for its case or a plugin's prefix.
func (j *judge) spelling(part witness.Part) string {
	for _, name := range slices.Concat(j.Tools, []string{part.Meant}) {
		if part.Text != "" && (strings.EqualFold(name, part.Text) || strings.HasSuffix(name, ":"+part.Text)) {
			return name
		}
	}
	return ""
}
