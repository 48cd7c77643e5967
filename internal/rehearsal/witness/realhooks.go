package witness

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/rehearsal"
	"reverify/internal/session"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
)

// RealHooks are the user's own command hooks, which only a hook case runs.
type RealHooks struct {
	// Home and Project are the real folders, and Paths has the folder for each text in a command.
	Home, Project string
	Paths         map[string]string
	// Launcher starts a command that is followed by a file of variables, a program and its arguments.
	Launcher []string

	hooks []setup.Hook
	// variables is the settings' env. It goes to a hook through a file, as the build must not get it: it can hold a
	// secret, and could lead the build away from the stub.
	variables map[string]string
	// base has the copies of the user's agents and skills, which a case's calls may name.
	base session.Script
}

var variableName = lazy.Regexp(`^[A-Za-z_]\w*$`)

// Take picks the hooks of the files under test, and the variables of those and of the user's usual session.
func (h *RealHooks) Take(user setup.Setup, usual *rehearsal.Copy, tested []setup.SettingsFile) {
	h.variables, h.base = map[string]string{}, session.Script{Project: usual.Script.Project, Trusted: true}
	var roots []jsontree.Node
	for _, file := range usual.Files {
		if file.Part == rehearsal.Settings {
			roots = append(roots, file.JSON.Root)
		} else if (file.Part == rehearsal.Agent || file.Part == rehearsal.Skill) && file.Layer != setup.PluginScope {
			h.base.Put(file.Path, string(usual.Script.Files[file.Path].Data))
		}
	}
	for _, file := range tested {
		roots = append(roots, file.Root)
		h.hooks = append(h.hooks, slices.DeleteFunc(slices.Clone(user.Hooks), func(hook setup.Hook) bool { return hook.File != file.Name })...)
	}
	for _, root := range roots {
		if root.Get(OffSwitch).JSON() == "true" {
			h.hooks = nil
		}
		for _, variable := range root.Get("env").Children {
			if variableName().MatchString(variable.Key) {
				h.variables[variable.Key] = variable.Text
			}
		}
	}
}

// register writes settings that can run nothing but the hooks of the case's event, and those that count earlier calls.
// The variables go to files in dir.
func (h RealHooks) register(script *session.Script, c Case, dir string) (run CaseRun, err error) {
	type group struct {
		Matcher string            `json:"matcher,omitempty"`
		Hooks   []json.RawMessage `json:"hooks"`
	}
	groups, variables := map[string][]group{}, filepath.ToSlash(dir)+"/variables"
	for _, hook := range h.hooks {
		hearsEarlierCalls := len(c.Calls) > 1 && (strings.Contains(hook.Event, "ToolUse") || strings.HasPrefix(hook.Event, "Subagent"))
		if hook.Type == "command" && hook.Command != "" && (hook.Event == c.Event || hearsEarlierCalls) {
			hook = h.withRealPaths(hook)
			run.Foreign = append(run.Foreign, foreignInterpreter(hook)...)
			groups[hook.Event] = append(groups[hook.Event], group{hook.Matcher, []json.RawMessage{h.handler(hook, variables)}})
		}
	}
	script.Put(session.ConfigDir+"/settings.json", `{"hooks":`+string(session.JSON(groups))+`}`)
	var exports strings.Builder
	for name, value := range h.variables {
		fmt.Fprintf(&exports, "export %s=%s\n", name, shellQuoted(value))
	}
	run.variables = h.variables
	return run, errors.Join(
		os.WriteFile(variables+".json", session.JSON(h.variables), 0o600), os.WriteFile(variables+".sh", []byte(exports.String()), 0o600))
}

func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// handler loads the variables and then does what the hook does.
func (h RealHooks) handler(hook setup.Hook, variables string) json.RawMessage {
	switch {
	case len(h.variables) == 0:
	case hook.Args != nil:
		hook.Command, hook.Args = h.Launcher[0], slices.Concat(h.Launcher[1:], []string{variables + ".json", hook.Command}, hook.Args)
	case usesPowerShell(hook):
		hook.Command = fmt.Sprintf(`(Get-Content -Raw -Encoding UTF8 -LiteralPath '%s.json' | ConvertFrom-Json).PSObject.Properties`+
			` | ForEach-Object { [Environment]::SetEnvironmentVariable($_.Name, $_.Value) }; %s`,
			strings.ReplaceAll(variables, "'", "''"), hook.Command)
	default:
		hook.Command = ". " + shellQuoted(variables+".sh") + "; " + hook.Command
	}
	handler := hook.Handler.With(jsontree.Node{Key: "command", Kind: jsontree.String, Text: hook.Command})
	if hook.Args != nil {
		args, _ := jsontree.Parse(string(session.JSON(hook.Args))) // which is valid
		handler = handler.With(args.Root.Named("args"))
	}
	return json.RawMessage(handler.JSON())
}

var (
	// shellPiece is a quoted text, with the flag that makes it a command, or what lies between two.
	shellPiece   = lazy.Regexp(`(?s)(?:-l?c\s+)?(?:'[^']*'|"(?:\\.|[^"\\])*")|(?:\\.|-\B|-[^lc'"]|[^'"\\-])+|.`)
	shellSpecial = lazy.Regexp(`[ '"()&;$]`)
)

// withRealPaths points a hook at the real files, which the scratch home does not have. It expands ~ only where a shell
// would, so a path that is broken in use stays broken here.
func (h RealHooks) withRealPaths(hook setup.Hook) setup.Hook {
	if hook.Args == nil {
		hook.Command = h.inCommand(hook.Command, usesPowerShell(hook))
		return hook
	}
	args, literal := slices.Clone(hook.Args), h.replacer("", "${CLAUDE_PROJECT_DIR}", h.Project).Replace
	for i, arg := range hook.Args {
		if flag := strings.ToLower(hook.Args[max(i-1, 0)]); i > 0 && (flag == "-c" || flag == "-command") {
			args[i] = h.inCommand(arg, flag == "-command")
		} else {
			args[i] = literal(arg)
		}
	}
	hook.Command, hook.Args = literal(hook.Command), args
	return hook
}

func (h RealHooks) inCommand(command string, isPowerShell bool) string {
	variables := []string{
		"${CLAUDE_PROJECT_DIR}", h.Project, "$CLAUDE_PROJECT_DIR", h.Project, "$env:CLAUDE_PROJECT_DIR", h.Project,
		"${HOME}", h.Home, "$HOME", h.Home, "$env:USERPROFILE", h.Home,
	}
	escape, inQuotes := `\$0`, variables
	if isPowerShell {
		escape, inQuotes = "`$0", slices.Concat(variables, []string{"~/", h.Home + "/"})
	}
	bare := h.replacer(escape, slices.Concat(variables, []string{"~/", shellSpecial().ReplaceAllString(h.Home, escape) + "/"})...)
	return shellPiece().ReplaceAllStringFunc(command, func(piece string) string {
		switch quote := strings.IndexAny(piece, `'"`); {
		case quote == 0:
			return h.replacer("", inQuotes...).Replace(piece)
		case quote > 0 && piece[0] == '-' && piece[quote-1] == ' ':
			return piece[:quote+1] + h.inCommand(piece[quote+1:len(piece)-1], isPowerShell) + piece[len(piece)-1:]
		}
		return bare.Replace(piece)
	})
}

// replacer puts the config's paths before more pairs.
func (h RealHooks) replacer(escape string, more ...string) *strings.Replacer {
	var pairs []string
	for _, from := range slices.SortedFunc(maps.Keys(h.Paths), longestFirst) {
		pairs = append(pairs, from, shellSpecial().ReplaceAllString(h.Paths[from], cmp.Or(escape, "$0")))
	}
	return strings.NewReplacer(append(pairs, more...)...)
}

func longestFirst(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }

var (
	firstWord      = lazy.Regexp(`^\s*(?:"([^"]*)|'([^']*)|(\S*))`)
	windowsProgram = lazy.Regexp(`(?i)\.(?:exe|cmd|bat|ps1)$|^(?:powershell|cmd|py|wsl)$|^[a-z]:[\\/]`)
	unixProgram    = lazy.Regexp(`^/(?:bin|usr|opt)/|^(?:sh|bash|zsh)$`)
)

func isOnPath(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

// usesPowerShell tells the shell of a hook with no args. Windows falls back on PowerShell where Git's bash is absent.
func usesPowerShell(hook setup.Hook) bool {
	if shell := hook.Handler.Get("shell"); shell.Exists() {
		return shell.Text == "powershell"
	}
	return runtime.GOOS == "windows" && os.Getenv("CLAUDE_CODE_GIT_BASH_PATH") == "" && !isOnPath("git") &&
		!isOnPath(os.Getenv("ProgramFiles")+`\Git\bin\bash.exe`)
}

// foreignInterpreter returns the name of what a hook starts, if that is absent and belongs to another system.
func foreignInterpreter(hook setup.Hook) []string {
	name, foreign := hook.Command, windowsProgram()
	if hook.Args == nil {
		name = strings.Join(firstWord().FindStringSubmatch(name)[1:], "")
	}
	if runtime.GOOS == "windows" {
		foreign = unixProgram()
	} else if usesPowerShell(hook) && hook.Args == nil && !isOnPath("pwsh") {
		return []string{"PowerShell"}
	}
	if !foreign.MatchString(name) || isOnPath(name) {
		return nil
	}
	return []string{path.Base(strings.ReplaceAll(name, `\`, "/"))}
}

// shortestSecret keeps switches such as "true" readable in a hook's output.
const shortestSecret = 8

// Quotable returns a hook's output with each value that could be a secret replaced by its variable's name.
func (r CaseRun) Quotable(output string) string {
	byValue := func(a, b string) int { return cmp.Or(longestFirst(r.variables[a], r.variables[b]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(r.variables), byValue) {
		if value := r.variables[name]; len(value) >= shortestSecret {
			output = strings.ReplaceAll(output, value, "$"+name)
		}
	}
	return output
}

// Launch runs a hook's program with the variables in a file, on this process's streams, and returns its exit code.
func Launch(ctx context.Context, file, program string, args []string) (int, error) {
	data, err := os.ReadFile(file)
	var values map[string]string
	if err = cmp.Or(err, json.Unmarshal(data, &values)); err != nil {
		return 0, err
	}
	for name, value := range values {
		_ = os.Setenv(name, value) // in this process, so that a PATH among them finds the program
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = cmd.Run()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		return exit.ExitCode(), nil
	}
	return 0, err
}
