// Package shell reads commands as a shell would split and expand them, and runs nothing.
package shell

import (
	"path"
	"slices"
	"strings"
)

// Word is one argument. What only a run would tell stands in Text as Variable or Unknown.
type Word struct {
	Text string
	// Line is counted from 0.
	Line int
	// Splits is set if a variable in it is not quoted, so that a space in its value ends the word.
	Splits bool
	// LosesBackslashes is set for a Windows path that is not quoted. Text keeps them.
	LosesBackslashes bool
}

// Command is a program and its arguments.
type Command struct {
	Words []Word
	// Dir is where an earlier cd has led.
	Dir string
	// GetsInput is set if its standard input is that of the whole script.
	GetsInput bool
	// Managed is set where uv, npx or a Windows shell, and not the system, decides how the first word is started.
	Managed bool
}

// Unknown stands for the output of a command, and Home for a ~ that is expanded.
const (
	Unknown = "⟦⟧"
	Home    = "⟦HOME⟧"
)

// Variable stands for the value of a variable of the environment.
func Variable(name string) string { return "⟦" + name + "⟧" }

// IsKnown reports whether a text is the same in every run.
func IsKnown(text string) bool { return !strings.Contains(text, "⟦") }

// Program is the name of what the command starts, in small letters, without a folder or .exe.
func (c Command) Program() string {
	if len(c.Words) == 0 {
		return ""
	}
	name := strings.ToLower(path.Base(strings.ReplaceAll(c.Words[0].Text, `\`, "/")))
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// launchers and managers start the command that follows their options.
var (
	launchers = []string{"env", "exec", "command", "nohup", "nice", "sudo", "timeout", "gtimeout", "xargs", "call"}
	managers  = []string{"npx", "bunx", "uv run", "poetry run", "pipenv run", "pnpm exec"}
)

// optionsWithValue are those of launchers and interpreters that would else be taken to end before a script.
var optionsWithValue = []string{
	"--with", "--python", "--project", "--env-file", "--config", "--require", "--import", "--loader", "-r", "-o", "-X", "-W",
}

// operands returns the words from the first that is no option, setting or number.
func operands(words []Word) []Word {
	for i, word := range words {
		isValue := i > 0 && slices.Contains(optionsWithValue, words[i-1].Text)
		isOption := strings.IndexAny(word.Text, "-0123456789") == 0 || strings.Contains(word.Text, "=")
		if !isValue && !isOption && word.Text != "run" && word.Text != "pipefail" {
			return words[i:]
		}
	}
	return nil
}

// after returns the words that follow the first of some options, in any case.
func (c Command) after(options ...string) []Word {
	at := slices.IndexFunc(c.Words, func(w Word) bool { return slices.Contains(options, strings.ToLower(w.Text)) })
	if at < 0 {
		return nil
	}
	return c.Words[at+1:]
}

// inline returns the words after an interpreter's option that ends in one of some letters, as -c and -lc do.
func (c Command) inline(letters string) []Word {
	for i, word := range c.Words[1:] {
		if option, isOption := strings.CutPrefix(word.Text, "-"); !isOption && word.Text != "pipefail" {
			break
		} else if isOption && len(option) < 5 && strings.TrimRight(option, letters) != option {
			return c.Words[i+2:]
		}
	}
	return nil
}

// Unwrapped returns the commands that really run: those behind a launcher such as env, and inside bash -c.
func (c Command) Unwrapped() []Command {
	if len(c.Words) < 2 {
		return []Command{c}
	}
	program := c.Program()
	isManager := slices.Contains(managers, program) || slices.Contains(managers, program+" "+c.Words[1].Text)
	if c.Managed = c.Managed || isManager; isManager || slices.Contains(launchers, program) {
		if c.after("--directory", "-c") != nil {
			c.Dir = Unknown
		}
		if c.Words = operands(c.Words[1:]); c.Words == nil {
			return nil
		}
		return c.Unwrapped()
	}
	var inner []Command
	var code []Word
	switch c.Language() {
	case POSIX:
		if code = c.inline("c"); len(code) > 0 {
			inner = parse(code[0].Text, c.Dir, c.GetsInput)
		}
	case PowerShell, Batch:
		var texts []string
		code = c.after("-command", "-c", "/c")
		for _, word := range code {
			if len(code) > 1 && strings.Contains(word.Text, " ") {
				word.Text = `"` + word.Text + `"`
			}
			texts = append(texts, word.Text)
		}
		inner = Read(strings.Join(texts, " "), c.Language())
	}
	if len(code) == 0 {
		return []Command{c}
	}
	return shifted(inner, code[0].Line)
}

func shifted(commands []Command, lines int) []Command {
	for _, command := range commands {
		for i := range command.Words {
			command.Words[i].Line += lines
		}
	}
	return commands
}

// Script returns the file that a command gives to an interpreter, or the code that it gives in place of one.
func (c Command) Script() (file, code Word) {
	language := c.Language()
	if language == "" {
		return file, code
	}
	rest := operands(c.Words[1:])
	switch {
	case language == PowerShell && len(c.after("-file", "-f")) > 0:
		file = c.after("-file", "-f")[0]
	case language == Other && len(c.inline("cep")) > 0:
		code = c.inline("cep")[0]
	case len(rest) == 0 || language == Other && c.inline("m") != nil:
	case LanguageOf(rest[0].Text) != "" || strings.Contains(rest[0].Text, "/") && strings.IndexAny(rest[0].Text, "⟦~$./") == 0:
		file = rest[0]
	}
	return file, code
}

// Read returns the commands of a text. Of a language that is no shell's, it returns those that start claude.
func Read(text string, language Language) []Command {
	switch language {
	case POSIX:
		return parse(text, "", true)
	case PowerShell, Batch:
		return splitWindows(text, language)
	}
	return embedded(text)
}
