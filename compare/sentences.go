// Package compare finds what changed between two texts, sentence by sentence,
// and merges those changes into a third. Texts have LF line ends.
package compare

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reverify/internal/base/scan"
	english "reverify/internal/base/sentence"
)

// sentence is a byte range of a text, without the white space around it.
type sentence struct {
	start, end int
	key        string // the words, single-spaced
}

// splitSentences cuts prose at sentence ends and indented code at line ends.
func splitSentences(text string) []sentence {
	var all []sentence
	add := func(start, end int) {
		part := text[start:end]
		trimmed := strings.TrimSpace(part)
		if trimmed == "" {
			return
		}
		start += len(part) - len(strings.TrimLeftFunc(part, unicode.IsSpace))
		all = append(all, sentence{start, start + len(trimmed), strings.Join(strings.Fields(trimmed), " ")})
	}
	start, lineStart := 0, 0
	for line := range strings.Lines(text) {
		lineEnd := lineStart + len(line)
		code := isCode(line)
		if !code {
			for _, end := range english.Ends(line) {
				add(start, lineStart+end)
				start = lineStart + end
			}
		}
		if code || !continues(line, text[lineEnd:]) {
			add(start, lineEnd)
			start = lineEnd
		}
		lineStart = lineEnd
	}
	return all
}

func isCode(line string) bool {
	indented := scan.HasPrefix(line, "  ", "\t")
	return indented && !strings.HasPrefix(strings.TrimSpace(line), "- ")
}

// continues reports whether line was wrapped in the middle of a sentence.
func continues(line, rest string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(line))
	next, _ := utf8.DecodeRuneInString(rest)
	firstWord, _, _ := strings.Cut(rest[:min(len(rest), 32)], " ")
	isKey := strings.HasSuffix(firstWord, ":")
	return (unicode.IsLetter(last) || last == ',') && unicode.IsLower(next) && !isKey && !strings.HasPrefix(line, "#")
}

// splitWords cuts text into words, runs of space and single marks. Chinese has
// no spaces, so each of its characters is a word.
func splitWords(text string) []string {
	var words []string
	start, previous := 0, classOther
	for i, r := range text {
		class := classOf(r)
		if i > 0 && (class != previous || class == classOther) {
			words = append(words, text[start:i])
			start = i
		}
		previous = class
	}
	if start < len(text) {
		words = append(words, text[start:])
	}
	return words
}

type runeClass int

const (
	classOther runeClass = iota
	classSpace
	classWord
)

func classOf(r rune) runeClass {
	switch {
	case unicode.IsSpace(r):
		return classSpace
	case r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r):
		return classOther
	case r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
		return classWord
	}
	return classOther
}

// lineIndex turns byte offsets into line numbers.
type lineIndex []int

func indexLines(text string) lineIndex {
	var starts lineIndex
	offset := 0
	for line := range strings.Lines(text) {
		starts = append(starts, offset)
		offset += len(line)
	}
	return starts
}

func (starts lineIndex) at(offset int) int {
	line, _ := slices.BinarySearch(starts, offset+1)
	return max(line, 1)
}
