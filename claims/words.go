package claims

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, a number or one mark, in lower case, with its place in the source.
type token struct {
	text       string
	start, end int
}

type tokens []token

// tokenize drops what a quotation may differ in: markup, case, quote marks and spacing.
func tokenize(text string) tokens {
	all := make(tokens, 0, len(text)/4)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		end := i + size
		switch {
		case r == ' ':
			i++
			continue
		case unicode.IsDigit(r):
			end = numberEnd(text, i)
		case isWordRune(r):
			end = wordEnd(text, i)
		case unicode.IsSpace(r) || strings.ContainsRune("`*\"'‘’“”「」\\|\u200b", r):
			i = end
			continue
		}
		word := strings.ToLower(text[i:end])
		if word == "–" || word == "—" || word == "‑" {
			word = "-"
		}
		all = append(all, token{word, i, end})
		i = end
	}
	return all
}

func isWordRune(r rune) bool {
	return r < '\u2e80' && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r))
}

func isDigitAt(text string, i int) bool {
	return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9'
}

// numberEnd keeps 10,000, 5.5 and 2.1.217 whole, so that none matches its own prefix.
func numberEnd(text string, start int) int {
	_, size := utf8.DecodeRuneInString(text[start:])
	end := start + size
	for end < len(text) {
		thousands := text[end] == ',' && isDigitAt(text, end+1) && isDigitAt(text, end+2) && isDigitAt(text, end+3)
		if !isDigitAt(text, end) && !thousands && (text[end] != '.' || !isDigitAt(text, end+1)) {
			break
		}
		end++
	}
	return end
}

func wordEnd(text string, start int) int {
	for i, r := range text[start:] {
		inVersion := r == '.' && isDigitAt(text, start+i-1) && isDigitAt(text, start+i+1)
		if !isWordRune(r) && !inVersion {
			return start + i
		}
	}
	return len(text)
}

func (t tokens) String() string {
	var out strings.Builder
	for i, word := range t {
		if i > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word.text)
	}
	return out.String()
}

// in returns the stretch of source that t came from.
func (t tokens) in(source string) string {
	if len(t) == 0 {
		return ""
	}
	return strings.ReplaceAll(source[t[0].start:t[len(t)-1].end], "`", "")
}

func (t tokens) startsWith(prefix tokens) bool {
	return len(prefix) <= len(t) && slices.EqualFunc(t[:len(prefix)], prefix, func(a, b token) bool { return a.text == b.text })
}

func (t tokens) withoutFinalStop() tokens {
	if last := len(t) - 1; last > 0 && (t[last].text == "." || t[last].text == "。") {
		return t[:last]
	}
	return t
}

// fold returns text as it is compared, with a space on each side of every token.
func fold(text string) string { return " " + tokenize(text).withoutFinalStop().String() + " " }

// hasPhrase reports whether text has the words of phrase, and not as part of a longer name or path.
func hasPhrase(text, phrase string) bool {
	all, want := tokenize(text), tokenize(phrase).withoutFinalStop()
	for i := 0; len(want) > 0 && i < len(all); i++ {
		if all[i:].startsWith(want) && standsAlone(text, all[i].start, all[i+len(want)-1].end) {
			return true
		}
	}
	return false
}

// nameIndex finds name as a whole, in its own case, or returns -1.
func nameIndex(text, name string) int {
	for from := 0; name != ""; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		if standsAlone(text, from+i, from+i+len(name)) {
			return from + i
		}
		from += i + 1
	}
	return -1
}

// standsAlone rejects reload-skills in preload-skills, .claude/ in ~/.claude/ and Opus 5 in Opus 5.5.
func standsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, size := utf8.DecodeRuneInString(text[end:])
	afterNext, _ := utf8.DecodeRuneInString(text[end+size:])
	first, _ := utf8.DecodeRuneInString(text[start:])
	last, _ := utf8.DecodeLastRuneInString(text[:end])
	switch {
	case first >= '\u2e80':
		return true
	case isWordRune(before) || before == '-' || !isWordRune(first) && strings.ContainsRune("/~.:>", before):
		return false
	case !isWordRune(last):
		return true
	}
	joins := after == '-' || first == '/' && (after == '/' || after == ':' || after == '.') || after == '.' && unicode.IsDigit(afterNext)
	return !isWordRune(after) && (!joins || !isWordRune(afterNext))
}

// squash keeps only letters and digits, and drops link targets. If a page's
// squashed source lacks a claim's squashed words, the page need not be parsed.
func squash(text string) string {
	out := make([]byte, len(text))
	size := 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		// Written without a branch on c's kind, which cannot be predicted.
		out[size] = squashed[c]
		size += (int(squashed[c]) + 0xff) >> 8
		if c == ']' && i+1 < len(text) && text[i+1] == '(' {
			i += max(strings.IndexByte(text[i:min(len(text), i+300)], ')'), 0)
		} else if c >= 0xe3 { // Chinese and beyond; curly quotes and dashes start with 0xe2
			step := copy(out[size:], text[i:min(len(text), i+3)])
			size, i = size+step, i+step-1
		}
	}
	return string(out[:size])
}

var squashed = func() (table [256]byte) {
	for c := byte('a'); c <= 'z'; c++ {
		table[c], table[c-'a'+'A'] = c, c
	}
	for c := byte('0'); c <= '9'; c++ {
		table[c] = c
	}
	return table
}()

// codeSpans returns the contents of the code spans in text.
func codeSpans(text string) []string {
	var spans []string
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 && part != "" {
			spans = append(spans, part)
		}
	}
	return spans
}

// isPlainWord reports whether name could be an everyday word, and so mean other things elsewhere.
func isPlainWord(name string) bool {
	return name != "" && strings.Trim(strings.ToLower(name[:1])+name[1:], "abcdefghijklmnopqrstuvwxyz") == ""
}
