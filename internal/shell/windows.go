package shell

import (
	"strings"

	"reverify/internal/base/lazy"
)

const windowsQuoted = `'(?:[^']|'')*'|"(?:[^"` + "`]|`" + `.)*"`

var (
	// windowsToken is a comment, a continued line, a word, or what ends a command.
	windowsToken = lazy.Regexp(`(?s)<#.*?#>|#[^\n]*|[` + "`" + `^]\r?\n|@['"]\r?\n.*?\n['"]@|` +
		`(?:` + windowsQuoted + `|\$\{[^}]*\}|[^\s;|&(){}'"])+|[;|&(){}\n]`)
	windowsPart        = lazy.Regexp(`(?s)` + windowsQuoted + `|[^'"]+`)
	powerShellVariable = lazy.Regexp(`\$\{[^}]*\}|\$(?:(?i)env:)?\w+|\$\(`)
	batchVariable      = lazy.Regexp(`%(\w+)%`)
)

// splitWindows reads PowerShell or cmd as far as words, quotes and variables go.
func splitWindows(text string, language Language) (commands []Command) {
	if language == Batch {
		text = batchVariable().ReplaceAllString(text, Variable("$1"))
	}
	values := map[string]string{"home": Home}
	var words []Word
	var tokens []string
	dir, line, end := "", 0, 0
	text += "\n"
	for _, span := range windowsToken().FindAllStringIndex(text, -1) {
		token := text[span[0]:span[1]]
		line, end = line+strings.Count(text[end:span[0]], "\n"), span[0]
		if !strings.Contains(";|&(){}\n", token) {
			if !strings.HasPrefix(token, "#") && !strings.HasPrefix(token, "<#") && !strings.HasSuffix(token, "\n") {
				words, tokens = append(words, Word{Text: expandWindows(token, values), Line: line}), append(tokens, token)
			}
			continue
		}
		if len(words) > 2 && tokens[1] == "=" {
			name := strings.ToLower(strings.TrimPrefix(tokens[0], "$"))
			_, isSet := values[name]
			if values[name] = Unknown; !strings.ContainsAny(tokens[2][:1], `'"$`) {
				words = words[2:]
			} else if len(words) == 3 && !isSet {
				values[name], words = words[2].Text, nil
			}
		}
		command := Command{Words: words, Dir: dir, Managed: true}
		if program := command.Program(); program == "cd" || program == "set-location" || program == "push-location" {
			dir = Unknown
		} else if program != "" {
			commands = append(commands, command.Unwrapped()...)
		}
		words, tokens = nil, nil
	}
	return commands
}

func expandWindows(token string, values map[string]string) string {
	if strings.HasPrefix(token, "@") {
		return Unknown
	}
	text := windowsPart().ReplaceAllStringFunc(token, func(part string) string {
		if part[0] == '\'' {
			return strings.ReplaceAll(part[1:len(part)-1], "''", "'")
		}
		return powerShellVariable().ReplaceAllStringFunc(strings.Trim(part, `"`), func(written string) string {
			name := strings.ToLower(strings.Trim(written, "${}"))
			if value, isSet := values[name]; isSet && len(value) < maxValue/len(token) {
				return value
			}
			if name, isInherited := strings.CutPrefix(name, "env:"); isInherited {
				return Variable(strings.ToUpper(name))
			}
			if strings.HasPrefix(name, "claude_") {
				return written // which is no variable of the environment here
			}
			return Unknown
		})
	})
	// PowerShell resolves ~ when it opens a path, quoted or not.
	if strings.HasPrefix(text, "~/") || strings.HasPrefix(text, `~\`) {
		return Home + text[1:]
	}
	return text
}
