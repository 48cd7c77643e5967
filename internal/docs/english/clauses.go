package english

import "strings"

// maskCode blanks the inside of code spans and keeps every offset, so that their marks are not read as grammar.
func maskCode(text string) string {
	masked := []byte(text)
	inCode := false
	for i, c := range masked {
		if c == '`' {
			inCode = !inCode
		} else if inCode {
			masked[i] = 'x'
		}
	}
	return string(masked)
}

// Mask blanks the inside of code spans and of brackets, and keeps every offset.
func Mask(text string) string {
	masked := []byte(maskCode(text))
	depth := 0
	for i, c := range masked {
		if c == ')' && depth > 0 {
			depth--
		}
		if depth > 0 {
			masked[i] = 'x'
		}
		if c == '(' {
			depth++
		}
	}
	return string(masked)
}

// Part is a stretch of a sentence, with the separator that came before it.
type Part struct{ Joint, Text string }

// Split cuts text at the separators that stand outside code and brackets. The first that fits at a place is taken.
func Split(text string, separators ...string) []Part {
	masked := Mask(text)
	var parts []Part
	start, joint := 0, ""
	for i := 0; i < len(masked); i++ {
		for _, separator := range separators {
			if strings.HasPrefix(masked[i:], separator) {
				parts = append(parts, Part{joint, text[start:i]})
				start, joint = i+len(separator), separator
				i = start - 1
				break
			}
		}
	}
	return append(parts, Part{joint, text[start:]})
}

// Cut returns the text before the first of the separators, and the rest, which starts with that separator.
func Cut(text string, separators ...string) (head, rest string) {
	head = Split(text, separators...)[0].Text
	return head, text[len(head):]
}

// Clauses cuts a sentence at its semicolons, and drops its final stop.
func Clauses(sentence string) []string {
	var clauses []string
	for _, part := range Split(strings.TrimSuffix(sentence, "."), "; ") {
		clauses = append(clauses, part.Text)
	}
	return clauses
}

// Remark is what stands in a pair of brackets, with the words on each side.
type Remark struct{ Before, Text, After string }

// Remarks returns the outermost brackets of a clause.
func Remarks(clause string) []Remark {
	masked := Mask(clause)
	var remarks []Remark
	for open := range len(masked) {
		if masked[open] != '(' {
			continue
		}
		if length := strings.IndexByte(masked[open:], ')'); length > 0 {
			before := strings.TrimSpace(clause[:open])
			remarks = append(remarks, Remark{before, clause[open+1 : open+length], clause[open+length+1:]})
		}
	}
	return remarks
}

// The words that Grammar puts in place of a code span and of a version.
const (
	CodeWord    = "`"
	VersionWord = "V"
)

// Grammar returns the words of text with each code span, and each version with its "Claude Code", as one word.
func Grammar(text string) Tokens {
	words, offset := make(Tokens, 0, len(text)/4), 0
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 {
			words = append(words, Token{CodeWord, offset - 1, min(offset+len(part)+1, len(text))})
		} else {
			for _, t := range Tokenize(part) {
				words = appendWord(words, Token{t.Text, offset + t.Start, offset + t.End})
			}
		}
		offset += len(part) + 1
	}
	return words
}

var beforeVersion = NewWordSet("claude code cli version versions release")

func appendWord(words Tokens, t Token) Tokens {
	number, isMarked := strings.CutPrefix(t.Text, "v")
	if dots := strings.Count(number, "."); IsDigitAt(number, 0) && (dots == 2 || dots == 1 && isMarked) {
		t.Text = VersionWord
		for len(words) > 0 && beforeVersion[words[len(words)-1].Text] {
			t.Start, words = words[len(words)-1].Start, words[:len(words)-1]
		}
	}
	return append(words, t)
}
