package probe

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/snapshot"
)

// formerAgentName is what the Agent tool was once called.
const formerAgentName = "Task"

const matcherCharacters = "-, "

// patternOnly fires for the Agent tool only if the character makes the build take the matcher for a pattern.
func patternOnly(character rune) Listener {
	return Listener{"PreToolUse", "gent|x" + string(character) + "y"}
}

// raisedEvents are those that a prompt, a call to Agent and /clear raise.
var raisedEvents = []string{
	"SessionStart", "UserPromptSubmit", "PreToolUse", "SubagentStart", "SubagentStop", "PostToolUse", "PostToolBatch",
	"Stop", "SessionEnd",
}

// callsStart is one session that starts the contests' subagents while hooks of ours listen.
func callsStart() Experiment {
	e := contestStart(true)
	listeners := []Listener{{Event: "PreToolUse", Matcher: formerAgentName}}
	for _, event := range raisedEvents {
		listeners = append(listeners, Listener{Event: event})
	}
	for _, character := range matcherCharacters {
		listeners = append(listeners, patternOnly(character))
	}
	e.Steps = slices.Concat([]Step{{Control: "initialize", Listeners: listeners}}, e.Steps, []Step{{Prompt: "/clear"}})
	e.Env["CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"] = "1" // which shows its tools, at no other start
	e.Args = append(e.Args, "--include-hook-events")
	// Neither needs a program that the machine may lack.
	printVariables := `"command":"export -p"`
	if runtime.GOOS == "windows" {
		shell := filepath.Join(os.Getenv("SystemRoot"), "System32", "cmd.exe")
		printVariables = fmt.Sprintf(`"command":%s,"args":["/d","/c","set"]`, quote(shell))
	}
	hook := `[{"hooks":[{"type":"command",` + printVariables + `}]}]`
	e.Settings = fmt.Appendf(nil, `{"hooks":{"SessionStart":%s,"Stop":%[1]s}}`, hook)
	return e
}

func readHookInputs(seen Observation, found *snapshot.Snapshot) error {
	fired := func(l Listener) bool {
		return slices.ContainsFunc(seen.Heard, func(heard Heard) bool { return heard.Listener == l })
	}
	if !fired(Listener{Event: "PreToolUse"}) {
		return errors.New("the build did not call the probe's hook")
	}
	for _, character := range matcherCharacters {
		if !fired(patternOnly(character)) {
			found.MatcherListCharacters += string(character)
		}
	}
	found.HookFields, found.HookToolNames = map[string][]string{}, map[string]string{}
	for _, heard := range seen.Heard {
		fields := slices.Concat(found.HookFields[heard.Event], heard.Fields)
		slices.Sort(fields)
		found.HookFields[heard.Event] = slices.Compact(fields)
		if heard.Matcher == formerAgentName {
			found.HookToolNames[heard.Matcher] = heard.Tool
		}
	}
	return nil
}

// Listener is a hook that the build calls over its standard output, so it needs no shell.
type Listener struct{ Event, Matcher string }

// Heard is one input that a listener got.
type Heard struct {
	Listener
	Fields []string
	Tool   string
}

func (l Listener) id() string { return l.Event + ":" + l.Matcher }

// registration is the hooks field of the control request initialize.
func registration(listeners []Listener) []byte {
	type entry struct {
		Matcher string   `json:"matcher,omitempty"`
		IDs     []string `json:"hookCallbackIds"`
	}
	byEvent := map[string][]entry{}
	for _, l := range listeners {
		byEvent[l.Event] = append(byEvent[l.Event], entry{l.Matcher, []string{l.id()}})
	}
	data, _ := json.Marshal(byEvent) // strings always marshal
	return data
}

func hear(id string, input map[string]json.RawMessage) Heard {
	heard := Heard{Fields: slices.Sorted(maps.Keys(input))}
	heard.Event, heard.Matcher, _ = strings.Cut(id, ":")
	_ = json.Unmarshal(input["tool_name"], &heard.Tool) // most events have none
	return heard
}

var (
	printedVariable = lazy.Regexp(`(?m)^(?:export |declare -x )?(\w+)=`)
	// systemVariables are set by a shell, or by Windows for every process.
	systemVariables = []string{
		"PWD", "OLDPWD", "SHLVL", "_", "PROMPT", "HOMEDRIVE", "HOMEPATH", "LOGONSERVER", "USERDOMAIN", "USERNAME",
		"PROCESSOR_ARCHITECTURE",
	}
)

func readHookVariables(seen Observation, found *snapshot.Snapshot) error {
	given := slices.Concat(systemVariables, inherited, callsStart().environment("", ""))
	isGiven := func(name string) bool {
		return strings.HasPrefix(name, "REVERIFY_") || slices.ContainsFunc(given, func(pair string) bool {
			other, _, _ := strings.Cut(pair, "=")
			return strings.EqualFold(name, other)
		})
	}
	names := map[string]bool{}
	for _, run := range seen.Hooks {
		for _, match := range printedVariable().FindAllStringSubmatch(run.Stdout, -1) {
			if !isGiven(match[1]) {
				names[match[1]] = true
			}
		}
	}
	if len(names) == 0 {
		return errors.New("the probe's hook could not print its variables")
	}
	found.HookVariables = slices.Sorted(maps.Keys(names))
	return nil
}
