package trial

import (
	"os"
	"os/exec"
	"path"
	"runtime"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/jsontree"
)

var (
	windowsProgram = lazy.Regexp(`(?i)\.(?:exe|cmd|bat|ps1)$|^(?:powershell|cmd|py|wsl)$|^[a-z]:[\\/]`)
	unixProgram    = lazy.Regexp(`^/(?:bin|usr|opt)/|^(?:sh|bash|zsh)$`)
)

func isOnPath(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

// usesPowerShell tells the shell of a hook with no args. Windows falls back on PowerShell where Git's bash is absent.
func usesPowerShell(hook jsontree.Node) bool {
	if shell := hook.Get("shell"); shell.Exists() {
		return shell.Text == "powershell"
	}
	if runtime.GOOS != "windows" {
		return false
	}
	return os.Getenv("CLAUDE_CODE_GIT_BASH_PATH") == "" && !isOnPath("git") &&
		!isOnPath(os.Getenv("ProgramFiles")+`\Git\bin\bash.exe`)
}

// foreignInterpreter returns the name of what a hook starts, if that is absent and belongs to another system.
func foreignInterpreter(hook jsontree.Node) string {
	name, foreign := program(hook), windowsProgram()
	if runtime.GOOS == "windows" {
		foreign = unixProgram()
	} else if usesPowerShell(hook) && !hook.Get("args").Exists() && !isOnPath("pwsh") {
		return "PowerShell"
	}
	if !foreign.MatchString(name) || isOnPath(name) {
		return ""
	}
	return path.Base(strings.ReplaceAll(name, `\`, "/"))
}
