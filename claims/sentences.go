package claims

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

// sentence is one sentence of a block, or one cell of a row.
type sentence struct {
	text string
	line int
}

func sentencesOf(b markdown.Block) []sentence {
	parts := b.Cells
	if b.Kind != markdown.Row {
		parts = []string{b.Text}
	}
	var all []sentence
	for _, part := range parts {
		for _, text := range splitSentences(part) {
			all = append(all, sentence{text, b.Line})
		}
	}
	return all
}

func splitSentences(text string) []string {
	var all []string
	start, inCode, depth := 0, false, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '`':
			inCode = !inCode
		case inCode:
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case depth == 0 && (c == '.' || c == '?' || c == '!') && strings.HasPrefix(text[i+1:], " ") && !endsInAbbreviation(text[start:i]):
			all, start = append(all, text[start:i+1]), i+2
		}
	}
	if start < len(text) {
		all = append(all, text[start:])
	}
	return all
}

func endsInAbbreviation(text string) bool {
	return strings.HasSuffix(text, "e.g") || strings.HasSuffix(text, "i.e") || strings.HasSuffix(text, " vs")
}

const versionWord = `(?:Claude Code )?(?:versions? )?v?\d+\.\d+\.\d+`

var (
	historyCue = lazy.Regexp(`(?i)\b(?:(?:before|prior to|until|through|earlier than|older than|up to and including) ` + versionWord +
		`|` + versionWord + ` (?:through|to v?\d|(?:and|or) (?:earlier|older|before))` +
		`|(?:earlier|older|previous|prior) (?:Claude Code )?(?:versions|releases)|formerly|originally|renamed from|defaulted to` +
		`|(?:default|limit|cap) was|(?:was|were) (?:previously|\w+ by default)|(?:previous|old|former) (?:default|name|limit))\b` +
		`|(?:^|[(;,] ?)(?:previously|(?:up|down) from)\b`)
	examples = lazy.Regexp(`(?i) ?\((?:for example|for instance|e\.g\.|such as|example)[^()]*\)|(?:^|[,;:] )(?:for example|for instance|e\.g\.|example:).*?( \(default.*|; .*)?$`)
)

// mayBeHistory is a quick test that spares most sentences the regular expression.
func mayBeHistory(text string) bool {
	lower := strings.ToLower(text)
	for _, hint := range []string{"ersions", "eleases", "former", "originally", " from", "defaulted", " was", "previous", "old "} {
		if strings.Contains(lower, hint) {
			return true
		}
	}
	for i := 1; i < len(text)-1; i++ {
		if text[i] == '.' && isDigitAt(text, i-1) && isDigitAt(text, i+1) {
			return true
		}
	}
	return false
}

func isHistory(text string) bool { return mayBeHistory(text) && historyCue().MatchString(text) }

// present returns a sentence without its remarks about the past.
func present(text string) string {
	for mayBeHistory(text) {
		cue := historyCue().FindStringIndex(text)
		if cue == nil {
			break
		}
		start := cue[0] + len(text[cue[0]:cue[1]]) - len(strings.TrimLeft(text[cue[0]:cue[1]], "(;, "))
		before := text[:start]
		if open := strings.LastIndexByte(before, '('); open > strings.LastIndexByte(before, ')') {
			_, after, _ := strings.Cut(text[start:], ")")
			if semicolon := strings.LastIndexAny(before, ";,"); semicolon > open {
				text = before[:semicolon] + ")" + after
			} else {
				text = strings.TrimSpace(before[:open]) + after
			}
			continue
		}
		clause := max(strings.LastIndex(before, "; "), strings.LastIndex(before, ", but "), strings.LastIndex(before, ", while "), 0)
		if comma := strings.LastIndex(before, ", "); comma > clause && len(strings.Fields(before[comma:])) <= 4 && strings.IndexByte(text[start:], ',') < 0 && isAside(before[comma+2:]) {
			clause = comma
		}
		text = before[:clause]
	}
	return text
}

// isAside reports whether the words between a comma and a history cue start a new
// thought ("…, or 5 before v2.1.9"), and do not date the clause before them.
func isAside(words string) bool {
	return words == "" || strings.HasPrefix(words, "or ") || strings.HasPrefix(words, "and ")
}

// asserted returns what a sentence states as true now: no history and no examples.
func asserted(text string) string {
	text = present(text)
	if strings.Contains(text, "xample") || strings.Contains(text, "e.g.") || strings.Contains(text, "instance") || strings.Contains(text, "(such as") {
		return examples().ReplaceAllString(text, "$1")
	}
	return text
}
