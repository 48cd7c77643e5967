package setup

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/shell"
)

// Call is one start of Claude Code by a script, a workflow or a source file.
type Call struct {
	File string
	Line int
	// Headless is set under -p, and for the GitHub action.
	Headless bool
	// Partial is set if a word that is not known may hold more flags.
	Partial bool
	Flags   []CallFlag
}

// CallFlag is a flag with all the words up to the next one. Those can be a prompt or a secret, or not shell.IsKnown.
type CallFlag struct {
	Name   string
	Values []string
	Line   int
}

var flagName = lazy.Regexp(`^--?[a-zA-Z][a-zA-Z-]{0,50}$`)

// claudeArguments returns the words from claude on. Behind a program that is not known, as a function of the script
// is not, only -p tells a start from a mention.
func claudeArguments(command shell.Command) []shell.Word {
	if program := command.Program(); program == "claude" || strings.HasPrefix(program+"@", "claude-code@") {
		return command.Words
	} else if scan.HasPrefix(program, "echo", "printf", "write-", "rem", "::", "@", "log") {
		return nil
	}
	for i := 1; i+1 < len(command.Words); i++ {
		if next := command.Words[i+1].Text; command.Words[i].Text == "claude" && (next == "-p" || next == "--print") {
			return command.Words[i:]
		}
	}
	return nil
}

// readCalls notes the starts of claude among commands, and the names in them. at is the place of their first line.
func (r *reader) readCalls(at place, commands []shell.Command, binding bool) {
	for _, command := range commands {
		args := claudeArguments(command)
		if len(args) < 2 {
			continue
		}
		call := Call{File: at.file, Line: at.line + args[0].Line, Flags: []CallFlag{{Line: at.line + args[0].Line}}}
		for _, arg := range args[1:] {
			name, value, hasValue := strings.Cut(arg.Text, "=")
			if !flagName().MatchString(name) {
				value, hasValue = arg.Text, true
				call.Partial = call.Partial || !shell.IsKnown(value) && (arg.Splits || len(call.Flags[len(call.Flags)-1].Values) > 0)
			} else {
				call.Flags = append(call.Flags, CallFlag{Name: name, Line: at.line + arg.Line})
				call.Headless = call.Headless || name == "-p" || name == "--print"
			}
			if last := &call.Flags[len(call.Flags)-1]; hasValue {
				last.Values = append(last.Values, value)
			}
		}
		// --help does not list the flags of a subcommand, such as mcp add.
		isSession := call.Headless || shapeOf(args[1].Text) != lower && shapeOf(args[1].Text) != kebabCase
		for _, flag := range call.Flags {
			r.readFlag(place{at.file, flag.Line}, flag, binding && isSession)
		}
		if call.Flags = call.Flags[1:]; binding && isSession {
			r.Calls = append(r.Calls, call)
		}
	}
}

func (r *reader) readFlag(at place, flag CallFlag, binding bool) {
	if strings.HasPrefix(flag.Name, "--") {
		r.add(at, flag.Name, Flag, binding)
	}
	if len(flag.Values) == 0 {
		return
	}
	switch first := flag.Values[0]; {
	case strings.HasSuffix(strings.ToLower(flag.Name), "tools"):
		for _, value := range flag.Values {
			r.readTools(at, value, binding)
		}
	case flag.Name == "--model" || flag.Name == "--fallback-model":
		r.add(at, modelName(first), Model, binding)
	case flag.Name == "--agent" && shapeOf(first) != otherShape && !isFileName(first):
		r.add(at, first, Agent, binding)
	case (flag.Name == "" || flag.Name == "-p" || flag.Name == "--print") && strings.HasPrefix(first, "/"):
		if name, _, _ := strings.Cut(first[1:], " "); shapeOf(name) == lower || shapeOf(name) == kebabCase {
			r.add(at, name, Command, binding)
		}
	}
}

// readTools notes the tools of a list, unless it is a sentence, as a prompt can follow the list.
func (r *reader) readTools(at place, list string, binding bool) {
	rules := splitRules(list)
	if slices.ContainsFunc(rules, func(rule string) bool { return shapeOf(rule) == lower }) {
		return
	}
	first := len(r.Uses)
	for _, rule := range rules {
		r.readRule(at, rule)
	}
	for i := range r.Uses[first:] {
		r.Uses[first+i].Binding = binding
	}
}

var mentionedCall = lazy.Regexp("(?m)(?:^|[\\s`(])(claude +(?:-|[\"']|[a-z]+ )(?:\\\\\n|[^`\n])*)")

// readMentionedCalls notes the names in the claude commands that prose shows.
func (r *reader) readMentionedCalls(at place, lines []string) {
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, "claude ") }) {
		return
	}
	text, end := strings.Join(lines, "\n"), 0
	for _, span := range mentionedCall().FindAllStringSubmatchIndex(text, -1) {
		at.line, end = at.line+strings.Count(text[end:span[2]], "\n"), span[2]
		// PowerShell's splitting takes what a POSIX parser would refuse, such as <name>.
		line := strings.ReplaceAll(text[span[2]:span[3]], "\\\n", "`\n")
		r.readCalls(at, shell.Read(line, shell.PowerShell), false)
	}
}

var (
	modelOption = lazy.Regexp(`\b(?:model|fallbackModel|fallback_model)["']?\s*[:=]\s*["']([^"'\s]+)["']`)
	toolsOption = lazy.Regexp(`(?i)\b(?:(?:dis)?allowed_?)?tools["']?\s*[:=]\s*\[((?:\s|,|"[^"\n]*"|'[^'\n]*'|(?:#|//)[^\n]*)*)\]`)
	listItem    = lazy.Regexp(`["']([A-Z][^"'\n]*)["']`)
)

// readOptions notes the models and tools that source code gives to the Agent SDK.
func (r *reader) readOptions(file, text string) {
	for i, line := range strings.Split(text, "\n") {
		for _, match := range modelOption().FindAllStringSubmatch(line, -1) {
			r.add(place{file, i + 1}, modelName(match[1]), Model, true)
		}
	}
	for _, span := range toolsOption().FindAllStringSubmatchIndex(text, 100) {
		first := strings.Count(text[:span[2]], "\n") + 1
		for i, line := range strings.Split(text[span[2]:span[3]], "\n") {
			for _, item := range listItem().FindAllStringSubmatch(line, -1) {
				r.readRule(place{file, first + i}, item[1])
			}
		}
	}
}
