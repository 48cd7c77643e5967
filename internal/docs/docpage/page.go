// Package docpage reads a page of the docs into statements: what each entry says of its standing, default, values
// and arrival, and what the page ranks. It never sees a claim, and only a form that it knows becomes a statement.
package docpage

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
	"reverify/internal/docs/english"
	"reverify/internal/names"
)

// Page is a text that is parsed and indexed only as far as it is asked about. It is safe for concurrent use.
type Page struct {
	Slug, URL string

	text     string
	readErr  error
	squashed func() string
	parsed   func() ([]markdown.Block, error)
	entries  func() map[string][]Definition
	folded   func() foldedPage
	rankings func() []Ranking
}

// IsHistory reports whether a page tells what happened, and not how things are.
func IsHistory(slug string) bool {
	return strings.EqualFold(slug, "changelog") || slug == "whats-new" || strings.HasPrefix(slug, "whats-new/")
}

// read has the latest page that was read at each address, so that all steps of a run share its parse and its indexes.
var read sync.Map

// New returns a page with that text, or one that could not be read.
func New(slug, url, text string, err error) *Page {
	if err != nil {
		return newPage(slug, url, "", err)
	}
	fresh := newPage(slug, url, text, nil)
	if known, _ := read.LoadOrStore([2]string{slug, url}, fresh); known.(*Page).text == text {
		return known.(*Page)
	}
	read.Store([2]string{slug, url}, fresh)
	return fresh
}

func newPage(slug, url, text string, err error) *Page {
	p := &Page{Slug: slug, URL: url, text: text, readErr: err}
	p.squashed = sync.OnceValue(func() string { return Squash(text) })
	p.parsed = sync.OnceValues(func() ([]markdown.Block, error) { return markdown.Parse(text) })
	p.entries = sync.OnceValue(func() map[string][]Definition { return indexEntries(p.Blocks()) })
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
		if contains(p.squashed(), phrase[:min(len(phrase), end)]) {
			return false
		}
		return len(phrase) <= end || !contains(p.squashed(), phrase[len(phrase)-end:])
	})
}

// contains starts from the phrase's rarest letter, which is several times faster in text without spaces.
// One missing name searches all the docs, and BenchmarkOfflineRun has no room for the plain way.
func contains(text, phrase string) bool {
	const commonFirst = "etaoinsrlcdhupmgfwybvkxjqz"
	rare := 0
	for i := range len(phrase) - 2 {
		if strings.IndexByte(commonFirst, phrase[i]) > strings.IndexByte(commonFirst, phrase[rare]) {
			rare = i
		}
	}
	for from := rare; from <= len(text); {
		i := strings.Index(text[from:], phrase[rare:])
		if i < 0 {
			break
		}
		if strings.HasSuffix(text[:from+i], phrase[:rare]) {
			return true
		}
		from += i + 1
	}
	return false
}

// Squash keeps only letters and digits, in lower case, and drops link targets.
func Squash(text string) string {
	const longestLink = 300
	out, size := make([]byte, len(text)), 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		// Without a branch on the kind of c, which cannot be predicted; see contains for why that matters.
		out[size] = squashed[c]
		size += (int(squashed[c]) + 0xff) >> 8
		if c == ']' && strings.HasPrefix(text[i+1:], "(") {
			i += max(strings.IndexByte(text[i:min(len(text), i+longestLink)], ')'), 0)
		} else if c >= 0xe3 { // Chinese and beyond; curly quotes and dashes start with 0xe2
			step := copy(out[size:], text[i:min(len(text), i+3)])
			size, i = size+step, i+step-1
		}
	}
	return string(out[:size])
}

// squashed has what each ASCII letter and digit becomes, and zero for a byte that is dropped.
var squashed = func() (table [256]byte) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyz0123456789") {
		table[c], table[unicode.ToUpper(rune(c))] = c, c
	}
	return table
}()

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
			case !names.Has(s.Text, name):
			case b.Kind == markdown.Code || isTooLong(s.Text):
				code = append(code, s)
			case english.Names(s.Text, name):
				prose = append(prose, s)
			}
		}
	}
	return prose, code
}
