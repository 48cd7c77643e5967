package shell

import (
	"path"
	"strings"
)

// Language is what a script is written in.
type Language string

// The languages.
const (
	POSIX      Language = "sh"
	PowerShell Language = "PowerShell"
	Batch      Language = "cmd"
	// Other is Python, JavaScript and the like.
	Other Language = "other"
)

var (
	byExtension = map[string]Language{
		".sh": POSIX, ".bash": POSIX, ".zsh": POSIX, ".fish": POSIX, ".ps1": PowerShell, ".psm1": PowerShell,
		".cmd": Batch, ".bat": Batch, ".py": Other, ".js": Other, ".mjs": Other, ".cjs": Other, ".ts": Other,
		".mts": Other, ".tsx": Other, ".rb": Other, ".pl": Other,
	}
	byInterpreter = map[string]Language{
		"sh": POSIX, "bash": POSIX, "zsh": POSIX, "dash": POSIX, "source": POSIX, ".": POSIX, "cmd": Batch,
		"pwsh": PowerShell, "powershell": PowerShell, "python": Other, "py": Other, "node": Other, "deno": Other,
		"bun": Other, "tsx": Other, "ts-node": Other, "ruby": Other, "perl": Other,
	}
)

// LanguageOf tells a script's language by its name. It is empty for any other file.
func LanguageOf(name string) Language { return byExtension[strings.ToLower(path.Ext(name))] }

// Language is that of the interpreter that the command starts, if it starts one.
func (c Command) Language() Language {
	name, _, _ := strings.Cut(c.Program(), "3") // as in python3.12
	return byInterpreter[name]
}
