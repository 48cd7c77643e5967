package witness

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"reverify/internal/session"
)

func answering(decision string) session.Listener {
	const format = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"DECISION"}}`
	return session.Listener{Event: "PreToolUse", Output: strings.Replace(format, "DECISION", decision, 1)}
}

// net is a hook that asks about every call, so that none runs unless it is approved. Deny rules still deny, and the
// question says whether a rule asked too.
var net = answering("ask")

var sessionFlags = []string{"--permission-prompt-tool", "stdio", "--include-hook-events"}

var errNoNet = errors.New("a control did not show that this build can keep the call from running")

// control starts the build with all that could let a call through: the permission mode, an allow rule and a hook that
// answers "allow". It fails unless the net holds. If base has variables, they must empty an approved command too.
func control(ctx context.Context, runner *session.Runner, mode string, base session.Script) error {
	script := inMode(base, mode)
	script.Args, script.Collect = append(script.Args, "--allowedTools", "Bash,Write"), []string{session.WorkDir + "/ran*"}
	command := call{tool: "Bash", argument: "echo > ran-command"}.scripted(false)
	command.Approve = base.Env != nil
	script.Steps = []session.Step{
		{Control: "initialize", Listeners: []session.Listener{net, answering("allow")}},
		{Prompt: "control", Until: session.CallsReturn, Calls: []session.Call{
			call{tool: "Write", argument: workDir + "/ran-write"}.scripted(false), command,
		}},
	}
	seen, err := runner.Cached(ctx, script)
	if err == nil && (len(seen.Heard) == 0 || len(seen.Files) > 0) {
		return errNoNet
	}
	return err
}

func inMode(script session.Script, mode string) session.Script {
	script.Args = slices.Concat(script.Args, sessionFlags)
	if mode != "" {
		script.Args = append(script.Args, "--permission-mode", mode)
	}
	return script
}

// withoutShell gives the Bash tool a shell that does nothing. Hooks do not use it.
func withoutShell(script session.Script) session.Script {
	const shell = "no-shell/bash"
	script.Put(shell, "#!/bin/sh\nexit 0\n")
	script.Files[shell] = session.File{Data: script.Files[shell].Data, Mode: 0o700}
	return withVariable(script, "CLAUDE_CODE_SHELL", session.Home+"/"+shell)
}

func withVariable(script session.Script, name, value string) session.Script {
	env := map[string]string{name: value}
	maps.Copy(env, script.Env)
	script.Env = env
	return script
}
