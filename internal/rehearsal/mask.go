package rehearsal

import (
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
	"reverify/internal/secret"
)

// The shapes of text that may be passed on.
var (
	plainWord = lazy.Regexp(`^(?:[A-Za-z]{1,20}(?:[-_][a-z]{1,10})?|\d{1,9})$`)
	plainName = lazy.Regexp(`^[-$\pL\pN_][\pL\pN_.:-]{0,63}(?: [\pL\pN][\pL\pN_.-]{0,31}){0,5}$`)
	keyName   = lazy.Regexp(`^[$_]?[A-Za-z]{1,48}(?:[-_][A-Za-z]{1,12}){0,3}$`)
	toolName  = lazy.Regexp(`^[A-Za-z*]{1,32}(?:[-:][a-z*]{1,12}){0,3}$`)
	modelName = lazy.Regexp(`(?i)^(?:[a-z]{2,10}(?:[-.](?:[a-z]{1,8}|\d{1,2}[a-z]?)){0,3}|(?:[a-z]{2,9}[./]){0,2}(?:claude|opus|sonnet|haiku|fable)` +
		`(?:[-.@: ]?(?:[a-z]{1,9}|\d{1,8})){1,8})(?:\[1m\])?$`)
	ruleKeyword = lazy.Regexp(`^[a-z_]{2,20}:[^*]`)

	word = lazy.Regexp(`[\pL\pN\pM]+`)
	// maskable is an escape, a block's indicator, a word, or punctuation to which neither JSON nor YAML gives a meaning.
	maskable = lazy.Regexp(`\\u[[:xdigit:]]{4}|\\x[[:xdigit:]]{2}|\\[A-Za-z"\\/]|>[-+]?[ \r]*\n|\.\.+|[\pL\pN\pM]+|[^-\s_?:,.\[\]{}#&*|'"%]`)
)

// OtherModel stands in for a model whose name is not passed on, such as a gateway's or one with an account's number.
const OtherModel = "another-model"

// mask keeps what decides how a text parses. What is left has no word, path, variable, redirection, import or skill's
// shell command, so it does nothing even where a build takes it for a command.
func mask(text string) string {
	return maskable().ReplaceAllStringFunc(text, func(run string) string {
		switch {
		case run[0] == '>' && len(run) > 1, run == `\"`:
			return run
		case run[0] == '\\' && len(run) == 2 && strings.Contains("aevNLP", run[1:]):
			return `\a` // which YAML takes and JSON does not
		case run[0] == '\\' && len(run) == 2 && !strings.Contains(`bfnrt/\`, run[1:]):
			return `\q` // as invalid in a quoted text as the original
		case strings.Contains("`@!", run):
			return "%" // as invalid at the start of a YAML value
		case word().FindString(run) == run:
			return maskWords(run)
		}
		return "_"
	})
}

// maskWords keeps all punctuation, and of each word only whether it begins with a capital or a digit.
func maskWords(text string) string {
	return word().ReplaceAllStringFunc(text, func(run string) string {
		switch first := []rune(run)[0]; {
		case unicode.IsDigit(first):
			return "1"
		case unicode.IsUpper(first):
			return "X"
		}
		return "x"
	})
}

// Rule returns a permission rule with its tool and its punctuation, which is what a build judges it by.
func Rule(rule string) string {
	tool, pattern, hasPattern := strings.Cut(rule, "(")
	if server, isServer := strings.CutPrefix(tool, "mcp__"); isServer {
		tool = "mcp__" + maskWords(server)
	} else if !toolName().MatchString(tool) {
		tool = maskWords(tool)
	}
	if !hasPattern {
		return tool
	}
	keyword := 0 // such as domain:
	if ruleKeyword().MatchString(pattern) {
		keyword = strings.Index(pattern, ":")
	}
	return tool + "(" + pattern[:keyword] + maskWords(pattern[keyword:])
}

// Model returns a model's name as the copy has it.
func Model(name string) string {
	if name == "" || len(name) < 64 && modelName().MatchString(name) {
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

// Name returns the name of an agent, a skill, a plugin or a server as the copy has it.
func Name(value string) string {
	if plainName().MatchString(value) && secret.Line(value) == value {
		return value
	}
	return mask(value)
}
