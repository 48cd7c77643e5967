package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"reverify/internal/base/lazy"
)

const maxIndexes = 50

var (
	pageLink  = lazy.Regexp(`(?m)^\s*[-*] \[(.*?)\]\((?:[^()\s]*?/)?en/([^()\s#?]+?)(?:\.md)?\)`)
	indexLink = lazy.Regexp(`(?m)^\s*[-*] \[.*?\]\(([^()\s]*_llms/[^()\s]+|(?:[^()\s]*/)?llms\.txt)\)`)
	// language matches the start of an index's name, if that is a language's code.
	language = lazy.Regexp(`^(?:_llms/)?([a-z]{2})(?:-[A-Za-z]{2,4})?[./]`)
)

// readIndexes lists the pages of the first index, and of those that it leads to. It follows none to a translation.
func (d *Docs) readIndexes(ctx context.Context, base, first string) error {
	seen := map[string]bool{"llms.txt": true}
	for due := d.list(base, first); len(due) > 0; due = due[1:] {
		if seen[due[0]] {
			continue
		}
		seen[due[0]] = true
		if len(seen) > maxIndexes {
			return fmt.Errorf("the docs at %s have more than %d indexes; check the docs setting", base, maxIndexes)
		}
		index, err := d.client.get(ctx, join(base, due[0]), vetMarkdown)
		if err != nil && !errors.Is(err, ErrNotFound) { // its pages would look removed
			return fmt.Errorf("the docs index %s: %w", index.Source, err)
		}
		due = append(due, d.list(base, index.Text)...)
	}
	return nil
}

// list adds an index's pages, and returns the names of the further indexes that it links to.
func (d *Docs) list(base, index string) (further []string) {
	for line := range strings.Lines(index) {
		if strings.Contains(line, "llms") && indexLink().MatchString(line) {
			name := nameUnder(base, indexLink().FindStringSubmatch(line)[1])
			code := language().FindStringSubmatch(name)
			if safeSlug().MatchString(name) && (code == nil || code[1] == "en") {
				further = append(further, name)
			}
		} else if link := pageLink().FindStringSubmatch(line); link != nil {
			if _, isListed := d.titles[link[2]]; !isListed && safeSlug().MatchString(link[2]) {
				d.Index = append(d.Index, IndexEntry{link[2], link[1]})
				d.titles[link[2]] = titleKey(link[1])
			}
		}
	}
	return further
}

// nameUnder turns a link into a name under base, whatever host it is to. A mirror keeps the official site's links.
func nameUnder(base, link string) string {
	address, err := url.Parse(link)
	if err != nil {
		return ""
	}
	if own, err := url.Parse(base); err == nil && strings.Trim(own.Path, "/") != "" {
		if name, isUnder := strings.CutPrefix(address.Path, strings.TrimRight(own.Path, "/")+"/"); isUnder {
			return name
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(address.Path, "/docs/"), "/")
}
