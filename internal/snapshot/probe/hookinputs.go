package probe

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/session"
	"reverify/internal/snapshot"
)

// formerAgentName is what the Agent tool was once called.
const formerAgentName = "Task"

const matcherCharacters = "-, "

// patternOnly fires for the Agent tool only if the character makes the build take the matcher for a pattern.
func patternOnly(character rune) session.Listener {
	return session.Listener{Event: "PreToolUse", Matcher: "gent|x" + string(character) + "y"}
}

// raisedEvents are those that a prompt, a call to Agent and /clear raise.
var raisedEvents = []string{
	"SessionStart", "UserPromptSubmit", "PreToolUse", "SubagentStart", "SubagentStop", "PostToolUse", "PostToolBatch",
	"Stop", "SessionEnd",
}

// callsScript is one session that starts the contests' subagents while hooks of ours listen.
func (p *Prober) callsScript() session.Script {
	e := p.contestScript(true)
	listeners := []session.Listener{{Event: "PreToolUse", Matcher: formerAgentName}}
	for _, event := range raisedEvents {
		listeners = append(listeners, session.Listener{Event: event})
	}
	for _, character := range matcherCharacters {
		listeners = append(listeners, patternOnly(character))
	}
	e.Steps = slices.Concat([]session.Step{{Control: "initialize", Listeners: listeners}}, e.Steps, []session.Step{{Prompt: "/clear"}})
	e.Env["CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"] = "1" // which shows its tools, at no other start
	e.Args = append(e.Args, "--include-hook-events")
	// Neither needs a program that the machine may lack.
	printVariables := `"command":"export -p"`
	if runtime.GOOS == "windows" {
		shell := filepath.Join(os.Getenv("SystemRoot"), "System32", "cmd.exe")
		printVariables = fmt.Sprintf(`"command":%s,"args":["/d","/c","set"]`, session.JSON(shell))
	}
	hook := `[{"hooks":[{"type":"command",` + printVariables + `}]}]`
	e.Put(session.ConfigDir+"/settings.json", fmt.Sprintf(`{"hooks":{"SessionStart":%s,"Stop":%[1]s}}`, hook))
	e.Unmigrated = true // there is nothing to migrate, so it need not wait
	return e
}

func readHookInputs(seen session.Transcript, found *snapshot.Snapshot) error {
	fired := func(l session.Listener) bool {
		return slices.ContainsFunc(seen.Heard, func(heard session.Heard) bool { return heard.Listener == l })
	}
	if !fired(session.Listener{Event: "PreToolUse"}) {
		return errors.New("the build did not call the probe's hook")
	}
	for _, character := range matcherCharacters {
		if !fired(patternOnly(character)) {
			found.MatcherListCharacters += string(character)
		}
	}
	found.HookFields, found.HookToolNames = map[string][]string{}, map[string]string{}
	for _, heard := range seen.Heard {
		fields := slices.AppendSeq(found.HookFields[heard.Event], maps.Keys(heard.Input))
		slices.Sort(fields)
		found.HookFields[heard.Event] = slices.Compact(fields)
		if heard.Matcher == formerAgentName {
			found.HookToolNames[heard.Matcher] = heard.Text("tool_name")
		}
	}
	return nil
}

var (
	printedVariable = lazy.Regexp(`(?m)^(?:export |declare -x )?(\w+)=`)
	// systemVariables are set by a shell, or by Windows for every process.
	systemVariables = []string{
		"PWD", "OLDPWD", "SHLVL", "_", "PROMPT", "HOMEDRIVE", "HOMEPATH", "LOGONSERVER", "USERDOMAIN", "USERNAME",
		"PROCESSOR_ARCHITECTURE",
	}
)

func readHookVariables(seen session.Transcript, found *snapshot.Snapshot) error {
	given := slices.Concat(systemVariables, seen.Variables)
	isGiven := func(name string) bool {
		return strings.HasPrefix(name, "REVERIFY_") || slices.ContainsFunc(given, func(other string) bool {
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
