package scripts

import (
	"regexp"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup"
)

// refusals finds a guard that can only refuse by exit code 1.
func (j *judge) refusals(hook setup.Hook) {
	if hook.Event != "PreToolUse" && hook.Event != "UserPromptSubmit" || hook.Code.MayBlock ||
		hook.Handler.Get("onFailure").Text == "block" || hook.Handler.Get("async").Text == "true" {
		return
	}
	for _, exit := range hook.Code.Refusals {
		c := j.At(exit.File, exit.Line, "exit-1:"+hook.Event, "a %s hook refuses only by exit code 1, which blocks nothing", hook.Event)
		c.On("exit").Subject = hook.Event
		c.Quoting(hooksCode, "it has no exit code 2, and prints no decision").Review("exit with 2 where it is meant to block")
	}
}

// ignoredAnswers are the ways to answer that a build passes over.
var ignoredAnswers = []struct {
	id          string
	has, unless func() *regexp.Regexp
	fault, next string
}{
	{"unwrapped", lazy.Regexp(`["'](permissionDecision|additionalContext)\\?["']\s*:`), lazy.Regexp(`hookSpecificOutput|` + exitTwo),
		"outside `hookSpecificOutput`", "put it in `hookSpecificOutput`, beside `hookEventName`"},
	{"unnamed", lazy.Regexp(`(hookSpecificOutput)\\?["']?\s*[:=]\s*@?\{`), lazy.Regexp(`hookEventName`),
		"that has no `hookEventName`", "add `hookEventName` to it"},
	{"decision", lazy.Regexp(`["'](decision)\\?["']\s*:\s*\\?["']deny`), lazy.Regexp(`hookSpecificOutput|` + exitTwo),
		"that is `deny`, where it takes `block`", "answer with `permissionDecision` in `hookSpecificOutput`"},
}

const exitTwo = `\b[eE]xit[ (]+2\b`

var (
	blocks = lazy.Regexp(exitTwo + `|["']deny\\?["']`)
	// prints tells code that writes its answer itself from code that hands it to a library.
	prints  = lazy.Regexp(`\b(?:echo|printf?|cat|jq|dumps?|stringify|ConvertTo-Json)\b`)
	comment = lazy.Regexp(`(?m)^\s*(?:#|//).*`)
)

// answers finds an answer that is in the wrong shape, or that comes too late to block.
func (j *judge) answers(hook setup.Hook) {
	code := strings.Join(append([]string{hook.Command}, hook.Args...), " ")
	for _, start := range hook.Starts {
		file, _ := j.user.FileNamed(start.File)
		code += "\n" + string(file.Saved)
	}
	code = comment().ReplaceAllString(code, "")
	for _, answer := range ignoredAnswers {
		if found := answer.has().FindStringSubmatch(code); found != nil && prints().MatchString(code) && !answer.unless().MatchString(code) {
			j.At(hook.File, hook.Line, "answer:"+answer.id+":"+found[1], "a hook answers with a `%s` %s, which a build ignores", found[1], answer.fault).
				Quoting(hooksCode, found[0]).Review(answer.next)
		}
	}
	if hook.Event == "PreToolUse" && hook.Handler.Get("async").Text == "true" && blocks().MatchString(code) {
		j.At(hook.File, hook.Line, "async-guard", "a hook that refuses calls is `async`, so the build does not wait for its answer").
			Quoting(hooksCode, blocks().FindString(code)).Review("remove `async`")
	}
}
