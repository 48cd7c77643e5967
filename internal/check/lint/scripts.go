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
		runs := "a hook runs `" + hook.Absent + "`, which "
		switch hook.Absence {
		case setup.Missing:
			result.ID, result.Status = "script-missing:"+hook.Absent, reports.Fail
			result.Message = runs + "does not exist"
		case setup.NotInCopy:
			result.ID, result.Status = "script-not-found:"+hook.Absent, reports.Review
			result.Message = runs + "is neither in the setup nor in this machine's Claude folder"
		case setup.MaybeElsewhere:
			result.ID, result.Status, result.Noted, result.Next = "script-elsewhere:"+hook.Absent, reports.Skipped, true, ""
			result.Message = runs + "is not in the setup and was not checked"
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
				Message: fmt.Sprintf("a hook tests for the tool name `%s`, but hooks get `%s`, so the test is never true",
					test.Name, now),
				Next: fmt.Sprintf("test for `%s`", now),
			}, test.File, test.Line)
		}
	}
}

// variableReads finds the hooks that look for their input in variables. Any other variable may be the user's own.
func (l *linter) variableReads() {
	for _, hook := range l.user.Hooks {
		for _, read := range hook.Code.Reads {
			field := l.inputField(read.Name)
			switch {
			case l.inSettings[read.Name]:
			case field != "" && !slices.Contains(hook.Code.Literals, field) && !l.isGiven(read.Name):
				l.reportInputRead(read)
			case read.Name == "CLAUDE_PLUGIN_ROOT" && l.kinds[read.File] == setup.SettingsKind:
				l.report(reports.Result{
					ID: "variable:" + read.Name, Subject: read.Name, Status: reports.Review, Next: "write the path out",
					Message: "a hook in a settings file reads `CLAUDE_PLUGIN_ROOT`, which only a plugin's hooks get",
				}, read.File, read.Line)
			}
		}
	}
}

func (l *linter) reportInputRead(read setup.Use) {
	status, fact := reports.Fail, "this build does not set"
	if !l.saw(snapshot.HookVariablesPart) || l.Strings[read.Name] {
		status, fact = reports.Review, "hooks are not known to get"
	}
	l.report(reports.Result{
		ID: "variable:" + read.Name, Subject: read.Name, Status: status,
		Message: fmt.Sprintf("a hook reads the variable `%s`, which %s", read.Name, fact),
		Next:    "read the hook's input, which is JSON, from standard input",
	}, read.File, read.Line)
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

// usualFields need no probe: they are the parts of a hook's input that people look for, by any of their names.
var usualFields = []string{
	"session_id", "hook_event_name", "tool_name", "tool_input",
	"tool_response", "tool_output", "tool_result", "file_path",
}

func (l *linter) isField(name string) bool {
	if l.Build != nil {
		for _, fields := range l.Build.HookFields {
			if slices.Contains(fields, name) {
				return true
			}
		}
	}
	return slices.Contains(usualFields, name)
}

// isGiven reports whether the build or the docs give hooks a variable.
func (l *linter) isGiven(variable string) bool {
	_, isDocumented := l.Docs.Entry(variable, setup.Variable)
	return isDocumented || l.Build != nil && slices.Contains(l.Build.HookVariables, variable)
}
