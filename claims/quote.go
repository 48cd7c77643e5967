package claims

import (
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/reports"
)

// foldedPage is a page's words as one string, so that a quotation may span blocks.
type foldedPage struct {
	text string
	// starts has the offset of the space before each block, and one for the end.
	starts []int
}

func foldPage(blocks []markdown.Block) foldedPage {
	var out strings.Builder
	var f foldedPage
	for _, b := range blocks {
		f.starts = append(f.starts, out.Len())
		for _, t := range tokenize(b.Text) {
			out.WriteByte(' ')
			out.WriteString(t.text)
		}
	}
	f.starts = append(f.starts, out.Len())
	out.WriteByte(' ')
	f.text = out.String()
	return f
}

func (f foldedPage) block(i int) string { return f.text[f.starts[i] : f.starts[i+1]+1] }

// blocksWith returns the index of each block in which the folded words start.
func (f foldedPage) blocksWith(words string) []int {
	var found []int
	for from := 0; from < len(f.text); {
		i := strings.Index(f.text[from:], words)
		if i < 0 {
			break
		}
		next, _ := slices.BinarySearch(f.starts, from+i+1)
		if next == len(f.starts) {
			break
		}
		found, from = append(found, next-1), f.starts[next]
	}
	return found
}

func judgeQuote(c Claim, p *page) []finding {
	quoted := c.Text
	if strings.Contains(quoted, "](") {
		if blocks, _ := markdown.Parse(quoted); len(blocks) == 1 {
			quoted = blocks[0].Text
		}
	}
	words := fold(quoted)
	var found []finding
	for _, i := range p.folded().blocksWith(words) {
		b := p.blocks()[i]
		if !inSection(b, c.Section) {
			continue
		}
		f := finding{status: reports.Pass, message: "the words are there", passage: shortestHolding(b, words), weight: inProse}
		if text := f.passage.text; len(splitSentences(text)) == 1 && strings.Contains(fold(text), words) && !isHistory(quoted) && isOnlyPast(text, words) {
			f.status, f.message, f.weight = reports.Review, "the words are now only in a remark about the past", aside
		}
		found = append(found, f)
	}
	return found
}

// isOnlyPast is true when the words follow a cue such as "Before v2.1.9" in their clause.
func isOnlyPast(text, words string) bool {
	return isHistory(text) && !strings.Contains(fold(present(text)), words)
}

// shortestHolding pins the least text that has the words, so that edits nearby raise no alarm.
func shortestHolding(b markdown.Block, words string) sentence {
	sentences := sentencesOf(b)
	folds := make([]string, len(sentences))
	for i, s := range sentences {
		folds[i] = " " + tokenize(s.text).String()
	}
	start := strings.Index(strings.Join(folds, "")+" ", words)
	if start < 0 {
		return sentence{b.Text, b.Line}
	}
	var held []string
	at := 0
	for i, s := range sentences {
		if at+len(folds[i]) > start && at < start+len(words)-1 {
			held = append(held, s.text)
		}
		at += len(folds[i])
	}
	return sentence{strings.Join(held, " "), b.Line}
}
