package setup

import (
	"strings"

	"reverify/internal/base/lazy"
)

// blank stands for what is left out of File.Lines.
const blank = "…"

var (
	secretName = lazy.Regexp(`(?i)token(?:[^s]|$)|secret|passw|passphrase|pwd|credential|auth(?:[^o]|oriz|$)|` +
		`key(?:[^sbw]|$)|cookie|webhook|bearer|(?:^|_)(?:pat|pass|dsn)(?:_|$)`)
	address = lazy.Regexp(`(\w+://)(?:[^\s/"'@]*@)?([\w.:-]*)[^\s"'` + "`" + `)>]*`)
)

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
		if start < kept {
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
	value := strings.TrimLeft(w.after, "\"'\\] \t")
	isFlag := strings.HasSuffix(w.before, "-")
	assigns := value != "" && (value[0] == '=' || value[0] == ':')
	isLogin := isFlag && (w.text == "u" || w.text == "user")
	if !isLogin && w.text != "Bearer" && (!assigns && !isFlag || !secretName().MatchString(w.text)) {
		return 0, 0
	}
	value = strings.TrimLeft(value, "=:- \t")
	if !assigns {
		value = strings.TrimLeft(w.after, " \t")
	}
	stops := " \t\"'`;"
	if value != "" && (value[0] == '"' || value[0] == '\'') {
		stops, value = value[:1], value[1:]
	} else if strings.HasPrefix(w.after, ":") {
		stops = "\"'`" // a header's value has spaces
	}
	length := strings.IndexAny(value, stops)
	if length < 0 {
		length = len(value)
	}
	if length < 40 && (strings.HasPrefix(value, "$") && !strings.Contains(value[:length], ":-") || isCode(value[:length])) {
		return 0, 0
	}
	start = len(w.before) + len(w.text) + len(w.after) - len(value)
	return start, start + length
}

// isCode tells a value that is looked up from one that is written out.
func isCode(value string) bool {
	return strings.HasPrefix(value, "process.env.") || strings.HasPrefix(value, "os.environ") || strings.HasPrefix(value, "os.getenv")
}

// looksRandom reports whether a word mixes letters and digits as names do not.
func looksRandom(text string) bool {
	if len(text) < 12 || strings.Contains(text, "claude-") && len(text) < 50 {
		return false
	}
	if strings.HasPrefix(text, "sk-") || strings.HasPrefix(text, "ghp_") || strings.HasPrefix(text, "xox") {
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
	return switches >= 3 || len(text) >= 16 && digits >= 4 && strings.ContainsFunc(text, func(c rune) bool { return c >= 'A' })
}

// quotableValue keeps what is known to be harmless of a value in settings or front matter, given the keys above it.
func quotableValue(keys []string, value string) string {
	key := keys[len(keys)-1]
	for i, parent := range keys[:len(keys)-1] {
		if parent == "env" && i == 0 && isBuildsVariable(key) {
			continue
		}
		if parent == "env" || strings.Contains(strings.ToLower(parent), "header") || secretName().MatchString(parent) {
			return blank
		}
	}
	switch {
	case secretName().MatchString(key):
		return blank
	case keys[0] == "permissions" || toolKeys[key] || key == "if":
		return quotableRules(value)
	case key == "command" || key == "args":
		return quotableCommand(value, key == "command")
	case key == "matcher" || key == "description" || key == "when_to_use" || key == "argument-hint" || key == "name" && len(keys) == 1:
		return blankSecrets(value)
	case isPlain(value):
		return value
	}
	return blank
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
