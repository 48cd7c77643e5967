package setup

import (
	"iter"
	"strings"

	"reverify/internal/base/scan"
)

// word is a run of the characters that names are made of, with the rest of its line.
type word struct{ text, before, after string }

func words(line string) iter.Seq[word] {
	return func(yield func(word) bool) {
		for start, end := range scan.Words(line) {
			if !yield(word{text: line[start:end], before: line[:start], after: line[end:]}) {
				return
			}
		}
	}
}

// shape is how a word is spelled, which is all that tells a name from prose without a build to ask.
type shape int

const (
	otherShape  shape = iota
	lower             // plan
	capitalised       // Read
	pascalCase        // TaskOutput
	camelCase         // effortLevel, permissions.defaultMode
	snakeCase         // tool_name
	kebabCase         // code-review
	upperSnake        // CLAUDE_PROJECT_DIR
	serverTool        // mcp__db__query
)

// isTitle reports whether a word is spelled as tools and events are.
func (s shape) isTitle() bool { return s == capitalised || s == pascalCase }

func shapeOf(text string) shape {
	var uppers, lowers, underscores, hyphens, dots int
	for i := range len(text) {
		switch c := text[i]; {
		case scan.IsUpper(c):
			uppers++
		case scan.IsLower(c):
			lowers++
		case c == '_':
			underscores++
		case c == '-':
			hyphens++
		case c == '.':
			dots++
		case !scan.IsDigit(c):
			return otherShape
		}
	}
	switch {
	case len(text) < 2 || len(text) > 100 || !scan.IsUpper(text[0]) && !scan.IsLower(text[0]):
		return otherShape
	case strings.HasPrefix(text, "mcp__"):
		return serverTool
	case underscores > 0 && lowers+hyphens+dots == 0:
		return upperSnake
	case underscores > 0 && uppers+hyphens == 0:
		return snakeCase
	case hyphens > 0 && uppers+underscores+dots == 0:
		return kebabCase
	case underscores+hyphens > 0 || lowers == 0 || scan.IsUpper(text[0]) && dots > 0:
		return otherShape
	case scan.IsUpper(text[0]) && uppers > 1:
		return pascalCase
	case scan.IsUpper(text[0]):
		return capitalised
	case uppers+dots > 0:
		return camelCase
	}
	return lower
}

func isLowerWord(text string) bool {
	return len(text) <= 20 && shapeOf(text) == lower && !strings.ContainsAny(text, "0123456789")
}

// isRunningText reports whether the word is in small letters between two others. Passing over those, which are most,
// halves BenchmarkRead.
func (w word) isRunningText() bool {
	lead := len(w.before) - 2
	if lead < 0 || w.before[lead+1] != ' ' || !scan.InWord(w.before[lead]) ||
		len(w.after) < 2 || w.after[0] != ' ' || !scan.InWord(w.after[1]) {
		return false
	}
	for i := range len(w.text) {
		if !scan.IsLower(w.text[i]) {
			return false
		}
	}
	return true
}

// near is the text just before the word. Looking no further keeps a file of one long line linear.
func (w word) near() string { return w.before[max(0, len(w.before)-32):] }

// between reports whether the word stands alone between two of the marks.
func (w word) between(marks string) bool {
	return w.before != "" && w.after != "" && strings.IndexByte(marks, w.before[len(w.before)-1]) >= 0 &&
		strings.IndexByte(marks, w.after[0]) >= 0
}

// followedBy reports whether one of the nouns comes next, past any markup.
func (w word) followedBy(nouns ...string) bool {
	next := strings.TrimLeft(w.after[:min(len(w.after), 24)], "`*\"' ")
	for _, noun := range nouns {
		if rest, found := strings.CutPrefix(next, noun); found {
			rest = strings.TrimPrefix(rest, "s")
			return rest == "" || !scan.InWord(rest[0]) || !scan.InWord(noun[0])
		}
	}
	return false
}

// isFlag reports whether the word has two dashes of its own before it.
func (w word) isFlag() bool {
	lead, found := strings.CutSuffix(w.before, "--")
	return found && scan.IsLower(w.text[0]) && (lead == "" || !scan.InWord(lead[len(lead)-1]) && lead[len(lead)-1] != '-')
}

// isSlashCommand tells /compact from a path, a closing tag and "and/or".
func (w word) isSlashCommand() bool {
	lead, found := strings.CutSuffix(w.before, "/")
	if !found || strings.HasPrefix(w.after, "/") || !scan.IsLower(w.text[0]) || strings.Contains(w.text, ".") {
		return false
	}
	if lead == "" || strings.HasSuffix(lead, "``") {
		return true
	}
	last := lead[len(lead)-1]
	return last >= 0x80 || strings.IndexByte(" \t`\"'(*[|", last) >= 0 && !endsInMethod(lead)
}

// endsInMethod tells an endpoint, as in "GET /status".
func endsInMethod(lead string) bool {
	lead = strings.TrimRight(lead[max(0, len(lead)-10):], " `")
	return scan.HasSuffix(lead, "GET", "POST", "PUT", "PATCH", "DELETE")
}

// isValueOf reports whether the word is given to one of the keys or flags, in any language's syntax.
func (w word) isValueOf(keys ...string) bool {
	near := w.near()
	lead := strings.TrimRight(near, " \"'`:=,(\\")
	if !scan.HasSuffix(lead, keys...) {
		return false
	}
	return strings.ContainsAny(near[len(lead):], ":=") ||
		strings.HasPrefix(lead[strings.LastIndexAny(lead, " \"'`")+1:], "--")
}
