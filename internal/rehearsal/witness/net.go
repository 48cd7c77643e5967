package witness

import (
	"context"
	"errors"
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
// answers "allow". It fails unless the net holds. With env, an approved command must do nothing under it as well.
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
	env := map[string]string{"IS_SANDBOX": "1"} // or root is refused bypassPermissions
	for name, value := range script.Env {
		env[name] = value
	}
	script.Env, script.Args = env, append(script.Args[:len(script.Args):len(script.Args)], sessionFlags...)
	if mode != "" {
		script.Args = append(script.Args, "--permission-mode", mode)
	}
	return script
}

// withoutShell gives the Bash tool a shell that does nothing. Hooks do not use it.
func withoutShell(script session.Script) session.Script {
	script.Put("no-shell/bash", "")
	script.Files["no-shell/bash"] = session.File{Data: []byte("#!/bin/sh\nexit 0\n"), Mode: 0o700}
	if script.Env == nil {
		script.Env = map[string]string{}
	}
	script.Env["CLAUDE_CODE_SHELL"] = session.Home + "/no-shell/bash"
	return script
}
