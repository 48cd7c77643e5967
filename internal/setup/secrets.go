package setup

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

// blank stands for what is left out of File.Lines.
const blank = "…"

var address = lazy.Regexp(`(\w+://)(?:[^\s/"'@]*@)?([\w.:-]*)[^\s"'` + "`" + `)>]*`)

// blankSecrets blanks what could be a secret in a line of code or prose: what is given to a name such as TOKEN,
// an address but for its host, and any word that looks random.
func blankSecrets(line string) string {
	if strings.Contains(line, "://") {
		line = address().ReplaceAllString(line, "$1$2")
	}
	var out strings.Builder
	kept := 0
	for w := range words(line) {
		start, end := len(w.before), len(w.before)+len(w.text)
		if start < kept || w.isRunningText() {
			continue
		}
		if !looksRandom(w.text) {
			start, end = secretAfter(w)
		}
		if start < end {
			out.WriteString(line[kept:start] + blank)
			kept = end
		}
	}
	if kept == 0 {
		return line
	}
	return out.String() + line[kept:]
}

// secretAfter returns where in the line the value is that a word introduces as a secret, if it does.
func secretAfter(w word) (start, end int) {
	value, introduced := valueAfter(w)
	if !introduced {
		return 0, 0
	}
	stops := " \t\"'`;"
	if hasAnyPrefix(value, `"`, "'") {
		stops, value = value[:1], value[1:]
	} else if strings.HasPrefix(w.after, ":") {
		stops = "\"'`" // a header's value has spaces
	}
	if value != "" && value[0] == '$' && !strings.Contains(value[:min(len(value), 60)], ":-") || isCode(value) {
		return 0, 0
	}
	length := strings.IndexAny(value, stops)
	if length < 0 || strings.HasSuffix(value[:length], "= ") { // what came first was a type
		length = len(value)
	}
	start = len(w.before) + len(w.text) + len(w.after) - len(value)
	return start, start + length
}

// valueAfter returns the rest of the line from the value that a secret's name is given, in any language's syntax.
func valueAfter(w word) (value string, found bool) {
	if w.text == "Bearer" {
		return strings.TrimLeft(w.after, " "), true
	}
	if hasAnySuffix(w.before, " -", "--") {
		return strings.TrimLeft(w.after, " ="), w.text == "u" || w.text == "user" || namesSecret(w.text)
	}
	rest := strings.TrimLeft(w.after, "\"'\\] \t")
	isDefault := w.between(`"'`) && hasAnyPrefix(rest, `, "`, ", '")
	if !isDefault && !hasAnyPrefix(rest, "=", ":", "：") || !namesSecret(w.text) {
		return "", false
	}
	return strings.TrimLeft(rest, "=:：,- \t"), true
}

// isCode tells a value that is looked up from one that is written out.
func isCode(value string) bool {
	return hasAnyPrefix(value, "process.env.", "os.environ", "os.getenv")
}

// looksRandom reports whether a word mixes letters and digits as names do not.
func looksRandom(text string) bool {
	if len(text) < 12 || strings.Contains(text, "claude-") && len(text) < 50 {
		return false
	}
	if hasAnyPrefix(text, "sk-", "ghp_", "xox") {
		return true
	}
	digits, switches := 0, 0
	for i := 1; i < len(text); i++ {
		if isDigit(text[i]) {
			digits++
		}
		if isDigit(text[i]) != isDigit(text[i-1]) && inWord(text[i]) && inWord(text[i-1]) {
			switches++
		}
	}
	hasLetters := strings.ContainsFunc(text, func(c rune) bool { return c >= 'A' })
	return switches >= 3 || len(text) >= 16 && digits >= 4 && hasLetters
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

const serversKey = "mcpServers"

func holdsSecrets(key string) bool {
	lowered := strings.ToLower(key)
	return key == "env" || key == serversKey || strings.Contains(lowered, "header") ||
		strings.HasSuffix(lowered, "helper") || namesSecret(key)
}

var secretWords = []string{
	"token", "secret", "passw", "passphrase", "credential", "auth", "cookie", "webhook", "key_", "apikey",
}

// namesSecret reports whether a name is of the kind that people give to a secret.
func namesSecret(name string) bool {
	name = strings.ToLower(name)
	if strings.Contains(name, "tokens") || strings.HasPrefix(name, "author") && !strings.HasPrefix(name, "authoriz") {
		return false
	}
	for _, part := range secretWords {
		if strings.Contains(name, part) {
			return true
		}
	}
	return hasAnySuffix("_"+name, "key", "pwd", "_pat", "_pass", "_dsn")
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
