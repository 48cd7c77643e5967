package setup

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/names"
	"reverify/internal/secret"
	"reverify/internal/shell"
)

var (
	// assignment captures the variable that a line of any of the usual languages sets.
	assignment = lazy.Regexp(`^\s*(?:(?:local|export|readonly|const|let|var|my)\s+|\[\w+\]\s*)?` +
		`\$?(\w+)\s*(?::\s*\w+\s*)?=[^=~]`)
	// caseLabel is a branch of a shell's case, or of a switch.
	caseLabel = lazy.Regexp(`^\s*(?:case\s+)?\(?["']?[A-Z]\w+["']?(?:\s*\|\s*["']?\w+["']?)*\s*[):{]`)
)

// script finds the names that code relies on.
type script struct {
	*reader
	at place
	// hasInput is set if the code handles a hook's input, and isHook if a hook runs it, which a test of one does not.
	hasInput, isHook bool
	// toolHolders are the words that stand for the tool's name in that input.
	toolHolders []string
	// switchIndent is that of the open switch on the tool's name, or -1.
	switchIndent int
	Code
	sets map[string]bool
	// loadsMore is set if it takes in another file, which may set any variable.
	loadsMore bool
}

func (r *reader) newScript(hasInput, isHook bool) *script {
	return &script{
		reader: r, hasInput: hasInput, isHook: isHook,
		toolHolders: []string{"tool_name"}, switchIndent: -1, sets: map[string]bool{},
	}
}

func (r *reader) readScript(file *File, text string) {
	file.Lines = strings.Split(text, "\n")
	isHook := r.hookScripts[file.Name]
	s := r.newScript(isHook || scan.Contains(text, "tool_input", "hook_event_name"), isHook)
	code := slices.Clone(file.Lines)
	inDocstring := false
	for i, line := range file.Lines {
		file.Lines[i] = secret.Line(line)
		s.at = place{file.Name, i + 1}
		quotes := strings.Count(line, `"""`)
		isProse := inDocstring || quotes > 0 || isComment(line)
		if inDocstring = inDocstring != (quotes%2 == 1); isProse {
			code[i] = ""
		} else if isHook || file.Kind != SourceKind { // whose other names are the application's
			s.readLine(file.Lines[i])
		}
	}
	language := languageOf(file.Name, file.Lines[0])
	if language == shell.Other {
		text = strings.Join(code, "\n")
	}
	var commands []shell.Command
	if isHook || namesClaude(text) {
		commands = shell.Read(text, language)
	}
	s.at.line = 1
	r.readCalls(s.at, commands, true)
	if usesSDK().MatchString(text) {
		r.readOptions(file.Name, text)
	}
	if isHook {
		s.readBehaviour(strings.Join(code, "\n"), language, commands)
		r.code[file.Name] = s
	}
}

// languageOf tells a script's language by its name, or else by its first line.
func languageOf(name, first string) shell.Language {
	if language := shell.LanguageOf(name); language != "" {
		return language
	}
	for _, interpreter := range shell.Read(strings.TrimPrefix(first, "#!"), shell.POSIX) {
		if language := interpreter.Language(); language != "" {
			return language
		}
	}
	return shell.Other
}

func isComment(line string) bool {
	return scan.HasPrefix(strings.TrimSpace(line), "#", "//", "/*", "* ", "<#", "REM ", "::")
}

var loading = lazy.Regexp(`(?:^|[;&])\s*(?:source|eval|\.)\s`)

func (s *script) readLine(line string) {
	line, _, _ = strings.Cut(line, " # ")
	if s.isHook {
		s.followTool(line)
		s.loadsMore = s.loadsMore || loading().MatchString(line)
	}
	for w := range words(line) {
		if shapeOf(names.LastPart(w.text)) == upperSnake {
			s.readVariable(w)
		} else if !s.readAnywhere(s.at, w, true) && s.hasInput {
			s.readHookWord(w)
		}
	}
}

// followTool notes what a line compares the tool's name with, following that name into variables and switches.
func (s *script) followTool(line string) {
	trimmed := strings.TrimSpace(line)
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	if s.switchIndent >= 0 && caseLabel().MatchString(line) {
		s.noteTests(caseLabel().FindString(line))
		return
	}
	if trimmed != "" && trimmed != "{" && trimmed != ";;" && indent <= s.switchIndent {
		s.switchIndent = -1
	}
	for w := range words(line) {
		if !slices.Contains(s.toolHolders, names.LastPart(w.text)) {
			continue
		}
		s.noteTests(comparedText(w))
		if scan.HasPrefix(trimmed, "case ", "switch", "match ") {
			s.switchIndent = indent
		}
	}
	if !strings.Contains(line, "tool_name") || len(s.toolHolders) > 8 {
		return
	}
	if set := assignment().FindStringSubmatch(line); set != nil && strings.Contains(line[len(set[0])-1:], "tool_name") {
		s.toolHolders = append(s.toolHolders, set[1])
	}
}

func (s *script) noteTests(literals string) {
	for w := range words(literals) {
		if shapeOf(w.text).isTitle() && w.text != "None" && w.text != "Unknown" {
			s.add(s.at, w.text, Tool, true)
			s.ToolTests = append(s.ToolTests, s.at.binding(w.text, Tool))
		}
	}
}

func (s *script) readHookWord(w word) {
	shape := shapeOf(w.text)
	if s.isHook && shape != lower && shape != kebabCase && !strings.HasSuffix(w.before, "$") {
		s.Literals = slices.AppendSeq(s.Literals, strings.SplitSeq(w.text, "."))
	}
	switch {
	case shape == snakeCase || shape == camelCase || shape == otherShape && strings.Contains(w.text, "."):
		if w.between(`"'\`) || strings.Contains(w.text, ".") || strings.HasSuffix(w.before, ".") {
			s.addFields(s.at, w.text, true)
		}
		if shape == camelCase && !strings.Contains(w.text, ".") && !strings.HasPrefix(w.after, "(") {
			s.add(s.at, w.text, HookField, false)
		}
	case shape == pascalCase && w.between(`"'\|`):
		s.add(s.at, w.text, Tool, false)
		s.add(s.at, w.text, HookEvent, false)
	}
}

// comparison is an operator and all the literals that it takes, in any of the usual languages.
const comparison = `["'\\\]) }]*\s*(?:[!=]==?|=~|-c?(?:eq|ne|in|notin|match|like)|(?:not )?in|:|= )\s*@?[\[({^\\"' ]*` +
	`(?:[A-Z]\w+[|,"' \\]*)+`

var (
	comparedAfter = lazy.Regexp(`^` + comparison)
	// listBefore is the other order, as in ['Task'].includes(tool).
	listBefore = lazy.Regexp(`\[[^\[\]]*\]\.includes\((?:\w+\.)?$`)
)

// comparedText returns the part of a line that holds what a word is compared with.
func comparedText(holder word) string {
	if list := listBefore().FindString(holder.before[max(0, len(holder.before)-200):]); list != "" {
		return list
	}
	return comparedAfter().FindString(holder.after[:min(len(holder.after), 300)])
}

func (s *script) readVariable(w word) {
	name := names.LastPart(w.text)
	s.add(s.at, name, Variable, true)
	fromEnvironment := strings.Contains(w.text, "env.") ||
		scan.HasSuffix(strings.TrimRight(w.near(), `"'`),
			"$", "${", "env:", "Env:", "environ[", "environ.get(", "getenv(", "env[", "ENV[")
	next := strings.TrimLeft(w.after[:min(len(w.after), 12)], `"'] `)
	isAssigned := strings.HasPrefix(next, "=") && !strings.HasPrefix(next, "==") && !strings.HasSuffix(w.before, `"$`)
	switch {
	case !fromEnvironment, isAssigned:
		s.sets[name] = true
	case s.isHook:
		s.Reads = append(s.Reads, s.at.binding(name, Variable))
	}
}
