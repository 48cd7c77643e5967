package claims

import (
	"maps"
	"slices"
	"strings"

	"reverify/internal/docs/docpage"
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

	pages  map[string]*docpage.Page
	sorted []*docpage.Page
}

// Add adds pages. It must not be called while claims are being checked.
func (d *Docs) Add(pages ...Page) {
	if d.pages == nil {
		d.pages = map[string]*docpage.Page{}
	}
	for _, p := range pages {
		d.pages[p.Slug] = docpage.New(p.Slug, p.URL, p.Text, p.Err)
	}
	d.sorted = nil
	for _, slug := range slices.Sorted(maps.Keys(d.pages)) {
		if !docpage.IsHistory(slug) && !strings.Contains(slug, "://") {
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

// cited returns the claim's own page, or nil if it names none that can be evidence.
func (d *Docs) cited(c Claim) *docpage.Page {
	if docpage.IsHistory(d.Slug(c.Page)) {
		return nil
	}
	return d.pages[d.Slug(c.Page)]
}
