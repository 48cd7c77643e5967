package changelog

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
)

// blocksOf is markdown.Parse for a changelog. Nearly every entry is one line that reads as it is written, and taking
// those as they are makes a parse of the real changelog at least twice as fast (BenchmarkParse). Every run parses it.
func blocksOf(text string) ([]markdown.Block, error) {
	if scan.Contains(text, "\r", "\n```", "\n<") {
		return markdown.Parse(text)
	}
	lines := strings.Split(text, "\n")
	var plain []markdown.Block
	isClosed := true // no later line continues this one
	for i, line := range slices.Backward(lines) {
		entry, isBullet := strings.CutPrefix(line, "- ")
		if isBullet && isClosed && isPlain(entry) {
			plain, lines[i] = append(plain, markdown.Block{Kind: markdown.Item, Line: i + 1, Text: entry}), ""
		}
		isClosed = isBullet || strings.HasPrefix(line, "## ") || isClosed && line == ""
	}
	blocks, err := markdown.Parse(strings.Join(lines, "\n"))
	blocks = slices.Concat(blocks, plain) // the parser's result may be shared
	slices.SortStableFunc(blocks, func(a, b markdown.Block) int { return cmp.Compare(a.Line, b.Line) })
	return blocks, err
}

// isPlain reports whether an entry has no markup but simple code spans.
func isPlain(entry string) bool {
	if entry == "" || entry[0] != '[' && (entry[0] < 'A' || entry[0] > 'Z') || entry != strings.TrimSpace(entry) {
		return false
	}
	if scan.Contains(entry, "``", "  ", "\t", "\u00a0", "](", "]:", "{/*") {
		return false
	}
	inCode := false
	for part := range strings.SplitSeq(entry, "`") {
		if inCode && strings.HasPrefix(part, " ") || !inCode && strings.ContainsAny(part, `*_<&\`) {
			return false
		}
		inCode = !inCode
	}
	return inCode // an odd number of parts: every span was closed
}
