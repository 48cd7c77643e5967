package check

import (
	"slices"
	"strings"

	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/reports"
)

// An excerpt has the marked words, and about excerptContext characters of the line around them.
const excerptContext = 120

// Excerpts gives each place of the results its line, cut around the place's Words or else the result's subject, and
// sets Words to what was found. A place that has an excerpt keeps it. Only the setup's quotable lines are read.
func Excerpts(results []reports.Result, user setup.Setup) {
	lines := map[string][]string{}
	for _, file := range user.Files {
		lines[file.Name] = file.Lines
	}
	for i := range results {
		places := slices.Clone(results[i].Places) // results share them
		for j, place := range places {
			if file := lines[place.File]; place.Excerpt == "" && place.Line >= 1 && place.Line <= len(file) {
				line := strings.TrimSpace(file[place.Line-1])
				start, end := locate(line, place.Words, results[i].Subject)
				places[j].Excerpt, places[j].Words = cutAround(line, start, end), line[start:end]
			}
		}
		results[i].Places = places
	}
}

// locate returns where the words or the subject stand in a line. A line has only the last part of a nested key.
func locate(line, words, subject string) (start, end int) {
	folded := lowerASCII(line)
	for _, sought := range []string{words, subject, subject[strings.LastIndexByte(subject, '.')+1:]} {
		at := names.Index(line, sought)
		if at < 0 {
			at = names.Index(folded, lowerASCII(sought))
		}
		if at < 0 && sought == words {
			at = strings.Index(line, words)
		}
		if at >= 0 && sought != "" {
			return at, at + len(sought)
		}
	}
	return 0, 0
}

// lowerASCII keeps each byte where it is, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c - 'A' + 'a'
		}
	}
	return string(lower)
}

// cutAround keeps line[start:end] whole. What one side does not need of the context goes to the other.
func cutAround(line string, start, end int) string {
	before, after := []rune(line[:start]), []rune(line[end:])
	keptBefore := min(len(before), max(excerptContext/2, excerptContext-len(after)))
	keptAfter := min(len(after), excerptContext-keptBefore)
	head, tail := string(before[len(before)-keptBefore:]), string(after[:keptAfter])
	if keptBefore < len(before) {
		if space := strings.IndexByte(head, ' '); space < len(head)/3 {
			head = head[space+1:]
		}
		head = "…" + head
	}
	if keptAfter < len(after) {
		if space := strings.LastIndexByte(tail, ' '); space > len(tail)*2/3 {
			tail = tail[:space]
		}
		tail += "…"
	}
	return head + line[start:end] + tail
}
