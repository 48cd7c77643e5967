package scripts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/setup"
	"reverify/internal/shell"
	"reverify/internal/snapshot"
	"reverify/reports"
)

func (j *judge) saw(part snapshot.Part) bool { return j.Build != nil && j.Build.Saw(part) }

// toolTests finds a hook that waits for an old name of a tool. Its matcher still fires, which hides the fault.
func (j *judge) toolTests(hook setup.Hook) {
	if !j.saw(snapshot.HookFieldsPart) {
		return
	}
	for _, test := range hook.Code.ToolTests {
		if now := j.Build.HookToolNames[test.Name]; now != "" && !slices.Contains(hook.Code.Literals, now) {
			j.report(reports.Result{
				ID: "tool-test:" + test.Name, Subject: test.Name, Status: reports.Fail, Next: "test for `" + now + "`",
				Message: fmt.Sprintf("a hook tests for the tool name `%s`, but hooks get `%s`, so the test is never true",
					test.Name, now),
			}, test, test.Name, fmt.Sprintf(`the build: "tool_name": %q`, now))
		}
	}
}

// variables finds a hook that looks for its input in variables. Any other variable may be the user's own.
func (j *judge) variables(hook setup.Hook) {
	for _, read := range hook.Code.Reads {
		result := reports.Result{ID: "variable:" + read.Name, Subject: read.Name, Status: reports.Review}
		evidence := "the hook's code: nothing in it sets the variable"
		field := j.fieldNamedBy(read.Name)
		if file, _ := j.user.FileNamed(read.File); read.Name == "CLAUDE_PLUGIN_ROOT" && file.Kind == setup.SettingsKind {
			result.Message = "a hook in a settings file reads `CLAUDE_PLUGIN_ROOT`, which only a plugin's hooks get"
			result.Next = "write the path out"
		} else if field != "" && !slices.Contains(hook.Code.Literals, field) && !j.isGiven(read.Name) {
			fact := "hooks are not known to get"
			if j.saw(snapshot.HookVariablesPart) && !slices.Contains(occasionalFields, field) {
				result.Status, fact = reports.Fail, "this build does not set"
				evidence = "the build: a hook that printed its variables had no " + read.Name
			}
			result.Message = fmt.Sprintf("a hook reads the variable `%s`, which %s", read.Name, fact)
			result.Next = "read the hook's input, which is JSON, from standard input"
		}
		if result.Message != "" && !j.isInSettings(read.Name) {
			j.report(result, read, read.Name, evidence)
		}
	}
}

// soughtFields are the parts of a hook's input that people look for, by any of their names.
var soughtFields = []string{
	"session_id", "hook_event_name", "tool_name", "tool_input", "tool_response", "tool_output", "tool_result",
	"tool_arg", "file_path", "user_prompt", "bash_command",
}

// fieldNamedBy returns the field of a hook's input that a variable is named after, as in CLAUDE_TOOL_INPUT_FILE_PATH.
func (j *judge) fieldNamedBy(variable string) string {
	rest, isClaudes := strings.CutPrefix(strings.ToLower(variable), "claude_")
	if !isClaudes && !strings.HasPrefix(rest, "tool_") && !strings.HasPrefix(rest, "hook_") {
		return ""
	}
	for field := rest; strings.Contains(field, "_"); field = field[:strings.LastIndexByte(field, '_')] {
		for _, spelling := range []string{field, strings.TrimSuffix(field, "s")} {
			if slices.Contains(soughtFields, spelling) || j.isEverSent(spelling) {
				return spelling
			}
		}
	}
	return ""
}

func (j *judge) isEverSent(field string) bool {
	return j.Build != nil && slices.Contains(slices.Concat(slices.Collect(maps.Values(j.Build.HookFields))...), field)
}

func (j *judge) isGiven(variable string) bool {
	return j.Documents(variable, setup.Variable) || j.Build != nil && slices.Contains(j.Build.HookVariables, variable)
}

func (j *judge) isInSettings(variable string) bool {
	return slices.ContainsFunc(j.user.Settings, func(file setup.SettingsFile) bool {
		return file.Root.Get("env", variable).Exists()
	})
}

// occasionalFields are sent only in a subagent, in a terminal or after a prompt, so a payload can lack them.
var occasionalFields = []string{
	"agent_id", "agent_type", "effort", "model", "permission_mode", "prompt_id", "session_title", "scratchpad_dir",
	"mcp_server",
}

// payload is what the build sent to all the hooks that share some code.
type payload struct {
	fields []string
	// inputs are those of the tools that the hooks match. It is nil if any of those is not known.
	inputs []string
}

// payloadFor is false if the probe cannot raise one of the events.
func (j *judge) payloadFor(hook setup.Hook) (sent payload, isSeen bool) {
	knowsTools := j.saw(snapshot.ToolsPart)
	for _, other := range j.user.Hooks {
		if (hook.Script == "" || other.Script != hook.Script) && (other.File != hook.File || other.Line != hook.Line) {
			continue
		}
		if !j.saw(snapshot.HookFieldsPart) || j.Build.HookFields[other.Event] == nil {
			return sent, false
		}
		sent.fields = append(sent.fields, j.Build.HookFields[other.Event]...)
		if !other.MatchesTools() {
			continue
		}
		for tool := range strings.SplitSeq(strings.Trim(other.Matcher, "^()$"), "|") {
			// MultiEdit is no more, and stands in many matchers.
			inputs, isOffered := j.Build.InputsOf(strings.TrimPrefix(tool, "Multi"))
			sent.inputs, knowsTools = append(sent.inputs, inputs...), knowsTools && isOffered
		}
	}
	if !knowsTools {
		sent.inputs = nil
	}
	return sent, true
}

// fields holds what a hook reads of its input against what the build sent.
func (j *judge) fields(hook setup.Hook) {
	sent, isSeen := j.payloadFor(hook)
	if !isSeen && len(hook.Code.Fields)+len(hook.Code.ToolTests) > 0 {
		j.report(reports.Result{
			ID: "fields-not-checked", Status: reports.Skipped, Noted: true,
			Message: "the fields that these hooks read were not checked, as the build was not seen to raise their event",
		}, setup.Use{File: hook.File, Line: hook.Line}, "", "")
		return
	}
	var live, dead []setup.Use
	for _, read := range hook.Code.Fields {
		if _, has := lacks(sent, read); has == nil {
			live = append(live, read)
		} else {
			dead = append(dead, read)
		}
	}
	for _, read := range dead {
		name, has := lacks(sent, read)
		if !slices.ContainsFunc(live, func(other setup.Use) bool { return j.standsIn(other, read) }) {
			j.report(reports.Result{
				ID: "field:" + name, Subject: name, Status: reports.Review, Next: "read a field that the build sends",
				Message: fmt.Sprintf("a hook reads `%s` from its input, which the build did not send to it", name),
			}, read, leaf(name), "the build: it sent "+strings.Join(slices.Compact(slices.Sorted(slices.Values(has))), ", "))
		}
	}
}

// lacks returns the part of a path that was not sent, and what was sent in its place, or nil.
func lacks(sent payload, read setup.Use) (name string, has []string) {
	among := func(names []string, name string) bool {
		return slices.ContainsFunc(names, func(other string) bool {
			return other == name || shell.LanguageOf(read.File) == shell.PowerShell && strings.EqualFold(other, name)
		})
	}
	steps := strings.Split(read.Name, ".")
	switch top := steps[0]; {
	case among(occasionalFields, top):
	case !among(sent.fields, top):
		return top, sent.fields
	case top == "tool_input" && len(steps) > 1 && !among(sent.inputs, steps[1]):
		return top + "." + steps[1], sent.inputs
	}
	return "", nil
}

func leaf(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// standsIn reports whether a field that is sent makes up for one that is not: as its fallback, as its other spelling, or
// as code that is written for more tools than it is given.
func (j *judge) standsIn(live, dead setup.Use) bool {
	plain := func(use setup.Use) string { return strings.ToLower(strings.ReplaceAll(leaf(use.Name), "_", "")) }
	input, isInput := strings.CutPrefix(dead.Name, "tool_input.")
	isOtherTools := isInput && strings.HasPrefix(live.Name, "tool_input.") &&
		slices.ContainsFunc(slices.AppendSeq(slices.Clone(j.Build.OptionalTools), maps.Keys(j.Build.Tools)), func(tool string) bool {
			inputs, _ := j.Build.InputsOf(tool)
			return slices.Contains(inputs, input)
		})
	return isOtherTools || live.File == dead.File && live.Line == dead.Line && !strings.HasPrefix(dead.Name, live.Name) ||
		strings.Contains(plain(live), plain(dead)) || strings.Contains(plain(dead), plain(live))
}
