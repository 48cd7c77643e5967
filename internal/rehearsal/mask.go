package rehearsal

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
	"reverify/internal/names"
	"reverify/internal/secret"
)

// The shapes of text that may be passed on.
var (
	plainWord = lazy.Regexp(`^(?:[A-Za-z]{1,20}(?:[-_][a-z]{1,10})?|\d{1,9})$`)
	plainName = lazy.Regexp(`^[-$\pL\pN_][\pL\pN_.:-]{0,63}(?: [\pL\pN][\pL\pN_.-]{0,31}){0,5}$`)
	keyName   = lazy.Regexp(`^[$_]?[A-Za-z]{1,48}(?:[-_][A-Za-z]{1,12}){0,3}$`)
	toolName  = lazy.Regexp(`^[\w*|, -]{1,80}$`)
	modelName = lazy.Regexp(`(?i)^(?:[a-z]{2,10}(?:[-.](?:[a-z]{1,8}|\d{1,2}[a-z]?)){0,3}|(?:[a-z]{2,9}[./]){0,2}(?:claude|opus|sonnet|haiku|fable)` +
		`(?:[-.@: ]?(?:[a-z]{1,9}|\d{1,8})){1,8})(?:\[1m\])?$`)

	// The starts of a rule's pattern that are the rule's own words, or the name of an agent or a skill.
	commandSyntax = lazy.Regexp(`^(?:command:\b|[A-Za-z_]{1,30}:(?:true|false)$)`)
	nameSyntax    = lazy.Regexp(`^[A-Za-z:* -]{1,60}$`)
	otherSyntax   = lazy.Regexp(`^(?:(?:domain|url|path|file_path):)?(?:https?:|/{0,2}[A-Za-z][:/]|` + HomeVariable + `|` + ProjectVariable + `)?`)

	word   = lazy.Regexp(`[\pL\pN\pM]+`)
	madeUp = lazy.Regexp(`zq\d*z`)
	// maskable is an escape, a block's indicator, a word, or punctuation to which neither JSON nor YAML gives a meaning.
	maskable = lazy.Regexp(`\\u[[:xdigit:]]{4}|\\x[[:xdigit:]]{2}|\\[A-Za-z"\\/]|>[-+]?[ \r]*\n|\.\.+|[\pL\pN\pM]+|[^-\s_?:,.\[\]{}#&*|'"%]`)
)

const (
	// OtherModel stands in for a model whose name is not passed on, such as a gateway's or one with an account's number.
	OtherModel = "another-model"
	// Anything stands where a pattern has a wildcard. Like each made-up word, it names no program and no file.
	Anything = "zqz"
	// HomeVariable and ProjectVariable match what people write at the start of a rule's path.
	HomeVariable    = `\$\{?HOME\b\}?|%USERPROFILE%|\$env:USERPROFILE`
	ProjectVariable = `\$\{?CLAUDE_PROJECT_DIR\b\}?`
)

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

// Words masks patterns. It makes up a word for each of the user's, and for the same word always the same. So patterns
// overlap as the user's do, while the build gets no secret, and a witness names no real program or file.
type Words map[string]string

func (w Words) mask(text string) string {
	return word().ReplaceAllStringFunc(text, func(original string) string {
		w[original] = cmp.Or(w[original], fmt.Sprintf("zq%dz", len(w)))
		return w[original]
	})
}

// Rule keeps a permission rule's tool, punctuation and keywords, which are what a build judges it by.
func (w Words) Rule(rule string) string {
	tool, pattern, hasPattern := strings.Cut(rule, "(")
	if !toolName().MatchString(tool) || secret.Line(tool) != tool || !hasPattern && strings.Contains(tool, " ") {
		return w.mask(rule)
	}
	inner := strings.TrimSuffix(pattern, ")")
	kept := otherSyntax().FindString(inner)
	switch names.Folded(tool) {
	case "agent", "task", "skill":
		kept = nameSyntax().FindString(inner)
	case "bash", "powershell":
		kept = commandSyntax().FindString(inner)
	}
	return strings.TrimSuffix(rule, pattern) + kept + w.mask(pattern[len(kept):])
}

// Undo returns text in the user's words, which can hold a secret.
func (w Words) Undo(text string) string {
	return madeUp().ReplaceAllStringFunc(text, func(masked string) string {
		for original, own := range w {
			if own == masked {
				return original
			}
		}
		return "x"
	})
}

// Blanked returns text with x for each made-up word.
func Blanked(text string) string { return madeUp().ReplaceAllString(text, "x") }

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
