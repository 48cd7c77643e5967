package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"reverify/claims"
	"reverify/fetch"
	"reverify/internal/base/plural"
	"reverify/internal/changelog"
	"reverify/internal/check/passages"
	"reverify/internal/check/sections"
	"reverify/internal/config"
	"reverify/internal/docs"
	"reverify/internal/docs/docpage"
	"reverify/internal/manual"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// gatheredDocs is the index, and the pages that claims cite.
type gatheredDocs struct {
	site    *docsSite
	err     error
	pages   *claims.Docs
	fetched []fetch.Page
	version string
	// ownLog is the docs' copy of the changelog.
	ownLog fetch.Page
	// index fetches the pages that define what the setup uses, once.
	index func() docs.Index
}

// docsSite fetches each page once in a run, whichever steps ask for it.
type docsSite struct {
	*fetch.Docs
	fetching sync.Mutex
	fetched  map[string]fetch.Page
}

func (s *docsSite) Pages(ctx context.Context, slugs []string) []fetch.Page {
	s.fetching.Lock()
	defer s.fetching.Unlock()
	missing := slices.DeleteFunc(slices.Clone(slugs), func(slug string) bool { return s.fetched[slug].Slug != "" })
	for _, page := range s.Docs.Pages(ctx, missing) {
		s.fetched[page.Slug] = page
	}
	pages := make([]fetch.Page, len(slugs))
	for i, slug := range slugs {
		pages[i] = s.fetched[slug]
	}
	return pages
}

func (in *inputs) fetchDocs() (d gatheredDocs) {
	base := in.Config.Path(cmp.Or(in.Config.Docs, config.DefaultDocs))
	d.pages = &claims.Docs{Base: base}
	site, err := in.Client.Docs(in.ctx, base)
	if err != nil {
		d.err = errors.New(strings.ReplaceAll(err.Error(), base, redacted(base)))
		return d
	}
	d.site = &docsSite{Docs: site, fetched: map[string]fetch.Page{}}
	slugs := []string{"changelog"}
	for _, c := range in.registry.Claims {
		switch slug := d.pages.Slug(c.Page); {
		case slug == "" || slices.Contains(slugs, slug):
		case fetch.IsURL(slug):
			slugs = append(slugs, slug)
			doc, err := in.Client.Article(in.ctx, slug)
			d.add(fetch.Page{Document: doc, Slug: slug, URL: slug, Err: err})
		default:
			slugs = append(slugs, slug)
		}
	}
	fetched := d.site.Pages(in.ctx, slices.DeleteFunc(slugs, fetch.IsURL))
	d.ownLog = fetched[0]
	d.add(fetched[1:]...)
	switch {
	case d.ownLog.Err == nil:
		d.version = changelog.NewestIn(d.ownLog.Text)
	case d.isGone(d.ownLog) && in.notes().err == nil:
		d.version = in.notes().log.Newest()
	}
	d.index = sync.OnceValue(func() docs.Index { return in.indexDocs(d) })
	return d
}

// docsIndex returns what the docs say of the kinds of name that the setup uses. Without docs it knows nothing.
func (in *inputs) docsIndex() docs.Index {
	if len(in.setup().Uses) == 0 || in.docs().err != nil {
		return docs.Index{}
	}
	return in.docs().index()
}

func (in *inputs) manual() manual.Index { return manual.Index{Index: in.docsIndex()} }

func (in *inputs) indexDocs(d gatheredDocs) docs.Index {
	index := docs.New(d.listed())
	var slugs []string
	for _, n := range sections.Names(in.setup()) {
		slugs = append(slugs, index.Pages(n.Role)...)
	}
	return d.site.addTo(in.ctx, index, slices.Compact(slices.Sorted(slices.Values(slugs))))
}

// addTo returns the index with those pages too.
func (s *docsSite) addTo(ctx context.Context, index docs.Index, slugs []string) docs.Index {
	var pages []docs.Page
	for _, page := range s.Pages(ctx, slugs) {
		pages = append(pages, docs.Page{Slug: page.Slug, URL: redacted(page.URL), Text: page.Text, Err: page.Err})
	}
	return index.With(pages)
}

// isGone tells a page that no longer exists from one that was not read.
func (d *gatheredDocs) isGone(page fetch.Page) bool {
	return errors.Is(page.Err, fetch.ErrNotFound) && !fetch.IsURL(page.Slug) && !d.site.Lists(page.Slug)
}

func (d *gatheredDocs) add(pages ...fetch.Page) {
	var added []claims.Page
	for _, page := range pages {
		if !d.isGone(page) {
			d.fetched = append(d.fetched, page)
			added = append(added, claims.Page{Slug: page.Slug, URL: redacted(page.URL), Text: page.Text, Err: page.Err})
		}
	}
	d.pages.Add(added...)
}

// unfetched returns the pages of the index that no claim has needed yet.
func (d *gatheredDocs) unfetched() []string {
	have := map[string]bool{"changelog": true}
	for _, page := range d.fetched {
		have[page.Slug] = true
	}
	var slugs []string
	for _, entry := range d.site.Index {
		if !have[entry.Slug] {
			slugs = append(slugs, entry.Slug)
		}
	}
	return slugs
}

func (in *inputs) completeDocs(d *gatheredDocs) {
	d.add(d.site.Pages(in.ctx, slices.DeleteFunc(d.unfetched(), docpage.IsHistory))...)
	d.pages.Complete = true
}

// listed returns the slugs of the index.
func (d *gatheredDocs) listed() []string {
	var slugs []string
	for _, entry := range d.site.Index {
		slugs = append(slugs, entry.Slug)
	}
	return slugs
}

func docsStep(in *inputs) outcome {
	if len(in.registry.Claims) == 0 && in.Config.Docs == "" && len(in.setup().Uses) == 0 {
		return skipped("docs", "nothing cites a page")
	}
	if err := in.docs().err; err != nil {
		return notChecked("index", err.Error(), "check the docs setting, or run again when the site answers")
	}
	results, keptSections := sections.Review{
		Setup: in.setup(), Docs: in.docsIndex(), Accepted: in.accepted.Sections, Version: in.docs().version, Build: in.version(),
		Fetch: func(slugs []string) docs.Index { return in.docs().site.addTo(in.ctx, in.docsIndex(), slugs) },
	}.Results()
	judged := in.judged()
	changed, keptPassages := passages.Changed(in.accepted.Passages, in.registry.Claims, judged.outcomes)
	return outcome{results: slices.Concat(changed, results, judged.docs.fetchResults()), record: func(done *lastrun.Run) {
		done.Report.DocsVersion = judged.docs.version
		done.Update.Passages, done.Update.Sections = keptPassages, keptSections
	}}
}

// fetchResults tells how each page that the run needed was read.
func (d *gatheredDocs) fetchResults() []reports.Result {
	results := redirection("the index", d.site.RedirectedTo)
	read := 0
	for _, page := range d.needed() {
		if page.Err == nil {
			read++
			results = append(results, redirection(page.Slug, page.RedirectedTo)...)
			continue
		}
		results = append(results, reports.Result{
			ID: page.Slug, Status: reports.Unknown, Next: "run again when the docs can be read",
			Message: fmt.Sprintf("the page %s was not read: %v", page.Slug, page.Err),
			Group:   "pages that were not read: " + page.Err.Error(),
		})
	}
	return append(results, reports.Result{ID: "pages", Status: reports.Pass,
		Message: fmt.Sprintf("read %d of %s", read, plural.Count(len(d.site.Index), "page"))})
}

// needed returns the pages that claims cite, and the listed ones that were fetched for anything else.
func (d *gatheredDocs) needed() []fetch.Page {
	pages := slices.Clone(d.fetched)
	d.site.fetching.Lock()
	defer d.site.fetching.Unlock()
	for _, slug := range d.unfetched() {
		if page, isFetched := d.site.fetched[slug]; isFetched {
			pages = append(pages, page)
		}
	}
	return pages
}
