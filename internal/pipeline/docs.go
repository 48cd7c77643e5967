package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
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
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// gatheredDocs is the index, and the pages that claims cite.
type gatheredDocs struct {
	site    *docsSite
	err     error
	pages   *claims.Docs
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

// pages leaves out those that no longer exist, and keeps those that were not read.
func (s *docsSite) pages(ctx context.Context, slugs []string) []docs.Page {
	s.fetching.Lock()
	defer s.fetching.Unlock()
	slugs = slices.Compact(slices.Sorted(slices.Values(slugs)))
	missing := slices.DeleteFunc(slices.Clone(slugs), func(slug string) bool { return s.fetched[slug].Slug != "" })
	for _, page := range s.Pages(ctx, missing) {
		s.fetched[page.Slug] = page
	}
	var pages []docs.Page
	for _, slug := range slugs {
		if page := s.fetched[slug]; !s.isGone(page) {
			pages = append(pages, docs.Page{Slug: slug, URL: redacted(page.URL), Text: page.Text, Err: page.Err})
		}
	}
	return pages
}

func (s *docsSite) isGone(page fetch.Page) bool {
	return errors.Is(page.Err, fetch.ErrNotFound) && !fetch.IsURL(page.Slug) && !s.Lists(page.Slug)
}

// listed returns an index that knows the site's pages, and has none of them.
func (s *docsSite) listed() docs.Index {
	var slugs []string
	for _, entry := range s.Index {
		slugs = append(slugs, entry.Slug)
	}
	return docs.New(slugs)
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
	slugs := []string{ownLogSlug}
	for _, c := range in.registry.Claims {
		slug := d.pages.Slug(c.Page)
		if fetch.IsURL(slug) && !slices.Contains(slugs, slug) {
			doc, err := in.Client.Article(in.ctx, slug)
			d.site.fetched[slug] = fetch.Page{Document: doc, Slug: slug, URL: slug, Err: err}
		}
		if slug != "" {
			slugs = append(slugs, slug)
		}
	}
	d.addForClaims(in.ctx, slugs)
	switch d.ownLog = d.site.fetched[ownLogSlug]; {
	case d.ownLog.Err == nil:
		d.version = changelog.NewestIn(d.ownLog.Text)
	case d.site.isGone(d.ownLog) && in.notes().err == nil:
		d.version = in.notes().log.Newest()
	}
	d.index = sync.OnceValue(func() docs.Index {
		index := d.site.listed()
		var homes []string
		for _, n := range sections.Names(in.setup()) {
			homes = append(homes, index.Pages(n.Role)...)
		}
		return index.With(d.site.pages(in.ctx, homes))
	})
	return d
}

const ownLogSlug = "changelog"

func (d gatheredDocs) addForClaims(ctx context.Context, slugs []string) {
	var pages []claims.Page
	for _, page := range d.site.pages(ctx, slugs) {
		pages = append(pages, claims.Page(page))
	}
	d.pages.Add(pages...)
}

// complete gives the claims every page that can be evidence.
func (d gatheredDocs) complete(ctx context.Context) {
	d.addForClaims(ctx, d.site.listed().All())
	d.pages.Complete = true
}

// docsIndex returns what the docs say of the kinds of name that the setup uses. Without docs it knows nothing.
func (in *inputs) docsIndex() docs.Index {
	if len(in.setup().Uses) == 0 || in.docs().err != nil {
		return docs.Index{}
	}
	return in.docs().index()
}

func docsStep(in *inputs) outcome {
	if len(in.registry.Claims) == 0 && in.Config.Docs == "" && len(in.setup().Uses) == 0 {
		return skipped("docs", "nothing cites a page")
	}
	d := in.docs()
	if d.err != nil {
		return notChecked("index", d.err.Error(), "check the docs setting, or run again when the site answers")
	}
	results, entries := sections.Review{
		Setup: in.setup(), Docs: in.docsIndex(), Accepted: in.accepted.Sections, Version: d.version, Build: in.version(),
		Fetch: func(slugs []string) docs.Index { return in.docsIndex().With(d.site.pages(in.ctx, slugs)) },
	}.Results()
	changed, confirming := passages.Changed(in.accepted.Passages, in.registry.Claims, in.judged().outcomes)
	return outcome{results: slices.Concat(changed, results, d.site.account()), record: func(done *lastrun.Run) {
		done.Report.DocsVersion = d.version
		done.Update.Passages, done.Update.Sections = confirming, entries
	}}
}

// account tells how each page that the run needed was read.
func (s *docsSite) account() []reports.Result {
	s.fetching.Lock()
	defer s.fetching.Unlock()
	results := redirection("the index", s.RedirectedTo)
	read := 0
	for _, slug := range slices.Sorted(maps.Keys(s.fetched)) {
		switch page := s.fetched[slug]; {
		case s.isGone(page), slug == ownLogSlug && (page.Err == nil || !s.Lists(slug)): // it only dates the docs
		case page.Err == nil:
			read++
			results = append(results, redirection(slug, page.RedirectedTo)...)
		default:
			results = append(results, reports.Result{
				ID: slug, Status: reports.Unknown, Next: "run again when the docs can be read",
				Message: fmt.Sprintf("the page %s was not read: %v", slug, page.Err),
				Group:   "pages that were not read: " + page.Err.Error(),
			})
		}
	}
	return append(results, reports.Result{ID: "pages", Status: reports.Pass,
		Message: fmt.Sprintf("read %d of %s", read, plural.Count(len(s.Index), "page"))})
}
