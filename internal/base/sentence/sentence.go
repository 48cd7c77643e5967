// Package sentence finds where the sentences of a line of prose end, in English or Chinese.
package sentence

import (
	"slices"
	"strings"
	"unicode/utf8"
)

var abbreviations = []string{"e.g", "i.e", "etc", "vs", "cf"}

// Ends returns the offset after each sentence that ends inside the line. A code span holds no end.
func Ends(line string) []int {
	var ends []int
	inCode := false
	for i, r := range line {
		switch {
		case r == '`':
			inCode = !inCode
		case inCode:
		case r == '。' || r == '！' || r == '？':
			ends = append(ends, i+utf8.RuneLen(r))
		case r == '.' || r == '!' || r == '?':
			after := strings.TrimLeft(line[i+1:], `*)`)
			if strings.HasPrefix(after, " ") && endsSentence(line[:i]) {
				ends = append(ends, len(line)-len(after))
			}
		}
	}
	return ends
}

func endsSentence(before string) bool {
	word := before[strings.LastIndexAny(before, " (")+1:]
	listNumber := len(before) <= 3 && strings.Trim(before, "0123456789") == ""
	return word != "" && !listNumber && !strings.HasSuffix(word, ".") && !slices.Contains(abbreviations, word)
}

// Split returns the sentences of a line. A remark in brackets stays with the sentence that it is in.
func Split(line string) []string {
	var all []string
	start, scanned, depth := 0, 0, 0
	for _, end := range append(Ends(line), len(line)) {
		depth = max(depth+strings.Count(line[scanned:end], "(")-strings.Count(line[scanned:end], ")"), 0)
		scanned = end
		if depth > 0 && end < len(line) {
			continue
		}
		if text := strings.TrimSpace(line[start:end]); text != "" {
			all = append(all, text)
		}
		start = end
	}
	return all
}
