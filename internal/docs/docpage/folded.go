package docpage

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"reverify/internal/base/markdown"
	"reverify/internal/docs/english"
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
		for _, t := range english.Tokenize(b.Text) {
			out.WriteByte(' ')
			out.WriteString(t.Text)
		}
	}
	f.starts = append(f.starts, out.Len())
	out.WriteByte(' ')
	f.text = out.String()
	return f
}

// BlocksWith returns each block of the section in which the folded words start.
func (p *Page) BlocksWith(words, section string) []markdown.Block {
	f := p.folded()
	var found []markdown.Block
	for from := 0; from < len(f.text); {
		i := strings.Index(f.text[from:], words)
		if i < 0 {
			break
		}
		next, _ := slices.BinarySearch(f.starts, from+i+1)
		if next == len(f.starts) {
			break
		}
		if b := p.Blocks()[next-1]; InSection(b, section) {
			found = append(found, b)
		}
		from = f.starts[next]
	}
	return found
}

// NearestSentence returns the sentence that shares most words with text, if it shares half of them.
func (p *Page) NearestSentence(text string) (best Sentence, isFound bool) {
	wanted := english.Stems(text)
	maps.DeleteFunc(wanted, func(word string, _ bool) bool { return len(word) <= 2 })
	bestScore := 0.0
	for _, b := range p.Blocks() {
		if b.Kind == markdown.Code || 2*wanted.Shared(english.Stems(b.Text)) < len(wanted) {
			continue
		}
		for _, s := range Sentences(b) {
			shared := wanted.Shared(english.Stems(s.Text))
			if score := float64(shared) - float64(len(s.Text))/1000; 2*shared >= len(wanted) && score > bestScore {
				best, bestScore = s, score
			}
		}
	}
	return best, bestScore > 0
}

// NearestEntry returns the entry whose name is most like one that the page lacks.
func (p *Page) NearestEntry(name string) (Definition, bool) {
	// Nearly every variable has this prefix, so it says nothing about likeness.
	stem := func(name string) string { return strings.ToLower(strings.TrimPrefix(name, "CLAUDE_CODE_")) }
	best, least := "", len(stem(name))/3+1
	for _, other := range slices.Sorted(maps.Keys(p.entries())) {
		gap := len(stem(other)) - len(stem(name))
		if other == name || strings.Contains(other, " ") || max(gap, -gap) > least {
			continue
		}
		if distance := levenshtein.ComputeDistance(stem(name), stem(other)); distance < least {
			best, least = other, distance
		}
	}
	if best == "" {
		return Definition{}, false
	}
	return p.entries()[best][0], true
}
