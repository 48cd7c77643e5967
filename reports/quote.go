package reports

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// oneLine makes outside text safe to show: valid UTF-8, on one line, with nothing that a terminal would obey.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(text), " "))
}

func clip(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	kept := string(runes[:limit])
	if space := strings.LastIndexByte(kept, ' '); space > len(kept)*3/4 {
		kept = kept[:space]
	}
	if strings.Count(kept, "`")%2 == 1 && strings.Count(text, "`")%2 == 0 {
		return kept + "…`"
	}
	return strings.TrimRight(kept, " ,;:") + "…"
}

func sentence(text string) string {
	if strings.HasSuffix(text, "…") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}

// inSentences joins statements into prose that follows a colon.
func inSentences(statements []string) string {
	var sentences []string
	for i, statement := range statements {
		first, size := utf8.DecodeRuneInString(statement)
		if i > 0 && size > 0 {
			statement = string(unicode.ToUpper(first)) + statement[size:]
		}
		sentences = append(sentences, sentence(statement))
	}
	return strings.Join(sentences, " ")
}
