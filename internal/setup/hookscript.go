package setup

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/secret"
	"reverify/internal/shell"
)

// Start is a script that a hook starts.
type Start struct {
	// Name is its file name, and File its name in the setup, if it was found.
	Name, File string
	Fault      Fault
	Line       int
}

// Fault is what keeps a script from starting, or from being checked.
type Fault int

// The faults.
const (
	Sound Fault = iota
	// MaybeElsewhere is a path of another system, or one that exists only once the setup is installed.
	MaybeElsewhere
	// NotInCopy is a path into the Claude folder, which neither this copy of it nor this machine's has.
	NotInCopy
	// Missing is a path that is known in full, and leads nowhere.
	Missing
	// NotExpanded is a path that starts with a ~ or a variable, which nothing replaces.
	NotExpanded
	// Relative is a path from the Claude folder or the plugin, where hooks do not run.
	Relative
	// Split is a variable that is not quoted, and has a space on this machine.
	Split
	LosesBackslashes
	NotExecutable
	NoInterpreter
	CRLF
)

var (
	pathAnchor = lazy.Regexp(`^⟦(\w+)⟧/`)
	unexpanded = lazy.Regexp(`^(?:~|\$\{?(?:env:)?\w+\}?|%\w+%)/`)
	// placeholder is what the build itself replaces, in exec form and for PowerShell.
	placeholder   = lazy.Regexp(`\$\{(CLAUDE_\w+)\}`)
	existenceTest = lazy.Regexp(`(?:\[|test) +(?:! +)?-[defxrs] |Test-Path|if exist|command -v`)
	// madeLater are the folders that a build or an install of the user's project fills.
	madeLater = lazy.Regexp(`/(?:dist|build|out|target|node_modules|\.?venv|vendor)/`)
)

func replacePlaceholders(text string) string {
	return placeholder().ReplaceAllString(text, shell.Variable("$1"))
}

// commands returns what a hook runs.
func (h Hook) commands() []shell.Command {
	if h.Args != nil {
		command := shell.Command{Words: []shell.Word{{Text: replacePlaceholders(h.Command)}}, GetsInput: true}
		for _, arg := range h.Handler.Get("args").Children {
			command.Words = append(command.Words, shell.Word{Text: replacePlaceholders(arg.Text), Line: arg.Line - h.Line})
		}
		return command.Unwrapped()
	}
	// Windows falls back on PowerShell where it has no bash, and only PowerShell reads these.
	if h.Handler.Get("shell").Text == "powershell" || strings.HasPrefix(h.Command, "& ") ||
		strings.Contains(h.Command, "$env:") && !strings.Contains(h.Command, " -Command ") {
		return shell.Read(replacePlaceholders(h.Command), shell.PowerShell)
	}
	return shell.Read(h.Command, shell.POSIX)
}

// findScripts follows each path that a hook starts, as the build would once the setup is in its place.
func (r *reader) findScripts(c candidate, hook *Hook, commands []shell.Command) {
	isOptional := existenceTest().MatchString(hook.Command + " " + strings.Join(hook.Args, " "))
	for _, command := range commands {
		word, _ := command.Script()
		isDirect := word.Text == "" && command.Language() == ""
		// A program of the system may be meant for another machine, and npx takes the names of packages.
		if first := command.Words[0].Text; isDirect && (isScript(first) && first[0] != '@' ||
			!command.Managed && strings.Contains(first, "/") && (first[0] != '/' || strings.Contains(first, "/.claude/"))) {
			word = command.Words[0]
		}
		if word.Text == "" {
			continue
		}
		start := r.findScript(c, word, command, isDirect && !command.Managed)
		if secret.LooksRandom(start.Name) && start.File == "" {
			start.Name = blank
		}
		if isOptional && (start.Fault == Missing || start.Fault == NotInCopy || start.Fault == NotExecutable) {
			start.Fault = MaybeElsewhere
		}
		if start.Line = hook.Line; hook.Args != nil {
			start.Line += word.Line
		}
		hook.Starts, hook.Script = append(hook.Starts, start), cmp.Or(hook.Script, start.File)
	}
}

func (r *reader) findScript(c candidate, word shell.Word, command shell.Command, isDirect bool) Start {
	written := strings.ReplaceAll(word.Text, `\`, "/")
	written = strings.Replace(written, "${CLAUDE_PLUGIN_ROOT}", shell.Variable("CLAUDE_PLUGIN_ROOT"), 1) // even in quotes
	start := Start{Name: strings.NewReplacer(shell.Unknown, "…", "⟦", "$", "⟧", "").Replace(path.Base(written))}
	if command.Dir != "" && isRelative(written) {
		written = command.Dir + "/" + written
	}
	file, absence := placeOf(c, unexpanded().ReplaceAllString(written, shell.Home+"/"))
	if isOnPath := isDirect && !strings.ContainsAny(word.Text, `/\`); isOnPath || madeLater().MatchString("/"+written) {
		absence = MaybeElsewhere
	}
	isFound := file.Path != "" && (file.exists() || Source{Path: file.Path + ".exe"}.exists())
	isNamesake := func(other candidate) bool { return other.kind == ScriptKind && other.base() == start.Name }
	if isFound {
		head := string(peekBytes(file))
		if (isScript(file.Name) || strings.HasPrefix(head, "#!")) && c.kind != ServersKind { // a server is a program of its own
			start.File = r.useScript(r.take(candidate{Source: file, kind: ScriptKind, home: c.home}))
		}
		if absence == Missing && runtime.GOOS != "windows" {
			start.Fault = startFault(file, head, isDirect, command.Language())
		}
	} else if at := slices.IndexFunc(r.found, isNamesake); at >= 0 && absence != Missing && c.kind != ServersKind {
		start.File = r.useScript(at) // an installer may put a script anywhere
	} else {
		start.Fault = absence
	}
	switch h := c.home; {
	case unexpanded().MatchString(written):
		start.Fault = NotExpanded
	case word.LosesBackslashes:
		start.Fault = LosesBackslashes
	case word.Splits && isFound && absence == Missing && h.plugin == nil &&
		strings.Count(file.Path, " ") > strings.Count(written, " "):
		start.Fault = Split
	case isRelative(written) && (h.installed || h.plugin != nil) && c.kind != SkillKind && h.child(written).exists():
		start.Fault = Relative
	}
	return start
}

func isRelative(written string) bool {
	return written != "" && strings.IndexAny(written, "/⟦~$%") != 0 && !strings.Contains(written, ":")
}

// startFault says what keeps Linux or macOS from starting a file.
func startFault(file Source, head string, isDirect bool, interpreter shell.Language) Fault {
	first, _, _ := strings.Cut(head, "\n")
	switch info, err := os.Stat(file.Path); {
	case isDirect && err == nil && info.Mode()&0o111 == 0:
		return NotExecutable
	case isDirect && head != "" && !strings.HasPrefix(first, "#!") && shell.LanguageOf(file.Name) == shell.Other:
		return NoInterpreter
	case strings.HasSuffix(first, "\r") && (isDirect && strings.HasPrefix(first, "#!") || interpreter == shell.POSIX):
		return CRLF
	}
	return Sound
}

func (r *reader) useScript(at int) string {
	if at < 0 {
		return ""
	}
	r.hookScripts[r.found[at].Name] = true
	return r.found[at].Name
}

// placeOf returns where a script would be, and what it means if it is not there.
func placeOf(c candidate, written string) (Source, Fault) {
	h := c.home
	anchor, rest := "", written
	if match := pathAnchor().FindStringSubmatch(written); match != nil {
		anchor, rest = match[1], written[len(match[0]):]
	}
	_, inClaudeFolder, isInside := strings.Cut("/"+rest, "/.claude/")
	inHome := anchor == "HOME" || anchor == "USERPROFILE"
	switch {
	case !shell.IsKnown(rest) || strings.ContainsAny(rest, "$%{`*<") || strings.Contains(rest, ".."):
		return Source{}, MaybeElsewhere
	case anchor == "CLAUDE_PLUGIN_ROOT" && h.plugin != nil:
		return h.child(rest), Missing
	case h.scope == ProjectScope && (anchor == "CLAUDE_PROJECT_DIR" || isRelative(written) && (c.kind == SettingsKind || c.kind == ServersKind) && !h.root.Unsure):
		return h.child("../" + rest), Missing
	case h.installed && (inHome || anchor == "" && filepath.IsAbs(rest)):
		file, _ := h.resolve(h.Source, pathAnchor().ReplaceAllString(written, "~/"))
		return file, Missing
	case !isInside:
		return Source{}, MaybeElsewhere
	case inHome && c.kind == SettingsKind && scopeOf(c) == UserScope && !installedFolder().child(inClaudeFolder).exists():
		return h.child(inClaudeFolder), NotInCopy
	}
	return h.child(inClaudeFolder), MaybeElsewhere
}
