// Package scripts judges the code of a setup, which is never run: what its hooks start, read and answer.
package scripts

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/check"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// Known is what can be said of the build.
type Known struct {
	// Build is nil without the probe.
	Build *snapshot.Snapshot
	// Documents reports whether the docs have an entry for a name.
	Documents func(name string, role setup.Role) bool
}

type judge struct {
	Known
	user    setup.Setup
	results []reports.Result
}

// Check returns the results for the hooks and the helpers of a setup.
func Check(user setup.Setup, known Known) []reports.Result {
	j := judge{Known: known, user: user}
	for _, helper := range user.Helpers {
		for _, start := range helper.Starts {
			j.start("`"+helper.Event+"`", helper, start)
		}
	}
	for _, hook := range user.Hooks {
		for _, start := range hook.Starts {
			j.start("a hook", hook, start)
		}
		j.toolTests(hook)
		j.variables(hook)
		j.fields(hook)
		j.refusals(hook)
	}
	for i, result := range j.results {
		j.results[i].Places = check.Distinct(result.Places)
	}
	return j.results
}

// report adds a result, or a place to the one that has its id. Evidence starts with its source.
func (j *judge) report(result reports.Result, at setup.Use, words, evidence string) {
	result.Places = []reports.Place{{File: at.File, Line: at.Line, Words: words}}
	if at := slices.IndexFunc(j.results, func(other reports.Result) bool { return other.ID == result.ID }); at >= 0 {
		j.results[at].Places = append(j.results[at].Places, result.Places...)
		return
	}
	result.Standing = result.Status == reports.Review || result.Noted
	result.UntilAccepted = result.Status == reports.Review
	if source, text, hasEvidence := strings.Cut(evidence, ": "); hasEvidence {
		result.Evidence = []reports.Evidence{{Source: source, Text: text}}
	}
	j.results = append(j.results, result)
}

// faults has what is said of each.
var faults = map[setup.Fault]struct {
	id                   string
	status               reports.Status
	what, evidence, next string
}{
	setup.Missing: {"missing", reports.Fail, "does not exist",
		"this machine: no file is at that path", "restore the script, or correct the path"},
	setup.NotInCopy: {"not-found", reports.Review, "is neither in the setup nor in this machine's Claude folder",
		"this machine: no file is at that path", "restore the script, or correct the path"},
	setup.MaybeElsewhere: {"elsewhere", reports.Skipped, "is not in the setup and was not checked", "", ""},
	setup.NotExpanded: {"unexpanded", reports.Fail, "is not found, as nothing expands the start of its path",
		"the command: ~ is expanded only outside quotes, $NAME only outside single quotes, %NAME% only by cmd, and none in `args`",
		"write the path out, or leave its start unquoted in a command without `args`"},
	setup.Relative: {"relative", reports.Review, "is sought in the session's folder, where it does not lie",
		"the command: the path is relative", "start the path with ~/.claude, or in a plugin with ${CLAUDE_PLUGIN_ROOT}"},
	setup.Split: {"split", reports.Review, "is not found where hooks run in sh or bash, which split its path at a space",
		"this machine: the variable's value has a space", "put the path in double quotes"},
	setup.LosesBackslashes: {"backslashes", reports.Review, "is not found where hooks run in bash, as with Git for Windows",
		"the command: bash drops a backslash outside quotes", "write the path with forward slashes"},
	setup.NotExecutable: {"not-executable", reports.Fail, "is not executable",
		"this machine: its mode has no x", "run chmod +x on it, or name its interpreter in the command"},
	setup.NoInterpreter: {"no-interpreter", reports.Fail, "would be read by the shell",
		"the script: its first bytes are not #!", "start it with a #! line, or name its interpreter in the command"},
	setup.CRLF: {"crlf", reports.Fail, "has Windows line ends",
		"the script: its first line ends in CR, which this system takes for a part of the last word", "save it with LF line ends"},
}

func (j *judge) start(starter string, hook setup.Hook, start setup.Start) {
	fault, isFault := faults[start.Fault]
	if !isFault {
		return
	}
	result := reports.Result{
		ID: "script-" + fault.id + ":" + start.Name, Subject: start.Name, Status: fault.status, Next: fault.next,
		Message: fmt.Sprintf("%s runs `%s`, which %s", starter, start.Name, fault.what),
	}
	if start.Fault == setup.MaybeElsewhere {
		result.Noted, result.Group = true, "scripts that are not in the setup, and were not checked"
	}
	if start.Fault == setup.NotExpanded && hook.Args == nil {
		result.Fix = j.unquoting(hook, start)
	}
	j.report(result, setup.Use{File: hook.File, Line: start.Line}, start.Name, fault.evidence)
}

// unquoting moves a ~ out of its quotes.
func (j *judge) unquoting(hook setup.Hook, start setup.Start) *reports.Fix {
	file, _ := j.user.FileNamed(hook.File)
	lines := strings.Split(string(file.Saved), "\n")
	for _, quote := range []string{`'`, `\"`, `"`} {
		if quoted := quote + "~/"; start.Line <= len(lines) &&
			strings.Count(lines[start.Line-1], quoted) == 1 && strings.Contains(hook.Command, quoted[len(quote)-1:]) {
			return &reports.Fix{
				Summary: "move the ~ out of the quotes",
				Edits:   []reports.Edit{{File: hook.File, Line: start.Line, Old: quoted, New: "~/" + quote}},
			}
		}
	}
	return nil
}

// refusals finds a guard that can only refuse by exit code 1.
func (j *judge) refusals(hook setup.Hook) {
	if hook.Event != "PreToolUse" && hook.Event != "UserPromptSubmit" || hook.Code.MayBlock ||
		hook.Handler.Get("onFailure").Text == "block" || hook.Handler.Get("async").Text == "true" {
		return
	}
	for _, exit := range hook.Code.Refusals {
		j.report(reports.Result{
			ID: "exit-1:" + hook.Event, Subject: hook.Event, Status: reports.Review,
			Message: "a " + hook.Event + " hook refuses only by exit code 1, which blocks nothing",
			Next:    "exit with 2 where it is meant to block",
		}, exit, "exit", "the hook's code: it has no exit code 2, and prints no decision")
	}
}
