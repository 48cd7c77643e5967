package fetch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

const (
	parallelFetches = 8
	maxPages        = 5000
)

// Docs is a docs site or a folder of pages.
type Docs struct {
	// Index lists the pages. It supplies slugs and titles, never addresses.
	Index []IndexEntry
	// RedirectedTo is where the index came from, if that is on another host.
	RedirectedTo string

	client *Client
	pages  string // the address or folder that slugs are relative to
	titles map[string]string
}

// IndexEntry names one page. The title is empty where there is no index.
type IndexEntry struct {
	Slug, Title string
}

// Page is one page, or the reason why it was not read.
type Page struct {
	Document
	Slug string
	// URL is where a person reads the page; it is empty for a file.
	URL string
	Err error
}

var safeSlug = lazy.Regexp(`^[\pL\pN_][\pL\pN_ .-]*(?:/[\pL\pN_][\pL\pN_ .-]*)*$`)

// Docs reads the index at base: a site or folder with llms.txt and en/SLUG.md, or a folder of plain pages.
func (c *Client) Docs(ctx context.Context, base string) (*Docs, error) {
	d := &Docs{client: c, pages: join(base, "en"), titles: map[string]string{}}
	index, err := c.get(ctx, join(base, "llms.txt"), vetIndex)
	if errors.Is(err, ErrNotFound) && !IsURL(base) {
		return d, d.listFolder(base)
	}
	if err != nil {
		return nil, fmt.Errorf("the docs index %s: %w", index.Source, err)
	}
	d.RedirectedTo = index.RedirectedTo
	if err := d.readIndexes(ctx, base, index.Text); err != nil {
		return nil, err
	}
	return d, d.checkSize(base)
}

func (d *Docs) checkSize(base string) error {
	if len(d.Index) == 0 || len(d.Index) > maxPages {
		return fmt.Errorf("the docs at %s have %d pages, and need 1 to %d; check the docs setting",
			base, len(d.Index), maxPages)
	}
	return nil
}

func join(base, name string) string {
	if IsURL(base) {
		return strings.TrimRight(base, "/") + "/" + name
	}
	return filepath.Join(base, filepath.FromSlash(name))
}

func (d *Docs) listFolder(base string) error {
	if _, err := os.Stat(d.pages); err != nil {
		d.pages = base
	}
	err := fs.WalkDir(os.DirFS(d.pages), ".", func(path string, entry fs.DirEntry, err error) error {
		slug, isPage := strings.CutSuffix(path, ".md")
		if err == nil && isPage && !entry.IsDir() && safeSlug().MatchString(slug) {
			d.Index = append(d.Index, IndexEntry{Slug: slug})
		}
		if len(d.Index) > maxPages {
			return fs.SkipAll
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("the docs folder %s: %w", base, errors.Unwrap(err))
	}
	return d.checkSize(base)
}

// Lists reports whether the index has the page.
func (d *Docs) Lists(slug string) bool {
	return slices.ContainsFunc(d.Index, func(entry IndexEntry) bool { return entry.Slug == slug })
}

// Pages fetches several pages at a time and returns them in the order asked.
func (d *Docs) Pages(ctx context.Context, slugs []string) []Page {
	pages := make([]Page, len(slugs))
	var fetching errgroup.Group
	fetching.SetLimit(parallelFetches)
	var progress sync.Mutex
	done := 0
	for i, slug := range slugs {
		fetching.Go(func() error {
			pages[i] = d.page(ctx, slug)
			progress.Lock()
			defer progress.Unlock()
			if done++; d.client.Progress != nil {
				d.client.Progress(done, len(slugs))
			}
			return nil
		})
	}
	_ = fetching.Wait() // each page holds its own error
	return pages
}

func (d *Docs) page(ctx context.Context, slug string) Page {
	page := Page{Slug: slug}
	if !safeSlug().MatchString(slug) {
		page.Err = errors.New("not a page's slug")
		return page
	}
	if IsURL(d.pages) {
		page.URL = join(d.pages, slug)
	}
	page.Document, page.Err = d.client.get(ctx, join(d.pages, slug+".md"), func(body, cached string) error {
		return d.vetPage(slug, body, cached)
	})
	return page
}

func (d *Docs) vetPage(slug, body, cached string) error {
	if err := vetMarkdown(body, cached); err != nil {
		return err
	}
	if IsURL(d.pages) && strings.TrimSpace(body) != strings.TrimSpace(cached) && markdown.LooksCut(body) {
		return errCut
	}
	title := markdown.Title(body)
	key := titleKey(title)
	if title == "" && IsURL(d.pages) && !strings.Contains("\n"+body, "\n## ") && !strings.Contains(body, "\n|") {
		return errors.New("the answer has no title, so it is not a page")
	}
	if own, listed := d.titles[slug]; listed && key == own || title == "" {
		return nil
	}
	for _, entry := range d.Index {
		if entry.Slug != slug && d.titles[entry.Slug] == key {
			if !d.Lists(slug) {
				return ErrNotFound // a removed page that now leads to another
			}
			return fmt.Errorf("the answer is another page, %q", title)
		}
	}
	return nil
}

func titleKey(title string) string {
	return strings.ToLower(strings.NewReplacer(`\`, "", "`", "", " ", "").Replace(title))
}
