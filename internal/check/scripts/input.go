package scripts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/internal/shell"
	"reverify/internal/snapshot"
)

func (j *judge) saw(part snapshot.Part) bool { return j.Build != nil && j.Build.Saw(part) }

// toolTests finds a hook that waits for an old name of a tool. Its matcher still fires, which hides the fault.
func (j *judge) toolTests(hook setup.Hook) {
	for _, test := range hook.Code.ToolTests {
		if now := j.build.HookToolNames[test.Name]; now != "" && !slices.Contains(hook.Code.Literals, now) {
			j.At(test.File, test.Line, "tool-test:"+test.Name,
				"a hook tests for the tool name `%s`, but hooks get `%s`, so the test is never true", test.Name, now).
				On(test.Name).Said(fmt.Sprintf(`"tool_name": %q`, now)).Fail("test for `" + now + "`")
		}
	}
}

// variables finds a hook that looks for its input in variables. Any other variable may be the user's own.
func (j *judge) variables(hook setup.Hook) {
	const useInput, unset = "read the hook's input, which is JSON, from standard input", "nothing in it sets the variable"
	for _, read := range hook.Code.Reads {
		about := func(format string) *check.Cause {
			return j.At(read.File, read.Line, "variable:"+read.Name, format, read.Name).On(read.Name)
		}
		sets := func(file setup.SettingsFile) bool { return file.Root.Get("env", read.Name).Exists() }
		file, _ := j.user.FileNamed(read.File)
		switch field := j.fieldNamedBy(read.Name); {
		case slices.ContainsFunc(j.user.Settings, sets):
		case read.Name == "CLAUDE_PLUGIN_ROOT" && file.Kind == setup.SettingsKind:
			about("a hook in a settings file reads `%s`, which only a plugin's hooks get").Quoting(hooksCode, unset).Review("write the path out")
		case field == "" || slices.Contains(hook.Code.Literals, field):
		case j.Documents(read.Name, setup.Variable) || slices.Contains(j.build.HookVariables, read.Name):
		case j.saw(snapshot.HookVariablesPart) && !slices.Contains(occasionalFields, field):
			about("a hook reads the variable `%s`, which this build does not set").
				Said("a hook that printed its variables had no " + read.Name).Fail(useInput)
		default:
			about("a hook reads the variable `%s`, which hooks are not known to get").Quoting(hooksCode, unset).Review(useInput)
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
	known := slices.Concat(soughtFields, slices.Concat(slices.Collect(maps.Values(j.build.HookFields))...))
	for field := rest; strings.Contains(field, "_"); field = field[:strings.LastIndexByte(field, '_')] {
		for _, spelling := range []string{field, strings.TrimSuffix(field, "s")} {
			if slices.Contains(known, spelling) {
				return spelling
			}
		}
	}
	return ""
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
		if !j.saw(snapshot.HookFieldsPart) || j.build.HookFields[other.Event] == nil {
			return sent, false
		}
		sent.fields = append(sent.fields, j.build.HookFields[other.Event]...)
		if !other.MatchesTools() {
			continue
		}
		for tool := range strings.SplitSeq(strings.Trim(other.Matcher, "^()$"), "|") {
			// MultiEdit is no more, and stands in many matchers.
			inputs, isOffered := j.build.InputsOf(strings.TrimPrefix(tool, "Multi"))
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
		j.At(hook.File, hook.Line, "fields-not-checked",
			"the fields that these hooks read were not checked, as the build was not seen to raise their event").Note()
		return
	}
	for _, read := range hook.Code.Fields {
		name, has := lacks(sent, read)
		if has != nil && !slices.ContainsFunc(hook.Code.Fields, func(other setup.Use) bool {
			_, instead := lacks(sent, other)
			return instead == nil && j.standsIn(other, read)
		}) {
			c := j.At(read.File, read.Line, "field:"+name, "a hook reads `%s` from its input, which the build did not send to it", name)
			c.On(names.LastPart(name)).Subject = name
			c.Said("it sent " + strings.Join(check.Sorted(has), ", ")).Review("read a field that the build sends")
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

// standsIn reports whether a field that is sent makes up for one that is not: as its fallback, as its other spelling, or
// as code that is written for more tools than it is given.
func (j *judge) standsIn(live, dead setup.Use) bool {
	sent, sought := names.Folded(names.LastPart(live.Name)), names.Folded(names.LastPart(dead.Name))
	input, isInput := strings.CutPrefix(dead.Name, "tool_input.")
	isOtherTools := isInput && strings.HasPrefix(live.Name, "tool_input.") &&
		slices.ContainsFunc(j.build.ToolNames(), func(tool string) bool {
			inputs, _ := j.build.InputsOf(tool)
			return slices.Contains(inputs, input)
		})
	return isOtherTools || live.File == dead.File && live.Line == dead.Line && !strings.HasPrefix(dead.Name, live.Name) ||
		strings.Contains(sent, sought) || strings.Contains(sought, sent)
}
