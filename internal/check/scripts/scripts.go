// Package scripts judges the code of a setup, which is never run: what its hooks start, read and answer.
package scripts

import (
	"cmp"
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
	check.Causes
	user setup.Setup
	// build is empty if none is Known.
	build snapshot.Snapshot
}

// Check returns the results for the hooks and the helpers of a setup.
func Check(user setup.Setup, known Known) []reports.Result {
	j := judge{Known: known, user: user, build: *cmp.Or(known.Build, &snapshot.Snapshot{})}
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
		j.answers(hook)
	}
	return j.Results()
}

const hooksCode = "the hook's code"

// faults has what is said of each. Evidence starts with its source.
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
	source, evidence, _ := strings.Cut(fault.evidence, ": ")
	c := j.At(hook.File, start.Line, "script-"+fault.id+":"+start.Name, "%s runs `%s`, which %s", starter, start.Name, fault.what).
		On(start.Name).Quoting(source, evidence)
	if start.Fault == setup.MaybeElsewhere {
		c.Group = "scripts that are not in the setup, and were not checked"
	} else if start.Fault == setup.NotExpanded && hook.Args == nil {
		j.unquoting(c, hook, start.Line)
	}
	c.Add(fault.status, fault.next)
}

// unquoting offers to move a ~ out of its quotes.
func (j *judge) unquoting(c *check.Cause, hook setup.Hook, line int) {
	file, _ := j.user.FileNamed(hook.File)
	lines := strings.Split(string(file.Saved), "\n")
	for _, quote := range []string{`'`, `\"`, `"`} {
		if quoted := quote + "~/"; c.Fix == nil && line <= len(lines) &&
			strings.Count(lines[line-1], quoted) == 1 && strings.Contains(hook.Command, quoted[len(quote)-1:]) {
			c.Replacing(quoted, "~/"+quote, "move the ~ out of the quotes", false)
		}
	}
}
