// Package english reads the words of the docs: tokens, names, values, clauses and hedges. It knows no claim.
package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reverify/internal/names"
)

// Token is a word, a number or one mark, in lower case, with its place in the source.
type Token struct {
	Text       string
	Start, End int
}

// Tokens is a run of tokens from one source.
type Tokens []Token

// Tokenize drops what a quotation may differ in: markup, case, quote marks and spacing.
func Tokenize(text string) Tokens {
	all := make(Tokens, 0, len(text)/4)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		end := i + size
		switch {
		case r == ' ':
			i++
			continue
		case unicode.IsDigit(r):
			end = numberEnd(text, i)
		case names.IsWordRune(r):
			end = wordEnd(text, i)
		case unicode.IsSpace(r) || strings.ContainsRune("`*\"'‘’“”「」\\|\u200b", r):
			i = end
			continue
		}
		word := strings.ToLower(text[i:end])
		if word == "–" || word == "—" || word == "‑" {
			word = "-"
		}
		all = append(all, Token{word, i, end})
		i = end
	}
	return all
}

// IsDigitAt is false outside the text.
func IsDigitAt(text string, i int) bool {
	return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9'
}

// numberEnd keeps 10,000, 5.5 and 2.1.217 whole, so that none matches its own prefix.
func numberEnd(text string, start int) int {
	_, size := utf8.DecodeRuneInString(text[start:])
	end := start + size
	for end < len(text) {
		thousands := text[end] == ',' && IsDigitAt(text, end+1) && IsDigitAt(text, end+2) && IsDigitAt(text, end+3)
		if !IsDigitAt(text, end) && !thousands && (text[end] != '.' || !IsDigitAt(text, end+1)) {
			break
		}
		end++
	}
	return end
}

func wordEnd(text string, start int) int {
	for i, r := range text[start:] {
		inVersion := r == '.' && IsDigitAt(text, start+i-1) && IsDigitAt(text, start+i+1)
		if !names.IsWordRune(r) && !inVersion {
			return start + i
		}
	}
	return len(text)
}

func (t Tokens) String() string {
	var out strings.Builder
	for i, word := range t {
		if i > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word.Text)
	}
	return out.String()
}

// In returns the stretch of source that t came from.
func (t Tokens) In(source string) string {
	if len(t) == 0 {
		return ""
	}
	return strings.ReplaceAll(source[t[0].Start:t[len(t)-1].End], "`", "")
}

// StartsWith compares the words, not their places.
func (t Tokens) StartsWith(prefix Tokens) bool {
	same := func(a, b Token) bool { return a.Text == b.Text }
	return len(prefix) <= len(t) && slices.EqualFunc(t[:len(prefix)], prefix, same)
}

// WithoutFinalStop drops a full stop at the end.
func (t Tokens) WithoutFinalStop() Tokens {
	if last := len(t) - 1; last > 0 && (t[last].Text == "." || t[last].Text == "。") {
		return t[:last]
	}
	return t
}

// Fold returns text as it is compared, with a space on each side of every token.
func Fold(text string) string { return " " + Tokenize(text).WithoutFinalStop().String() + " " }

// Occurs reports whether text has the words of phrase in a place, from start to end, that passes the test.
func Occurs(text, phrase string, test func(text string, start, end int) bool) bool {
	all, want := Tokenize(text), Tokenize(phrase).WithoutFinalStop()
	for i := 0; len(want) > 0 && i < len(all); i++ {
		if all[i:].StartsWith(want) && test(text, all[i].Start, all[i+len(want)-1].End) {
			return true
		}
	}
	return false
}

// HasPhrase reports whether text has the words of phrase, and not as part of a longer name or path.
func HasPhrase(text, phrase string) bool { return Occurs(text, phrase, names.StandsAlone) }

var inFull = strings.NewReplacer("can't", "cannot", "won't", "will not", "n't", " not")

// Wording is the same for two texts that differ only in markup, case, spacing, "n't" and the marks between words.
// Figures and signs such as < and % count.
func Wording(text string) string {
	text = inFull.Replace(text)
	var out strings.Builder
	for _, t := range Tokenize(text) {
		isMinus := t.Text == "-" && IsDigitAt(text, t.End) && (t.Start == 0 || text[t.Start-1] == ' ')
		switch {
		case IsDigitAt(t.Text, 0):
			out.WriteString(" " + strings.ReplaceAll(t.Text, ",", "") + " ")
		case isMinus || !strings.Contains(".,;:()[]-_，。；：（）", t.Text):
			out.WriteString(t.Text)
		}
	}
	return out.String()
}
