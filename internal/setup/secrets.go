package setup

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/secret"
	"reverify/internal/setup/jsontree"
)

// blank stands for what is left out of File.Lines.
const blank = secret.Blank

func blankSecrets(line string) string { return secret.Line(line) }
func looksRandom(text string) bool    { return secret.LooksRandom(text) }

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

// quotableValue keeps what is known to be harmless of a value in settings or front matter, given the keys above it.
func quotableValue(keys []string, value string) string {
	key := keys[len(keys)-1]
	if keys[0] == "env" && isBuildsVariable(key) {
		keys = keys[1:]
	}
	switch {
	case slices.ContainsFunc(keys, holdsSecrets):
		return blank
	case keys[0] == "permissions" || toolKeys[key] || key == "if":
		return quotableRules(value)
	case key == "command" || key == "args":
		return quotableCommand(value, key == "command")
	case key == "matcher" || key == "description" || key == "when_to_use" || key == "argument-hint" ||
		len(keys) == 1 && (key == "name" || key == "agent" || key == "skills"):
		return blankSecrets(value)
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
	return hasAnyPrefix(name, "CLAUDE_", "ANTHROPIC_", "DISABLE_", "ENABLE_", "MAX_", "MCP_", "BASH_")
}

var plainValue = lazy.Regexp(`^(?:-?[\d.]{1,8}[a-zA-Z%]{0,2}|[A-Za-z][a-z]{0,11}(?:[A-Z][a-z]{1,11})?(?:\[\w+\])?|` +
	`(?:\w+\.)*claude-[a-z\d-]{1,30}(?::\d)?(?:\[\w+\])?|)$`)

// isPlain reports whether a value is a small number, a word or a model.
func isPlain(value string) bool { return plainValue().MatchString(value) }

// quotableRules keeps the tools of permission rules, and of a command only its first word: people allow whole
// commands, tokens and all.
func quotableRules(text string) string {
	rules := splitRules(text)
	for i, rule := range rules {
		tool, specifier, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
		if strings.ContainsAny(specifier, " =\n") {
			rules[i] = tool + "(" + quotableCommand(specifier, true) + ")"
		}
		rules[i] = blankSecrets(rules[i])
	}
	return strings.Join(rules, ", ")
}

// quotableCommand keeps a command's program and the names of its scripts.
func quotableCommand(command string, startsWithProgram bool) string {
	var kept []string
	for i, field := range strings.Fields(command) {
		field = strings.Trim(field, `"';`)
		name := field[strings.LastIndexAny(field, `/\`)+1:]
		isProgram := i == 0 && startsWithProgram
		switch {
		case (isProgram || isScript(name) || field == "*") && !strings.Contains(field, "=") && !looksRandom(name):
			kept = append(kept, name)
		case len(kept) == 0 || kept[len(kept)-1] != blank:
			kept = append(kept, blank)
		}
	}
	return strings.Join(kept, " ")
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
