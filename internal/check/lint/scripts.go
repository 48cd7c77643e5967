package lint

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

func (l *linter) absentScripts() {
	for _, hook := range l.user.Hooks {
		if hook.Absent == "" {
			continue
		}
		result := reports.Result{Subject: hook.Absent, Next: "restore the script, or correct the hook's path"}
		switch hook.Absence {
		case setup.Missing:
			result.ID, result.Status = "script-missing:"+hook.Absent, reports.Fail
			result.Message = fmt.Sprintf("a hook runs `%s`, which does not exist", hook.Absent)
		case setup.NotInCopy:
			result.ID, result.Status = "script-not-found:"+hook.Absent, reports.Review
			result.Message = fmt.Sprintf("a hook runs `%s`, which is neither in the setup nor in this machine's Claude folder", hook.Absent)
		case setup.MaybeElsewhere:
			result.ID, result.Status, result.Noted, result.Next = "script-elsewhere:"+hook.Absent, reports.Skipped, true, ""
			result.Message = fmt.Sprintf("a hook runs `%s`, which is not in the setup and was not checked", hook.Absent)
			result.Group = "hook scripts that are not in the setup, and were not checked"
		}
		l.report(result, hook.File, hook.Line)
	}
}

// toolTests finds the hooks that wait for an old name of a tool. Its matcher still fires, which hides the fault.
func (l *linter) toolTests() {
	for _, hook := range l.user.Hooks {
		for _, test := range hook.Code.ToolTests {
			if !l.saw(snapshot.HookFieldsPart) {
				l.leaveOut("tool names in hook scripts")
			}
			now := l.toolNow(test.Name)
			if now == "" || slices.Contains(hook.Code.Literals, now) {
				continue
			}
			l.settled[test] = true
			l.report(reports.Result{
				ID: "tool-test:" + test.Name, Subject: test.Name, Status: reports.Fail,
				Message: fmt.Sprintf("a hook tests for the tool name `%s`, but hooks get `%s`, so the test is never true", test.Name, now),
				Next:    fmt.Sprintf("test for `%s`", now),
			}, test.File, test.Line)
		}
	}
}

// variableReads finds the hooks that look for their input in variables. Any other variable may be the user's own.
func (l *linter) variableReads() {
	for _, hook := range l.user.Hooks {
		for _, read := range hook.Code.Reads {
			field := l.inputField(read.Name)
			if field == "" || slices.Contains(hook.Code.Literals, field) || l.isSet(read.Name) {
				continue
			}
			result := reports.Result{
				ID: "variable:" + read.Name, Subject: read.Name, Status: reports.Fail,
				Message: fmt.Sprintf("a hook reads `%s`, which this build does not set; `%s` comes as JSON on standard input", read.Name, field),
				Next:    "read the hook's input from standard input",
			}
			if !l.saw(snapshot.HookVariablesPart) || l.hasStrings() && l.Strings[read.Name] {
				result.Status = reports.Review
				result.Message = fmt.Sprintf("a hook reads `%s`, which hooks are not known to get; `%s` comes as JSON on standard input", read.Name, field)
			}
			l.report(result, read.File, read.Line)
		}
	}
}

// inputField returns the field of a hook's input that a variable is named after, as in CLAUDE_TOOL_INPUT_FILE_PATH.
func (l *linter) inputField(variable string) string {
	rest, isClaudes := strings.CutPrefix(strings.ToLower(variable), "claude_")
	if !isClaudes && !strings.HasPrefix(rest, "tool_") && !strings.HasPrefix(rest, "hook_") {
		return ""
	}
	for field := rest; strings.Contains(field, "_"); field = field[:strings.LastIndexByte(field, '_')] {
		for _, spelling := range []string{field, strings.TrimSuffix(field, "s")} {
			if l.isField(spelling) {
				return spelling
			}
		}
	}
	return ""
}

// lastingFields have been in a hook's input from the start, so they need no probe. The last is inside tool_input.
var lastingFields = []string{"session_id", "hook_event_name", "tool_name", "tool_input", "tool_response", "file_path"}

func (l *linter) isField(name string) bool {
	if l.Build != nil {
		for _, fields := range l.Build.HookFields {
			if slices.Contains(fields, name) {
				return true
			}
		}
	}
	return slices.Contains(lastingFields, name)
}

// isSet reports whether the build, the docs or the user's settings give hooks a variable.
func (l *linter) isSet(variable string) bool {
	_, isDocumented := l.Docs.Entry(variable, setup.Variable)
	return isDocumented || l.Build != nil && slices.Contains(l.Build.HookVariables, variable) || l.inSettings[variable]
}
