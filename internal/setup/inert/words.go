// Package inert makes copies of the user's files that a build reads as it would the originals,
// but that hold no secret and can run nothing. It names what is safe to pass on, never what is not.
package inert

import (
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
)

// The shapes of text that may be passed on. None has room for a command, a path or a token.
var (
	plainWord = lazy.Regexp(`^(?:[A-Za-z]{1,20}(?:-[a-z]{1,10})?|\d{1,9})$`)
	keyName   = lazy.Regexp(`^[$_]?[A-Za-z]{1,48}(?:[-_][a-z]{1,12}){0,2}$`)
	toolName  = lazy.Regexp(`^[A-Za-z*]{1,32}$`)
	modelName = lazy.Regexp(`^(?:[A-Za-z]{2,10}|` +
		`(?:[a-z]{2,9}\.){0,2}claude(?:[-.@:](?:[a-z]{1,9}|v?\d{1,8})){1,7})(?:\[1m\])?$`)
	ruleKeyword = lazy.Regexp(`^[a-z_]{2,20}:[^*]`)

	// A letter after a backslash is an escape, which decides whether quoted text is valid.
	maskedRun = lazy.Regexp(`\\[nrt]|[\pL\pN]+`)
)

// OtherModel stands in for a model whose name is not passed on, such as one with an account's number in it.
const OtherModel = "another-model"

// mask keeps the punctuation of a text, and of each word only whether it begins with a capital or a digit.
func mask(text string) string {
	return maskedRun().ReplaceAllStringFunc(text, func(run string) string {
		switch first := []rune(run)[0]; {
		case first == '\\':
			return run
		case unicode.IsDigit(first):
			return "1"
		case unicode.IsUpper(first):
			return "X"
		}
		return "x"
	})
}

// Rule returns a permission rule with its tool and its punctuation, which is what a build warns about.
func Rule(rule string) string {
	tool, pattern, hasPattern := strings.Cut(rule, "(")
	if server, isServer := strings.CutPrefix(tool, "mcp__"); isServer {
		tool = "mcp__" + mask(server)
	} else if !toolName().MatchString(tool) {
		tool = mask(tool)
	}
	if !hasPattern {
		return tool
	}
	keyword := 0 // such as domain:
	if ruleKeyword().MatchString(pattern) {
		keyword = strings.Index(pattern, ":")
	}
	return tool + "(" + pattern[:keyword] + mask(pattern[keyword:])
}

func model(name string) string {
	if name == "" || modelName().MatchString(name) {
		return name
	}
	return OtherModel
}

// Word returns a value if it is one plain word or a short number, and otherwise its mask.
func Word(value string) string {
	if plainWord().MatchString(value) {
		return value
	}
	return mask(value)
}
