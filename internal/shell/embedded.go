package shell

import (
	"strings"

	"reverify/internal/base/lazy"
)

// literal is a string in Python, JavaScript or the like.
const literal = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` + "`[^`]*`"

var (
	// listStart is claude as the first of a list of arguments, and lineStart a whole command line that is run.
	listStart = lazy.Regexp(`(?:[\[(]|ctx,)\s*["']claude(?:\.exe|\.cmd)?["']\s*,\s*\[?`)
	lineStart = lazy.Regexp(`(?i:(?:exec\w*|spawn\w*|system|run|call|popen|check_\w+|split)\(\s*|\$|(?:cmd|command)\s*=\s*|":\s*)` +
		"f?([\"'`]claude [-\"'\\\\])")
	listToken     = lazy.Regexp(`(?s)^(?:\s+|(?:#|//)[^\n]*|` + literal + `|.)`)
	interpolation = lazy.Regexp(`\$?\{[\w.]+[^{}"]*\}`)
)

// maxList is longer than any list of arguments, and keeps a file of unclosed ones linear.
const maxList = 4000

// embedded finds where source code starts claude.
func embedded(text string) (commands []Command) {
	for _, span := range listStart().FindAllStringIndex(text, 100) {
		command := Command{Words: append([]Word{{Text: "claude"}}, listed(text[span[1]:min(span[1]+maxList, len(text))])...)}
		commands = append(commands, shifted([]Command{command}, strings.Count(text[:span[1]], "\n"))...)
	}
	for _, span := range lineStart().FindAllStringSubmatchIndex(text, 100) {
		line := interpolation().ReplaceAllString(unquoted(listToken().FindString(text[span[2]:])), Unknown)
		commands = append(commands, shifted(parse(line, "", false), strings.Count(text[:span[2]], "\n"))...)
	}
	return commands
}

// listed reads the items of a list up to its end. An item that is not one plain string is unknown.
func listed(text string) (words []Word) {
	isNew, depth, line := true, 0, 0
	for text != "" {
		token := listToken().FindString(text)
		text, line = text[len(token):], line+strings.Count(token, "\n")
		switch {
		case strings.TrimSpace(token) == "", token[0] == '#', strings.HasPrefix(token, "//"):
			continue
		case depth == 0 && strings.Contains(")]}", token):
			return words
		case depth == 0 && token == ",":
			isNew = true
			continue
		case strings.Contains("([{", token):
			depth++
		case strings.Contains(")]}", token):
			depth--
		}
		if isNew {
			words = append(words, Word{Line: line})
		}
		if words[len(words)-1].Text = Unknown; isNew && !strings.Contains(token, "${") {
			words[len(words)-1].Text = unquoted(token)
		}
		isNew = false
	}
	return words
}

func unquoted(token string) string {
	if len(token) < 2 || !strings.ContainsAny(token[:1], "\"'`") {
		return Unknown
	}
	return strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`).Replace(token[1 : len(token)-1])
}
