// Package docpage reads a page of the docs into statements: what each entry says of its standing, default, values
// and arrival, and what the page ranks. It never sees a claim, and only a form that it knows becomes a statement.
package docpage

import (
	"slices"
	"strings"
	"sync"

	"reverify/claims/internal/english"
	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
)

// Page is a text that is parsed and indexed only as far as it is asked about. It is safe for concurrent use.
type Page struct {
	Slug, URL string

	readErr  error
	squashed func() string
	parsed   func() ([]markdown.Block, error)
	entries  func() map[string][]Entry
	folded   func() foldedPage
	rankings func() []Ranking
}

// New returns a page with that text, or one that could not be read.
func New(slug, url, text string, err error) *Page {
	p := &Page{Slug: slug, URL: url, readErr: err}
	p.squashed = sync.OnceValue(func() string { return Squash(text) })
	p.parsed = sync.OnceValues(func() ([]markdown.Block, error) { return markdown.Parse(text) })
	p.entries = sync.OnceValue(func() map[string][]Entry { return indexEntries(p.Blocks()) })
	p.folded = sync.OnceValue(func() foldedPage { return foldPage(p.Blocks()) })
	p.rankings = sync.OnceValue(func() []Ranking { return listedRankings(p.Blocks()) })
	return p
}

// Blocks is empty if the page has an Err.
func (p *Page) Blocks() []markdown.Block {
	blocks, _ := p.parsed()
	return blocks
}

// Err is why the page cannot be judged.
func (p *Page) Err() error {
	if p.readErr != nil {
		return p.readErr
	}
	_, err := p.parsed()
	return err
}

// MayHold is false only if the page certainly lacks one of the squashed phrases, and then spares it the parser.
// Markup inside a long phrase can hide one end of it, so either end will do.
func (p *Page) MayHold(phrases ...string) bool {
	const end = 32
	return p.readErr != nil || !slices.ContainsFunc(phrases, func(phrase string) bool {
		if strings.Contains(p.squashed(), phrase[:min(len(phrase), end)]) {
			return false
		}
		return len(phrase) <= end || !strings.Contains(p.squashed(), phrase[len(phrase)-end:])
	})
}

// Squash keeps only letters and digits, in lower case, and drops link targets.
func Squash(text string) string {
	const longestLink = 300
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c >= 'a' && c <= 'z' || c >= '0' && c <= '9':
			out = append(out, c)
		case c >= 'A' && c <= 'Z':
			out = append(out, c-'A'+'a')
		case c == ']' && strings.HasPrefix(text[i+1:], "("):
			i += max(strings.IndexByte(text[i:min(len(text), i+longestLink)], ')'), 0)
		case c >= 0xe3: // Chinese and beyond; curly quotes and dashes start with 0xe2
			out = append(out, text[i:min(len(text), i+3)]...)
			i += 2
		}
	}
	return string(out)
}

// InSection reports whether a heading above the block has those words. Every block is in the empty section.
func InSection(b markdown.Block, section string) bool {
	return section == "" || slices.ContainsFunc(b.Section, func(heading string) bool {
		return strings.Contains(Squash(heading), Squash(section))
	})
}

// Sentence is one sentence of a block or of a cell.
type Sentence struct {
	Text string
	Line int
}

// isTooLong is true of a sentence that no statement is read from. The readers' time grows faster than its length,
// and no sentence of the real docs is half as long.
func isTooLong(sentence string) bool { return len(sentence) > 4000 }

// Sentences returns those of a block, a row's cell by cell.
func Sentences(b markdown.Block) []Sentence {
	parts := b.Cells
	if b.Kind != markdown.Row {
		parts = []string{b.Text}
	}
	var all []Sentence
	for _, part := range parts {
		for _, text := range sentence.Split(part) {
			all = append(all, Sentence{text, b.Line})
		}
	}
	return all
}

// Mentions returns the sentences and the lines of code that have name as a whole.
func (p *Page) Mentions(name, section string) (prose, code []Sentence) {
	for _, b := range p.Blocks() {
		if !strings.Contains(b.Text, name) || !InSection(b, section) {
			continue
		}
		for _, s := range Sentences(b) {
			switch {
			case english.NameIndex(s.Text, name) < 0:
			case b.Kind == markdown.Code || isTooLong(s.Text):
				code = append(code, s)
			case english.Names(s.Text, name):
				prose = append(prose, s)
			}
		}
	}
	return prose, code
}
