package markdown

import "strings"

// Sentences splits a block's text at the stops that are outside code spans and parentheses.
func Sentences(text string) []string {
	var all []string
	start, inCode, depth := 0, false, 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '`':
			inCode = !inCode
		case inCode:
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case depth > 0 || c != '.' && c != '?' && c != '!':
		case strings.HasPrefix(text[i+1:], " ") && !endsInAbbreviation(text[start:i]):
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

// CodeSpans returns what stands between the backticks of a block's text.
func CodeSpans(text string) []string {
	var spans []string
	for {
		_, rest, _ := strings.Cut(text, "`")
		span, after, closed := strings.Cut(rest, "`")
		if !closed {
			return spans
		}
		spans, text = append(spans, span), after
	}
}
