package claims

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"reverify/internal/base/markdown"
)

// Page is a text to judge against, or the reason why it could not be read.
type Page struct {
	// Slug names a docs page; for any other text it is the address or the file.
	Slug string
	URL  string
	Text string
	Err  error
}

// Docs is the pages gathered so far. A page is parsed only if a claim may be on it.
type Docs struct {
	// Base is the address that the docs come from, so that a full URL can name a page.
	Base string
	// Complete says that every page of the index has been added, read or not.
	Complete bool

	pages  map[string]*page
	sorted []*page
}

// Add adds pages. It must not be called while claims are being checked.
func (d *Docs) Add(pages ...Page) {
	if d.pages == nil {
		d.pages = map[string]*page{}
	}
	for _, p := range pages {
		d.pages[p.Slug] = newPage(p)
	}
	d.sorted = nil
	for _, slug := range slices.Sorted(maps.Keys(d.pages)) {
		if !isHistoryPage(slug) && !strings.Contains(slug, "://") {
			d.sorted = append(d.sorted, d.pages[slug])
		}
	}
}

// Slug returns the slug that a claim's page stands for. An address on another site stays as it is.
func (d *Docs) Slug(page string) string {
	page, _, _ = strings.Cut(page, "#")
	bases := []string{strings.TrimRight(d.Base, "/") + "/en/", "https://code.claude.com/docs/en/", "/docs/en/", "en/"}
	for _, base := range bases {
		if slug, found := strings.CutPrefix(page, base); found {
			page, _, _ = strings.Cut(slug, "?")
			break
		}
	}
	if strings.Contains(page, "://") {
		return page
	}
	return strings.TrimSuffix(strings.Trim(page, "/"), ".md")
}

func isHistoryPage(slug string) bool {
	return strings.EqualFold(slug, "changelog") || slug == "whats-new" || strings.HasPrefix(slug, "whats-new/")
}

type page struct {
	Page
	squashed func() string
	parsed   func() ([]markdown.Block, error)
	entries  func() map[string][]entry
	folded   func() foldedPage
	rankings func() []ranking
}

func newPage(source Page) *page {
	p := &page{Page: source}
	p.squashed = sync.OnceValue(func() string { return squash(p.Text) })
	p.parsed = sync.OnceValues(func() ([]markdown.Block, error) { return markdown.Parse(p.Text) })
	p.entries = sync.OnceValue(func() map[string][]entry { return indexEntries(p.blocks()) })
	p.folded = sync.OnceValue(func() foldedPage { return foldPage(p.blocks()) })
	p.rankings = sync.OnceValue(func() []ranking { return listedRankings(p.blocks()) })
	return p
}

func (p *page) blocks() []markdown.Block {
	blocks, _ := p.parsed()
	return blocks
}

// failure is why the page cannot be judged.
func (p *page) failure() error {
	if p.Err != nil {
		return p.Err
	}
	_, err := p.parsed()
	return err
}

// mayHold is false only if the page certainly lacks one of the phrases. Markup
// inside a long phrase can hide one end of it, so either end will do.
func (p *page) mayHold(phrases []string) bool {
	const end = 32
	for _, phrase := range phrases {
		if containsSquashed(p.squashed(), phrase[:min(len(phrase), end)]) {
			continue
		}
		if len(phrase) <= end || !containsSquashed(p.squashed(), phrase[len(phrase)-end:]) {
			return false
		}
	}
	return true
}

// containsSquashed starts from the phrase's rarest letter, which is several times faster in text without spaces.
func containsSquashed(text, phrase string) bool {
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

func inSection(b markdown.Block, section string) bool {
	return section == "" || slices.ContainsFunc(b.Section, func(heading string) bool {
		return strings.Contains(squash(heading), squash(section))
	})
}
