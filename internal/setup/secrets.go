package setup

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/secret"
	"reverify/internal/setup/jsontree"
)

// blank stands for what is left out of File.Lines.
const blank = secret.Blank

// noteSecrets teaches the gate the secrets of a JSON value.
func (r *reader) noteSecrets(n node) {
	if n.Kind == jsontree.String && len(n.Text) >= 8 {
		r.Gate.Learn(n.Text)
		r.Gate.Learn(n.Key + `="` + n.Text + `"`)
	}
	for _, child := range n.Children {
		r.noteSecrets(child)
	}
}

// noteBlanked teaches the gate the secrets of the lines in which something was blanked.
func (r *reader) noteBlanked(text string, quotable []string) {
	at := 0
	for line := range strings.SplitSeq(text, "\n") {
		if at >= len(quotable) || line != quotable[at] {
			r.Gate.Learn(line)
		}
		at++
	}
}

// quotableJSON returns the lines of JSON as saved, with comments and each value that is not known to be harmless
// blanked. keys are those above the text. In text that is not valid, no value is known.
func quotableJSON(text string, keys []string, isValid bool) []string {
	var open []int // how many keys were above each open object or list
	return strings.Split(jsontree.Token().ReplaceAllStringFunc(text, func(token string) string {
		isKey := token[0] == '"' && strings.HasSuffix(token, ":")
		switch {
		case token == "{" || token == "[":
			open = append(open, len(keys))
		case (token == "}" || token == "]") && len(open) > 0:
			keys, open = keys[:open[len(open)-1]], open[:len(open)-1]
		case isKey && len(open) > 0:
			keys = append(keys[:open[len(open)-1]], strings.Trim(token, "\": \t\n"))
			return secret.Line(token)
		case token == "true" || token == "false" || token == ",":
		case isValid && len(keys) > 0 && token[0] == '"':
			return `"` + quotableValue(keys, token[1:len(token)-1]) + `"`
		case isValid && len(keys) > 0 && token[0] != '/':
			return quotableValue(keys, token)
		case token[0] == '"' && !isKey:
			return `"` + blank + `"`
		default:
			return blank + strings.Repeat("\n", strings.Count(token, "\n"))
		}
		return token
	}), "\n")
}

// quotableValue keeps what is known to be harmless of a value in settings or front matter, given the keys above it.
func quotableValue(keys []string, value string) string {
	key := keys[len(keys)-1]
	if keys[0] == "env" && (isBuildsVariable(key) || isSwitch().MatchString(value)) && len(keys) > 1 {
		keys = keys[1:]
	}
	switch {
	case slices.ContainsFunc(keys, holdsSecrets):
		return blank
	case (keys[0] == "permissions" || toolKeys[key] || key == "if") && plainRules().MatchString(value):
		return secret.Line(value)
	case keys[0] == "permissions" || toolKeys[key] || key == "if":
		return QuotableRule(value)
	case key == "command" || key == "args":
		return quotableCommand(value, key == "command", secret.Line)
	case key == "matcher" || key == "description" || key == "when_to_use" || key == "argument-hint" ||
		len(keys) == 1 && (key == "name" || key == "agent" || key == "skills"):
		return secret.Line(value)
	case isPlain(value):
		return value
	}
	return blank
}

func holdsSecrets(key string) bool {
	lowered := strings.ToLower(key)
	return key == "env" || key == serversKey || strings.Contains(lowered, "header") ||
		strings.HasSuffix(lowered, "helper") || secret.Names(key)
}

func isBuildsVariable(name string) bool {
	return scan.HasPrefix(name, "CLAUDE_", "ANTHROPIC_", "DISABLE_", "ENABLE_", "MAX_", "MCP_", "BASH_")
}

var (
	plainValue = lazy.Regexp(`^(?:-?[\d.]{1,8}[a-zA-Z%]{0,2}|[A-Za-z][a-z]{0,11}(?:[A-Z][a-z]{1,11})?(?:\[\w+\])?|` +
		`(?:\w+\.)*claude-[a-z\d-]{1,30}(?::\d)?(?:\[\w+\])?|)$`)
	isSwitch = lazy.Regexp(`^(?:\d{1,3}|true|false)$`)
	// plainRules have a path, or a command and a subcommand with options that take no value.
	plainRules = lazy.Regexp(`^(?:[\w*-]+(?:\([^\s=()]+(?: [a-z]+){0,2}(?: -[\w-]+)*(?: ?:?[*/])?\))?[, ]*)+$`)
)

// isPlain reports whether a value is a small number, a word or a model.
func isPlain(value string) bool { return plainValue().MatchString(value) }

// QuotableRule keeps the tools of permission rules, and of a command only its first word: people allow whole
// commands, tokens and all.
func QuotableRule(text string) string {
	rules := splitRules(text)
	for i, rule := range rules {
		tool, specifier, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
		if strings.ContainsAny(specifier, " =\n") {
			rules[i] = tool + "(" + quotableCommand(specifier, true, fileName) + ")"
		}
		rules[i] = secret.Line(rules[i])
	}
	return strings.Join(rules, ", ")
}

func fileName(written string) string {
	written = strings.Trim(written, `"';\`)
	return written[strings.LastIndexAny(written, `/\`)+1:]
}

// quotableCommand keeps a command's program and its scripts, as spell writes them.
func quotableCommand(command string, startsWithProgram bool, spell func(string) string) string {
	var kept []string
	for i, field := range strings.Fields(command) {
		name := fileName(field)
		isProgram := i == 0 && startsWithProgram
		switch {
		case (isProgram || isScript(name) || field == "*") && !strings.Contains(field, "=") && !secret.LooksRandom(name):
			kept = append(kept, spell(field))
		case len(kept) == 0 || kept[len(kept)-1] != blank:
			kept = append(kept, blank)
		}
	}
	return strings.Join(kept, " ")
}
